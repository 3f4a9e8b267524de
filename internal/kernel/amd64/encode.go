package amd64

import (
	bytes "encoding/binary"
	"math"

	"github.com/magneto/magneto/internal/kernel/isel"
)

// The general registers that have a fixed role.
const (
	rax = 0
	rdx = 2
	rsp = 4
	rbp = 5 // the frame
	rdi = 7 // the argument block

	noIndex = rsp // as the SIB byte writes it
)

// operand is what the r/m field names: a register, an address, or an entry of the constant pool.
type operand struct {
	kind     operandKind
	register int // or the address's base
	index    int
	scale    uint8
	disp     int32 // or the constant's number

	// Only EVEX has these.
	repeated bool // memory holds one element, for every lane
	mask     int  // the register that limits the whole instruction, or 0
}

type operandKind uint8

const (
	inRegister operandKind = iota
	inMemory
	inPool
)

func direct(register int) operand { return operand{register: register, index: noIndex} }

func based(base int, disp int64) operand {
	return operand{kind: inMemory, register: base, index: noIndex, disp: int32(disp)}
}

// encoder turns forms and operands into bytes.
type encoder struct {
	width      width
	code       []byte
	references []poolReference
}

// poolReference is a displacement that is filled in once the code's length is known.
type poolReference struct {
	at, end  int // of the displacement, and of its instruction
	constant int32
	size     int // of the part that is read
}

func (e *encoder) bytes(code ...byte) { e.code = append(e.code, code...) }

func (e *encoder) int32(n int32) { e.code = bytes.LittleEndian.AppendUint32(e.code, uint32(n)) }

func (e *encoder) patch(at int, n int) { bytes.LittleEndian.PutUint32(e.code[at:], uint32(n)) }

func fitsInt32(n int64) bool { return math.MinInt32 <= n && n <= math.MaxInt32 }

// encode appends one instruction.
func (e *encoder) encode(f *form, reg, vvvv int, rm operand, imm int64) {
	if f.reg == none {
		reg = int(f.digit)
	}
	extensions, unit := byte(reg>>3&1<<2|rm.index>>3<<1|rm.register>>3&1), 1
	switch {
	case f.traits&legacy != 0:
		e.legacyPrefix(f, extensions)
	case f.traits&vex != 0 || e.width == avx2:
		e.vexPrefix(f, extensions, vvvv)
	default:
		e.evexPrefix(f, extensions, reg, vvvv, rm)
		unit = f.span(e.width, rm.repeated)
	}

	opcode := byte(f.opcode)
	if f.traits&conditional != 0 {
		opcode += byte(imm)
	}
	e.bytes(opcode)
	e.modRM(byte(reg&7<<3), rm, int32(unit))

	displacementEnd := len(e.code)
	if f.traits&imm8 != 0 || f.is4 != none {
		e.bytes(byte(imm))
	} else if f.traits&imm32 != 0 {
		e.int32(int32(imm))
	}
	if rm.kind == inPool {
		size := f.span(e.width, rm.repeated)
		e.references = append(e.references, poolReference{displacementEnd - 4, len(e.code), rm.disp, size})
	}
}

func (f *form) prefix() byte   { return byte(f.opcode >> 24) }
func (f *form) escape() uint16 { return uint16(f.opcode >> 8) }

func (e *encoder) legacyPrefix(f *form, extensions byte) {
	if f.prefix() != 0 {
		e.bytes(f.prefix())
	}
	if f.traits&w != 0 {
		extensions |= 8
	}
	if extensions != 0 || f.traits&byteOperand != 0 {
		e.bytes(0x40 | extensions)
	}
	if f.escape() != 0 {
		e.bytes(0x0F)
	}
}

// The VEX fields that stand for a prefix, and for the last byte of an escape.
var (
	vexPrefixes = [256]byte{0x66: 1, 0xF3: 2, 0xF2: 3}
	vexMaps     = [256]byte{0x0F: 1, 0x38: 2, 0x3A: 3}
)

