package amd64

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/magneto/magneto/internal/kernel/isel"
	"github.com/magneto/magneto/internal/kernel/llvmtest"
	"github.com/magneto/magneto/internal/kernel/regalloc"
)

var (
	generalNames = strings.Fields("rax rcx rdx rbx rsp rbp rsi rdi r8 r9 r10 r11 r12 r13 r14 r15")

	onlyAVX2 = strings.Fields(`vcmpps vcmppd vpcmpeqd vpcmpeqq vpcmpgtd vpcmpgtq vpmuludq vblendps vblendvps vpshufb
		vpermpd vperm2f128 vinsertf128 vmovmskps vmaskmovps.load vmaskmovps.store vpbroadcastd vpbroadcastq`)
	onlyAVX512 = strings.Fields(`vpmullq vpminsq vpmaxsq vpsravq vpsraq vpmovqd vpmovdw vcmpps.mask vcmppd.mask vpcmpd
		vpcmpq vblendmps vblendmpd vshuff32x4 vpermt2ps vinsertf32x8 vextractf32x8 vpbroadcastd.general
		vpbroadcastq.general vmovups.load64 vmovups.store64 vmovupd.load vmovupd.store vmovdqu8.load vmovdqu16.load
		vpmovdb.store vpmovdw.store`)

	// evexNames are those of the instructions that AVX-512 calls otherwise.
	evexNames = map[string]string{
		"vpand": "vpandd", "vpandn": "vpandnd", "vpor": "vpord", "vpxor": "vpxord",
		"vroundps": "vrndscaleps", "vroundpd": "vrndscalepd", "vextractf128": "vextractf32x4",
	}
)

// The kinds of register, as patterns for their names.
const (
	generalKind = "general"
	vectorKind  = "[xyz]mm"
	maskKind    = "k"
)

// kindOf says what register an operand of the named form is.
func kindOf(name string, operand slot) string {
	f := forms[name]
	switch {
	case operand == out:
		return [...]string{regalloc.Scalar: generalKind, regalloc.Vector: vectorKind, regalloc.Mask: maskKind}[f.class()]
	case name[0] == 'k':
		return maskKind
	case name[0] != 'v' || name == "vmovq" || strings.HasSuffix(name, ".general"):
		return generalKind
	default:
		return vectorKind
	}
}

// sampler encodes one form with the k-th choice of registers, and says how that must be listed.
type sampler struct {
	name  string
	width width
	k     int
}

func (s sampler) isEVEX() bool { return s.width == avx512 && forms[s.name].traits&(legacy|vex) == 0 }

// register picks one for an operand, and gives the pattern for its name at any width.
func (s sampler) register(operand slot) (number int, listed string) {
	kind := kindOf(s.name, operand)
	number = (s.k + 7*int(operand)) % map[string]int{generalKind: 16, vectorKind: int(s.width) / 2, maskKind: 8}[kind]
	if operand == none {
		return 0, ""
	}
	if kind != generalKind {
		return number, fmt.Sprint(kind, number)
	}

	name := generalNames[number]
	if number >= 8 {
		return number, name + "[dwb]?"
	}
	return number, fmt.Sprintf("([re]?%s|%sl)", name[1:], strings.TrimSuffix(name[1:], "x"))
}

// addresses has a displacement of each length. EVEX counts the short one in units of what is read.
func (s sampler) addresses() []operand {
	base := s.k % 16
	indexed := operand{kind: inMemory, register: base, index: (s.k+3)%16 | 1, scale: 1 << (s.k % 4), disp: -128}
	all := []operand{indexed, based(base, 0), based(base, 0x1235), {kind: inPool, index: noIndex}}
	if s.isEVEX() && forms[s.name].traits&repeats != 0 && forms[s.name].folds != 0 {
		indexed.repeated = true
		all = slices.Insert(all, 1, indexed)
	}
	return all
}

func listedAddress(rm operand) string {
	text := generalNames[rm.register]
	if rm.kind == inPool {
		text = "rip"
	}
	if rm.index != noIndex {
		text += strings.Replace(fmt.Sprintf(` \+ %d\*%s`, rm.scale, generalNames[rm.index]), ` 1\*`, " ", 1)
	}
	if rm.disp != 0 {
		text += strings.NewReplacer("+", ` \+ `, "-", " - ").Replace(fmt.Sprintf("%+d", rm.disp))
	}
	if rm.repeated {
		return `\w+ ptr \[` + text + `\]\{1to\d+\}`
	}
	return `(\w+ ptr )?\[` + text + `\]`
}

// constant gives the form's mnemonic, a constant operand for it, and the end of its listing.
func (s sampler) constant() (mnemonic string, imm int64, ending string) {
	const belowOrEqual = 6
	mnemonic, _, _ = strings.Cut(s.name, ".")
	if renamed := evexNames[mnemonic]; renamed != "" && s.isEVEX() {
		mnemonic = renamed
	}

	switch traits := forms[s.name].traits; {
	case traits&conditional != 0:
		return mnemonic + "be", belowOrEqual, ""
	case traits&imm8 != 0 && strings.Contains(mnemonic, "cmp"):
		return strings.Replace(mnemonic, "cmp", "cmple", 1), 2, ""
	case traits&imm8 != 0:
		return mnemonic, 3, ", 3"
	case traits&imm32 != 0:
		return mnemonic, -70000, ", -70000"
	default:
		return mnemonic, 0, ""
	}
}

