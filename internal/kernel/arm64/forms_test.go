package arm64

import (
	"fmt"
	"maps"
	"math"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"github.com/magneto/magneto/internal/kernel/isel"
	"github.com/magneto/magneto/internal/kernel/llvmtest"
)

// constantFor gives a form's constant operand for the k-th sample, and how the listing then ends.
func constantFor(name string, f *form, k int) (imm int64, listed string) {
	size := 32
	if strings.HasSuffix(name, ".2d") {
		size = 64
	}
	count, number := 1+k*5%(size-1), k%(8*width/size)

	switch f.field {
	case unsigned12:
		return int64(k+1) << (k % 2 * 12), fmt.Sprintf(", #%d%s", k+1, []string{"", ", lsl #12"}[k%2])
	case scaling:
		return int64(k%3 + 1), fmt.Sprintf(", lsl #%d", k%3+1)
	case scalarLeft, scalarRight:
		return int64(2*k + 1), fmt.Sprintf(", #%d", 2*k+1)
	case vectorLeft, vectorRight:
		return int64(count), fmt.Sprintf(", #%d", count)
	case holds, fails:
		all := []condition{equal, notEqual, less, greater, lessEqual}
		return all[k%5], ", " + []string{"eq", "ne", "lt", "gt", "le"}[k%5]
	case lane, lanes:
		return int64(number), ""
	default:
		return 0, `(, #(0+|16))?`
	}
}

// computation is a sample of a form that does not access memory.
func computation(name string, k int) llvmtest.Sample {
	f := forms()[name]
	d, n, m := k, (k+7)%31, (k+18)%31
	imm, ending := constantFor(name, f, k)

	// The name gives the arrangement of the first operand that has one.
	mnemonic, _, _ := strings.Cut(name, ".")
	arrangement := name[strings.LastIndex(name, ".")+1:]
	size := arrangement[len(arrangement)-1:]
	whole := func(r int) string { return fmt.Sprintf(`v%d\.%s`, r, arrangement) }
	other := func(r int) string { return fmt.Sprintf(`v%d\.\d+[bhsd]`, r) }
	element := func(r int, lane int64) string { return fmt.Sprintf(`v%d\.%s\[%d\]`, r, size, lane) }
	x := func(r int) string { return fmt.Sprint("x", r) }
	integer := func(r int) string { return fmt.Sprint(map[string]string{"s": "w", "d": "x"}[size], r) }

	var operands [3]string
	switch {
	case f.field == lanes:
		operands, imm = [3]string{element(d, imm), element(n, imm^1)}, lanePair(int(imm), int(imm^1))
	case strings.HasPrefix(name, "mov.general"):
		operands = [3]string{element(d, imm), integer(n)}
	case strings.HasPrefix(name, "dup.general"):
		operands, imm = [3]string{whole(d), integer(n)}, 0
	case f.field == lane && f.class == general:
		operands = [3]string{x(d), element(n, imm)}
	case f.field == lane:
		operands = [3]string{whole(d), element(n, imm)}
	case strings.Contains(name, ".element"):
		operands = [3]string{whole(d), whole(n), element(m, 0)}
	case mnemonic == "addv":
		operands = [3]string{fmt.Sprint("s", d), whole(n)}
	case f.class == vector:
		operands = [3]string{whole(d), other(n), other(m)}
	default:
		operands = [3]string{x(d), x(n), x(m)}
	}

	var listed []string
	registers := [3]int{d, n, m}
	for i, operand := range [3]slot{f.d, f.n, f.m} {
		if operand == none {
			registers[i] = 0
		} else {
			listed = append(listed, operands[i])
		}
	}

	var e encoder
	e.encode(f, registers[0], registers[1], registers[2], imm)
	return llvmtest.Sample{Code: e.code, Want: mnemonic + " " + strings.Join(listed, ", ") + ending}
}

