package arm64

import (
	"sync"

	"github.com/magneto/magneto/internal/kernel/regalloc"
)

// form is one encoding of one instruction.
type form struct {
	layout
	opcode uint32
	class  regalloc.Class // of the result
	field  field          // where Instr.Imm goes
}

// slot names an operand.
type slot uint8

const (
	none slot = iota
	out
	in0
	in1
	in2
	address
)

// layout says which operand goes in which of the fields Rd, Rn and Rm.
type layout struct {
	d, n, m slot
	tied    uint8 // as in regalloc.Instr
}

var (
	nullary    = layout{d: out}
	unary      = layout{d: out, n: in0}
	binary     = layout{d: out, n: in0, m: in1}
	copying    = layout{d: out, m: in0}
	insertion  = layout{d: out, n: in1, tied: 0b1}
	accumulate = layout{d: out, n: in0, m: in1, tied: 0b100}
	selection  = layout{d: out, n: in1, m: in2, tied: 0b111}
	comparison = layout{n: in0, m: in1}
	load       = layout{d: out, n: address}
	store      = layout{d: in0, n: address}
)

// field is a way to encode a constant operand.
type field uint8

const (
	noField     field = iota
	unsigned12        // 12 bits, at the bottom or just above them
	moved16           // 16 bits, under the number of the quarter of a register that they go to
	scaling           // how far Rm is shifted left
	scalarLeft        // a count from 0 to 63
	scalarRight       // the same
	vectorLeft        // a count from 0 to below the width of a lane
	vectorRight       // a count from 1 to that width
	lane              // the number of a lane
	lanes             // those of the destination and the source, as lanePair gives them
	holds             // a condition
	fails             // a condition, which is encoded negated
)

const (
	general = regalloc.Scalar
	vector  = regalloc.Vector
)

// forms is keyed by mnemonic, with a suffix where one mnemonic has several forms. A vector's is its arrangement.
var forms = sync.OnceValue(func() map[string]*form {
	all := singleForms()
	for name, f := range lanewiseForms() {
		narrow, wide := *f, *f
		switch f.field {
		case vectorLeft, vectorRight:
			narrow.opcode, wide.opcode = f.opcode|1<<21, f.opcode|1<<22
		case lane, lanes:
			narrow.opcode, wide.opcode = f.opcode|1<<18, f.opcode|1<<19
		default:
			wide.opcode |= 1 << 22
		}
		all[name+".4s"], all[name+".2d"] = &narrow, &wide
	}
	return all
})

// lanewiseForms work on lanes of either 32 or 64 bits, as one bit of the opcode says.
func lanewiseForms() map[string]*form {
	return map[string]*form{
		"fadd": {binary, 0x4E20D400, vector, 0}, "fsub": {binary, 0x4EA0D400, vector, 0},
		"fmul": {binary, 0x6E20DC00, vector, 0}, "fdiv": {binary, 0x6E20FC00, vector, 0},
		"fmin": {binary, 0x4EA0F400, vector, 0}, "fmax": {binary, 0x4E20F400, vector, 0},
		"fmla": {accumulate, 0x4E20CC00, vector, 0}, "fmls": {accumulate, 0x4EA0CC00, vector, 0},

		// These take the first lane of Rm as their factor.
		"fmul.element": {binary, 0x4F809000, vector, 0},
		"fmla.element": {accumulate, 0x4F801000, vector, 0}, "fmls.element": {accumulate, 0x4F805000, vector, 0},

		"fsqrt":  {unary, 0x6EA1F800, vector, 0},
		"frintn": {unary, 0x4E218800, vector, 0}, "frintm": {unary, 0x4E219800, vector, 0},
		"frintp": {unary, 0x4EA18800, vector, 0}, "frintz": {unary, 0x4EA19800, vector, 0},
		"scvtf": {unary, 0x4E21D800, vector, 0}, "fcvtzs": {unary, 0x4EA1B800, vector, 0},

		"fcmeq": {binary, 0x4E20E400, vector, 0}, "cmeq": {binary, 0x6EA08C00, vector, 0},
		"fcmge": {binary, 0x6E20E400, vector, 0}, "cmge": {binary, 0x4EA03C00, vector, 0},
		"fcmgt": {binary, 0x6EA0E400, vector, 0}, "cmgt": {binary, 0x4EA03400, vector, 0},

		"add": {binary, 0x4EA08400, vector, 0}, "sub": {binary, 0x6EA08400, vector, 0},
		"neg":  {unary, 0x6EA0B800, vector, 0},
		"ushl": {binary, 0x6EA04400, vector, 0}, "sshl": {binary, 0x4EA04400, vector, 0},
		"shl": {unary, 0x4F005400, vector, vectorLeft}, "uqshl": {unary, 0x6F007400, vector, vectorLeft},
		"ushr": {unary, 0x6F000400, vector, vectorRight}, "sshr": {unary, 0x4F000400, vector, vectorRight},

		"trn1": {binary, 0x4E802800, vector, 0}, "trn2": {binary, 0x4E806800, vector, 0},
		"dup": {unary, 0x4E000400, vector, lane}, "dup.general": {unary, 0x4E000C00, vector, lane},
		"mov.lane":    {insertion, 0x6E000400, vector, lanes},
		"mov.general": {insertion, 0x4E001C00, vector, lane},
	}
}