func (e *encoder) vexPrefix(f *form, extensions byte, vvvv int) {
	last := byte(^vvvv&15)<<3 | vexPrefixes[f.prefix()]
	if f.traits&xmm == 0 {
		last |= 4
	}

	switch opcodeMap := vexMaps[byte(f.escape())]; {
	case f.traits&w != 0:
		e.bytes(0xC4, ^extensions<<5|opcodeMap, 0x80|last)
	case opcodeMap != 1 || extensions&3 != 0:
		e.bytes(0xC4, ^extensions<<5|opcodeMap, last)
	default:
		e.bytes(0xC5, ^extensions>>2<<7|last)
	}
}

// evexPrefix adds to VEX a fifth bit for each vector register, a mask and a broadcast.
func (e *encoder) evexPrefix(f *form, extensions byte, reg, vvvv int, rm operand) {
	const wide, zeroing, broadcast = 0x80, 0x80, 0x10
	extensions |= byte(rm.register >> 4 << 1) // in the place of the index's bit

	first := ^(extensions<<1|byte(reg>>4))<<4 | vexMaps[byte(f.escape())]
	second := byte(^vvvv&15)<<3 | 4 | vexPrefixes[f.prefix()]
	third := byte(f.length(e.width)/32<<5 | ^vvvv>>4&1<<3 | rm.mask)
	if f.traits&(w|evexW) != 0 {
		second |= wide
	}
	if rm.mask != 0 && f.layout == load {
		third |= zeroing
	}
	if rm.repeated {
		third |= broadcast
	}
	e.bytes(0x62, first, second, third)
}

var scaleFields = [...]byte{2: 0x40, 4: 0x80, 8: 0xC0}

// modRM counts a short displacement in units of that many bytes.
func (e *encoder) modRM(reg byte, rm operand, unit int32) {
	const withDisp8, withDisp32, withRegister = 0x40, 0x80, 0xC0
	base := byte(rm.register & 7)

	var mode byte
	switch {
	case rm.kind == inRegister:
		e.bytes(withRegister | reg | base)
		return
	case rm.kind == inPool:
		e.bytes(reg|rbp, 0, 0, 0, 0) // relative to the next instruction
		return
	case rm.disp != int32(int8(rm.disp/unit))*unit:
		mode = withDisp32
	case rm.disp != 0 || base == rbp:
		mode = withDisp8
	}

	if rm.index != noIndex || base == rsp {
		e.bytes(mode|reg|rsp, scaleFields[rm.scale]|byte(rm.index&7)<<3|base)
	} else {
		e.bytes(mode | reg | base)
	}
	switch mode {
	case withDisp8:
		e.bytes(byte(rm.disp / unit))
	case withDisp32:
		e.int32(rm.disp)
	}
}

// condition is the low half of the opcode of a conditional instruction. Flipping its last bit negates it.
type condition = int64

const (
	equal     condition = 0x4
	notEqual  condition = 0x5
	less      condition = 0xC
	lessEqual condition = 0xE
	greater   condition = 0xF
)

// setIf writes to the low byte of a register whether a condition holds.
func (e *encoder) setIf(holds condition, to int) {
	e.bytes(0x40|byte(to>>3), 0x0F, 0x90+byte(holds), 0xC0|byte(to&7))
}

// The instructions that have no operands.
var (
	extendSign       = []byte{0x48, 0x99}
	clearUpperHalves = []byte{0xC5, 0xF8, 0x77}
)

const returnToCaller = 0xC3

func (e *encoder) Here() int { return len(e.code) }

// Jump appends a jump whose target Land will give, and returns its end.
func (e *encoder) Jump(when condition) int {
	if when == isel.Always {
		e.bytes(0xE9)
	} else {
		e.bytes(0x0F, 0x80+byte(when))
	}
	e.int32(0)
	return len(e.code)
}

func (e *encoder) Land(jump, target int) { e.patch(jump-4, target-jump) }

// align pads with instructions that do nothing.
func (e *encoder) align(boundary int) {
	for gap := -len(e.code) & (boundary - 1); gap > 0; gap = -len(e.code) & (boundary - 1) {
		switch {
		case gap >= 8:
			e.bytes(0x0F, 0x1F, 0x84, 0, 0, 0, 0, 0)
		case gap >= 4:
			e.bytes(0x0F, 0x1F, 0x40, 0)
		default:
			e.bytes([]byte{0x66, 0x66, 0x90}[3-gap:]...)
		}
	}
}