// accesses are samples of a load or a store, one for each kind of address.
func accesses(name string, k int) (samples []llvmtest.Sample) {
	f := forms()[name]
	mnemonic, letter, _ := strings.Cut(name, ".")
	if letter == "" {
		letter = map[bool]string{true: "x", false: "w"}[strings.HasPrefix(name, "ldrs")]
	}
	size := map[byte]int64{'b': 1, 'h': 2, 'w': 4, 's': 4, 'x': 8, 'd': 8, 'm': 8, 'q': 16}[name[len(name)-1]]
	register, base, index, first := k, (k+7)%31, (k+18)%31, fmt.Sprint(letter, k)
	if f.d == none {
		register, first = 0, "pldl1keep"
	}

	add := func(mnemonic, rest string, emit func(*encoder)) {
		var e encoder
		emit(&e)
		want := fmt.Sprintf(`%s %s, \[x%d, %s\]`, mnemonic, first, base, rest)
		samples = append(samples, llvmtest.Sample{Code: e.code, Want: want})
	}
	far, near := int64(4095-k)*size, int64(-256+k)
	unscaled := strings.NewReplacer("ldr", "ldur", "str", "stur", "prfm", "prfum").Replace(mnemonic)
	add(mnemonic, fmt.Sprint("#", far), func(e *encoder) { e.access(f, register, base, far) })
	add(unscaled, fmt.Sprint("#", near), func(e *encoder) { e.access(f, register, base, near) })
	add(mnemonic, fmt.Sprint("x", index), func(e *encoder) { e.indexedAccess(f, register, base, index, 1) })
	if size > 1 {
		scaled := fmt.Sprintf("x%d, lsl #%.0f", index, math.Log2(float64(size)))
		add(mnemonic, scaled, func(e *encoder) { e.indexedAccess(f, register, base, index, uint8(size)) })
	}
	return samples
}

// spelled are samples of what is written without a form, or in several instructions.
func spelled() (samples []llvmtest.Sample) {
	add := func(emit func(*assembler), lines ...string) {
		a := &assembler{constants: []isel.Constant{{}}}
		emit(a)
		for i, line := range lines {
			samples = append(samples, llvmtest.Sample{Code: a.code[4*i:][:4], Want: line, Recorded: true})
		}
	}

	add(func(a *assembler) { a.loadImmediate(5, 0x1234_0000) }, "mov x5, #305397760")
	add(func(a *assembler) { a.loadImmediate(5, -2) }, "mov x5, #-2")
	add(func(a *assembler) { a.loadImmediate(5, 7<<48|9) }, "mov x5, #9", "movk x5, #7, lsl #48")
	add(func(a *assembler) { a.loadImmediate(5, -1<<32-2) }, "mov x5, #-2", "movk x5, #65534, lsl #32")
	add(func(a *assembler) { a.addImmediate(3, 4, -0x5006) }, "sub x3, x4, #5, lsl #12", "sub x3, x3, #6")
	add(func(a *assembler) { a.addImmediate(3, 4, 1<<24) }, "mov x16, #16777216", "add x3, x4, x16")
	add(func(a *assembler) { a.access(forms()["ldr.q"], 3, 4, 260) }, "add x16, x4, #256", `ldur q3, \[x16, #4\]`)
	add(func(a *assembler) { a.Move(vector, 3, 4) }, `mov v3\.16b, v4\.16b`)
	add(func(a *assembler) { a.leave(3) }, "mov x0, #3", "ret")
	add((*assembler).enter, "adr x2, #16", "b #60", "nop")
	add(func(a *assembler) { a.Land(a.Jump(less), -8) }, `b\.lt #-8`)
	add(func(a *assembler) { a.far = true; a.Land(a.Jump(less), -1<<24) }, `b\.ge #8`, "b #-16777220")
	return samples
}

func TestFormsAgainstDisassembler(t *testing.T) {
	samples := spelled()
	for _, name := range slices.Sorted(maps.Keys(forms())) {
		f := forms()[name]
		for _, k := range []int{0, 1, 2, 6, 13, 19, 24, 30} {
			var next []llvmtest.Sample
			if f.n == address {
				next = accesses(name, k)
			} else if f.field != moved16 { // which spelled has
				next = append(next, computation(name, k))
			}
			for _, s := range next {
				s.Recorded = k == 19
				samples = append(samples, s)
			}
		}
	}
	llvmtest.ARM64.Check(t, "testdata/forms.txt", samples)
}

func TestReservedRegistersAreLeftAlone(t *testing.T) {
	usable := new(assembler).Registers(general)
	if usable&(1<<18|0xF<<28) != 0 || bits.OnesCount32(usable) != NEON().Scalars {
		t.Errorf("the usable registers are %032b", usable)
	}
}
