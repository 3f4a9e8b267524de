package amd64

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/kernel"
)

var (
	generalNames = strings.Fields("ax cx dx bx sp bp si di 8 9 10 11 12 13 14 15")
	listingLine  = regexp.MustCompile(`(?m)^\s*[0-9a-f]+:\t(.*)$`)
	anyRegister  = regexp.MustCompile(`\b(?:[xy]mm(\d+)|r(\d+)[dwb]?|[re]?([abcd])[xl]|[re]?(sp|bp|si|di)l?)\b`)
)

// disassemble lists code in Intel's syntax with GNU objdump, which shares nothing with this package.
func disassemble(t *testing.T, code []byte) (lines []string) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "code")
	if err := os.WriteFile(file, code, 0o600); err != nil {
		t.Fatal(err)
	}
	listing, err := exec.CommandContext(t.Context(),
		"objdump", "-D", "-b", "binary", "-m", "i386:x86-64", "-M", "intel", "--no-show-raw-insn", file).Output()
	if err != nil {
		t.Skip("this needs GNU objdump for x86-64:", err)
	}
	for _, match := range listingLine.FindAllStringSubmatch(string(listing), -1) {
		lines = append(lines, strings.TrimPrefix(match[1], "rex "))
	}
	return lines
}

// registersIn gives the numbers of the registers that a line names, whatever their widths.
func registersIn(line string) (numbers []string) {
	for _, match := range anyRegister.FindAllStringSubmatch(line, -1) {
		name := match[1] + match[2] + match[4]
		if match[3] != "" {
			name = match[3] + "x"
		}
		if number := slices.Index(generalNames, name); number >= 0 {
			name = fmt.Sprint(number)
		}
		numbers = append(numbers, name)
	}
	return numbers
}

// sample is one encoded instruction, and what its listing must show.
type sample struct {
	mnemonic  string
	registers []string
	address   string
}

func encodeSample(e *encoder, name string, reg, vvvv int, rm operand) sample {
	const is4, belowOrEqual = 13, 6
	f := forms[name]
	s := sample{}
	s.mnemonic, _, _ = strings.Cut(name, ".")

	imm := int64(is4 << 4)
	if f.traits&conditional != 0 {
		imm, s.mnemonic = belowOrEqual, s.mnemonic+"be"
	}
	if f.vvvv == none {
		vvvv = 0
	}
	e.encode(f, reg, vvvv, rm, imm)

	fields := map[slot][]int{f.reg: {reg}, f.vvvv: {vvvv}, f.rm: {rm.register}, f.is4: {is4}}
	if rm.index != noIndex {
		fields[f.rm] = append(fields[f.rm], rm.index)
		s.address = fmt.Sprintf("*%d", rm.scale)
	}
	if rm.disp != 0 {
		s.address += fmt.Sprintf("%+#x]", rm.disp)
	}

	order := []slot{out, in0, in1, in2, address}
	if f.reg == in0 && f.rm == address {
		order = []slot{address, in1, in0}
	}
	for _, operand := range order {
		for _, number := range fields[operand] {
			s.registers = append(s.registers, fmt.Sprint(number))
		}
	}
	return s
}

func TestFormsAgainstDisassembler(t *testing.T) {
	var e encoder
	var samples []sample
	for _, name := range slices.Sorted(maps.Keys(forms)) {
		f := forms[name]
		for r := range 16 {
			var operands []operand
			if f.rm != address {
				operands = append(operands, direct(r))
			}
			if f.rm == address || f.folds != 0 {
				indexed := operand{kind: inMemory, register: r, index: (r+3)%16 | 1, scale: 1 << (r % 4), disp: -8}
				operands = append(operands, based(r, 0), based(r, 0x1234), indexed)
			}
			for _, rm := range operands {
				samples = append(samples, encodeSample(&e, name, (r+6)%16, 15-r, rm))
			}
		}
	}

	lines := disassemble(t, e.code)
	for i, want := range samples {
		line := lines[i]
		if strings.Fields(line)[0] != want.mnemonic || !slices.Equal(registersIn(line), want.registers) ||
			!strings.Contains(line, want.address) {
			t.Fatalf("got %q, want %v", line, want)
		}
	}
}

// A long epilogue needs registers that the tile has, but the inner loop must not pay for that.
func TestTileStaysInRegisters(t *testing.T) {
	const rows, vectors = 6, 2
	b := kernel.NewBuilder("tile", Target())
	b.For(b.Int(0), b.Arg(3), 1, func(kernel.Value) {
		var sums [rows * vectors]*kernel.Var
		for i := range sums {
			sums[i] = b.NewVar(b.Const(kernel.F32, 0))
		}
		b.For(b.Int(0), b.Arg(4), 8, func(k kernel.Value) {
			right := kernel.Indexed(b.Arg(1), k, 8)
			held := []kernel.Value{
				b.Load(dense.Float32, right, kernel.All), b.Load(dense.Float32, right.Plus(32), kernel.All),
			}
			for row := range rows {
				x := b.LoadSplat(dense.Float32, kernel.Indexed(b.Arg(0), k, 1).Plus(1000*row))
				for v, y := range held {
					b.Set(sums[row*vectors+v], b.FMA(x, y, b.Get(sums[row*vectors+v])))
				}
			}
		})
		b.Interleave(len(sums), func(i int) {
			b.Store(dense.Float32, kernel.At(b.Arg(2), 32*i), b.Erf(b.Get(sums[i])), kernel.All)
		})
	})

	code, _ := Compile(b.Finish())
	lines := disassemble(t, code)
	first := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "*8]") })
	length := slices.IndexFunc(lines[first:], func(line string) bool { return strings.HasPrefix(line, "jl") })
	if want := vectors + rows + rows*vectors + 2; length != want {
		t.Errorf("the loop has %d instructions, want %d:\n%s", length, want, strings.Join(lines[first:], "\n"))
	}
}