// sample takes its r/m operand from memory if it is given an address.
func (s sampler) sample(at *operand) llvmtest.Sample {
	f := forms[s.name]
	var numbers [address + 1]int
	var listed [address + 1]string
	for _, operand := range []slot{f.reg, f.vvvv, f.rm, f.is4} {
		numbers[operand], listed[operand] = s.register(operand)
	}
	rm := direct(numbers[f.rm])
	if at != nil {
		rm, listed[f.rm] = *at, listedAddress(*at)
	}

	operands := slices.DeleteFunc(listed[:], func(text string) bool { return text == "" })
	if f.reg == in0 && f.rm == address {
		slices.Reverse(operands)
	}
	if s.isEVEX() && f.mask != none && !strings.HasPrefix(s.name, "vmovs") {
		rm.mask = 1 + s.k%7
		operands[0] += fmt.Sprintf(` \{k%d\}`, rm.mask)
		if f.layout == load {
			operands[0] += ` \{z\}`
		}
	}

	mnemonic, imm, ending := s.constant()
	e := encoder{width: s.width}
	e.encode(f, numbers[f.reg], numbers[f.vvvv], rm, imm|int64(numbers[f.is4])<<4)
	return llvmtest.Sample{Code: e.code, Want: mnemonic + " " + strings.Join(operands, ", ") + ending}
}

func (s sampler) samples() (all []llvmtest.Sample) {
	f := forms[s.name]
	if f.rm != address {
		all = append(all, s.sample(nil))
	}
	if f.rm == address || f.folds != 0 {
		for _, at := range s.addresses() {
			all = append(all, s.sample(&at))
		}
	}
	for i := range min(len(all), 3) {
		all[i].Recorded = s.k == 19
	}
	return all
}

// spelled are samples of what is written without a form of its own.
func spelled(target width) (samples []llvmtest.Sample) {
	add := func(want string, emit func(*assembler)) {
		a := &assembler{encoder: encoder{width: target}}
		emit(a)
		samples = append(samples, llvmtest.Sample{Code: a.code, Want: want, Recorded: true})
	}
	fused := func(out, memory int) func(*assembler) {
		return func(a *assembler) {
			o := &regalloc.Operands{Out: out, In: [5]int{1, 2, 3}, Memory: memory}
			if memory >= 0 {
				o.Home = regalloc.Home{Area: regalloc.Frame}
			}
			a.instruction(*forms["vfmadd231ps"], &regalloc.Instr{}, o)
		}
	}
	padding := func(gap int) func(*assembler) {
		return func(a *assembler) {
			a.code = make([]byte, 16-gap)
			a.align(16)
			a.code = a.code[len(a.code)-gap:]
		}
	}

	add(`vfmadd213ps .mm1, .mm2, .mm3`, fused(1, -1))
	add(`vfmadd132ps .mm1, .mm3, .mmword ptr \[rbp\]`, fused(1, 1))
	add(`vfmadd231ps .mm3, .mm2, .mmword ptr \[rbp\]`, fused(3, 0))
	add("movabs r9, 1099511627776", func(a *assembler) { a.loadImmediate(9, 1<<40) })
	add("jl -6", func(a *assembler) { a.Land(a.Jump(less), 0) })
	add("jmp 95", func(a *assembler) { a.Land(a.Jump(isel.Always), 100) })
	add("setle sil", func(a *assembler) { a.setIf(lessEqual, 6) })
	add("setg r9b", func(a *assembler) { a.setIf(greater, 9) })
	add("cqo", func(a *assembler) { a.bytes(extendSign...) })
	add("vzeroupper", func(a *assembler) { a.bytes(clearUpperHalves...) })
	add("ret", func(a *assembler) { a.bytes(returnToCaller) })
	for _, gap := range []int{1, 2, 3, 4, 8} {
		add("nop.*", padding(gap))
	}
	return samples
}

func TestFormsAgainstDisassembler(t *testing.T) {
	for _, target := range []struct {
		name    string
		width   width
		lacking []string
	}{{"avx2", avx2, onlyAVX512}, {"avx512", avx512, onlyAVX2}} {
		samples := spelled(target.width)
		for _, name := range slices.Sorted(maps.Keys(forms)) {
			if slices.Contains(target.lacking, name) {
				continue
			}
			// These vary every bit of each register's number, and have the four bases that are special.
			for _, k := range []int{0, 4, 5, 12, 13, 19, 26, 31} {
				samples = append(samples, sampler{name, target.width, k}.samples()...)
			}
		}
		t.Run(target.name, func(t *testing.T) { llvmtest.AMD64.Check(t, "testdata/"+target.name+".txt", samples) })
	}
}