func singleForms() map[string]*form {
	return map[string]*form{
		"and.16b": {binary, 0x4E201C00, vector, 0}, "bic.16b": {binary, 0x4E601C00, vector, 0},
		"orr.16b": {binary, 0x4EA01C00, vector, 0}, "eor.16b": {binary, 0x6E201C00, vector, 0},
		"mvn.16b": {unary, 0x6E205800, vector, 0}, "movi.2d": {nullary, 0x6F00E400, vector, 0},

		// One selection, which overwrites its mask, its second choice or its first.
		"bsl.16b": {selection, 0x6E601C00, vector, 0},
		"bit.16b": {layout{d: out, n: in1, m: in0}, 0x6EA01C00, vector, 0},
		"bif.16b": {layout{d: out, n: in2, m: in0}, 0x6EE01C00, vector, 0},

		"smin.4s": {binary, 0x4EA06C00, vector, 0}, "smax.4s": {binary, 0x4EA06400, vector, 0},
		"mul.4s": {binary, 0x4EA09C00, vector, 0}, "umlal.2d": {accumulate, 0x2EA08000, vector, 0},
		"uaddlp.2d": {unary, 0x6EA02800, vector, 0}, "addv.4s": {unary, 0x4EB1B800, vector, 0},
		"rev64.4s": {unary, 0x4EA00800, vector, 0}, "uzp1.4s": {binary, 0x4E801800, vector, 0},

		"sshll.8h": {unary, 0x0F08A400, vector, 0}, "ushll.8h": {unary, 0x2F08A400, vector, 0},
		"sshll.4s": {unary, 0x0F10A400, vector, 0}, "ushll.4s": {unary, 0x2F10A400, vector, 0},
		"sshll.2d": {unary, 0x0F20A400, vector, 0}, "sshll2.2d": {unary, 0x4F20A400, vector, 0},
		"shll.4s": {unary, 0x2E613800, vector, 0}, "xtn.8b": {unary, 0x0E212800, vector, 0},
		"xtn.4h": {unary, 0x0E612800, vector, 0}, "xtn.2s": {unary, 0x0EA12800, vector, 0},
		"sqxtn.2s": {unary, 0x0EA14800, vector, 0}, "sqxtn2.4s": {insertion, 0x4EA14800, vector, 0},

		"fcvtl.4s": {unary, 0x0E217800, vector, 0}, "fcvtn.4h": {unary, 0x0E216800, vector, 0},
		"fcvtl.2d": {unary, 0x0E617800, vector, 0}, "fcvtl2.2d": {unary, 0x4E617800, vector, 0},
		"fcvtn.2s": {unary, 0x0E616800, vector, 0}, "fcvtn2.4s": {insertion, 0x4E616800, vector, 0},

		"smov.4s": {unary, 0x4E042C00, general, lane}, "mov.out.2d": {unary, 0x4E083C00, general, lane},

		// General registers.
		"add": {binary, 0x8B000000, general, scaling}, "add.const": {unary, 0x91000000, general, unsigned12},
		"sub": {binary, 0xCB000000, general, 0}, "sub.const": {unary, 0xD1000000, general, unsigned12},
		"mul": {binary, 0x9B007C00, general, 0}, "sdiv": {binary, 0x9AC00C00, general, 0},
		"and": {binary, 0x8A000000, general, 0}, "bic": {binary, 0x8A200000, general, 0},
		"orr": {binary, 0xAA000000, general, 0}, "eor": {binary, 0xCA000000, general, 0},
		"lsl": {binary, 0x9AC02000, general, 0}, "lsl.const": {unary, 0xD3400000, general, scalarLeft},
		"lsr": {binary, 0x9AC02400, general, 0}, "lsr.const": {unary, 0xD340FC00, general, scalarRight},
		"asr": {binary, 0x9AC02800, general, 0}, "asr.const": {unary, 0x9340FC00, general, scalarRight},

		"cmp": {comparison, 0xEB00001F, general, 0}, "cmp.const": {layout{n: in0}, 0xF100001F, general, unsigned12},
		"csel": {binary, 0x9A800000, general, holds}, "cset": {nullary, 0x9A9F07E0, general, fails},

		"mov": {copying, 0xAA0003E0, general, 0}, "mov.const": {nullary, 0xD2800000, general, moved16},
		"mov.not": {nullary, 0x92800000, general, moved16}, "movk": {nullary, 0xF2800000, general, moved16},

		// Accesses have the opcode for an unsigned offset, from which the other two follow.
		"ldrb": {load, 0x39400000, general, 0}, "ldrsb": {load, 0x39800000, general, 0},
		"ldrh": {load, 0x79400000, general, 0}, "ldrsh": {load, 0x79800000, general, 0},
		"ldr.w": {load, 0xB9400000, general, 0}, "ldrsw": {load, 0xB9800000, general, 0},
		"strb": {store, 0x39000000, general, 0}, "strh": {store, 0x79000000, general, 0},
		"str.w": {store, 0xB9000000, general, 0}, "prfm": {layout{n: address}, 0xF9800000, general, 0},
		"ldr.x": {load, 0xF9400000, general, 0}, "str.x": {store, 0xF9000000, general, 0},
		"ldr.s": {load, 0xBD400000, vector, 0}, "str.s": {store, 0xBD000000, vector, 0},
		"ldr.d": {load, 0xFD400000, vector, 0}, "str.d": {store, 0xFD000000, vector, 0},
		"ldr.q": {load, 0x3DC00000, vector, 0}, "str.q": {store, 0x3D800000, vector, 0},
	}
}
