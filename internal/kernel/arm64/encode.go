package arm64

import (
	bytes "encoding/binary"
	"math/bits"

	"github.com/magneto/magneto/internal/kernel/isel"
)

// The general registers that have a fixed role.
const (
	arguments = 0
	frame     = 1
	pool      = 2  // the constants
	scratch   = 16 // an address that one instruction cannot reach
)

// encoder turns forms and operands into bytes.
type encoder struct {
	code []byte
	far  bool // whether a conditional jump may have to go beyond conditionalReach
}

func (e *encoder) word(w uint32) { e.code = bytes.LittleEndian.AppendUint32(e.code, w) }

// encode appends an instruction that does not access memory.
func (e *encoder) encode(f *form, d, n, m int, imm int64) {
	e.word(f.opcode | uint32(d|n<<5|m<<16) | f.place(imm))
}

func (e *encoder) plain(name string, d, n, m int, imm int64) { e.encode(forms()[name], d, n, m, imm) }

func lanePair(to, from int) int64 { return int64(to<<2 | from) }

// place gives the bits of a constant operand.
func (f *form) place(imm int64) uint32 {
	n := uint32(imm)
	// A vector's shift or lane is written around the one bit that gives the size of an element.
	size := f.opcode >> 16 & 0x7F

	switch f.field {
	case unsigned12:
		if n >= 1<<12 {
			return 1<<22 | n>>12<<10
		}
		return n << 10
	case moved16:
		return n << 5
	case scaling:
		return n << 10
	case scalarLeft:
		return -n&63<<16 | (63-n)<<10
	case scalarRight, vectorLeft:
		return n << 16
	case vectorRight:
		return (size - n) << 16
	case lane:
		return 2 * size * n << 16
	case lanes:
		return 2*size*(n>>2)<<16 | size*(n&3)<<11
	case holds:
		return n << 12
	case fails:
		return (n ^ 1) << 12
	default:
		return 0
	}
}

// fitsUnsigned12 reports whether n can be the constant of a sum or a comparison.
func fitsUnsigned12(n int64) bool { return n&^0xFFF == 0 || n&^0xFFF000 == 0 }

// loadImmediate starts from all zeros or all ones, and inserts each quarter of n that differs.
func (e *encoder) loadImmediate(to int, n int64) {
	name, rest := "mov.const", uint64(n)
	if n < 0 {
		name, rest = "mov.not", ^rest
	}
	for bitsOf := rest; ; name, bitsOf = "movk", uint64(n) {
		quarter := bits.TrailingZeros64(rest) / 16 % 4
		e.plain(name, to, 0, 0, int64(quarter)<<16|int64(uint16(bitsOf>>(16*quarter))))
		if rest &^= 0xFFFF << (16 * quarter); rest == 0 {
			return
		}
	}
}

// addImmediate leaves the flags alone. It may overwrite the scratch register, which must not be from.
func (e *encoder) addImmediate(to, from int, n int64) {
	name, size := "add.const", n
	if n < 0 {
		name, size = "sub.const", -n
	}

	switch {
	case fitsUnsigned12(size):
		e.plain(name, to, from, 0, size)
	case size>>24 == 0:
		e.plain(name, to, from, 0, size&^0xFFF)
		e.plain(name, to, to, 0, size&0xFFF)
	default:
		e.loadImmediate(scratch, n)
		e.plain("add", to, from, scratch, 0)
	}
}

// unsignedOffset is the bit that tells an access with a scaled offset from the other two kinds.
const unsignedOffset = 1 << 24

// accessSize is how many bytes a load or a store moves.
func (f *form) accessSize() int64 {
	const wholeVector = 1<<26 | 1<<23
	if f.opcode&wholeVector == wholeVector {
		return width
	}
	return 1 << (f.opcode >> 30)
}

func (f *form) scales(offset int64) bool {
	size := f.accessSize()
	return offset >= 0 && offset%size == 0 && offset/size < 1<<12
}

// reaches reports whether an access can have that offset by itself.
func (f *form) reaches(offset int64) bool { return f.scales(offset) || -256 <= offset && offset < 256 }

// split divides an offset into a round number to add to the base first, and what the access then reaches.
func (f *form) split(offset int64) (first, rest int64) {
	switch {
	case f.reaches(offset):
		return 0, offset
	case f.reaches(offset & 0xFFF):
		return offset &^ 0xFFF, offset & 0xFFF
	default:
		return offset &^ 0xFF, offset & 0xFF
	}
}

// access appends a load or a store at any offset.
func (e *encoder) access(f *form, register, base int, offset int64) {
	first, offset := f.split(offset)
	if first != 0 {
		e.addImmediate(scratch, base, first)
		base = scratch
	}

	if word := f.opcode | uint32(base<<5|register); f.scales(offset) {
		e.word(word | uint32(offset/f.accessSize())<<10)
	} else {
		e.word(word&^unsignedOffset | uint32(offset&0x1FF)<<12)
	}
}

// indexedAccess appends a load or a store at base + index*scale, where the scale is 1 or the size of the access.
func (e *encoder) indexedAccess(f *form, register, base, index int, scale uint8) {
	const registerOffset, scaled = 0x00206800, 1 << 12
	word := f.opcode&^unsignedOffset | registerOffset | uint32(index<<16|base<<5|register)
	if scale > 1 {
		word |= scaled
	}
	e.word(word)
}

// condition is the field of a conditional instruction. Flipping its last bit negates it.
type condition = int64

const (
	equal     condition = 0x0
	notEqual  condition = 0x1
	less      condition = 0xB
	greater   condition = 0xC
	lessEqual condition = 0xD
)

// The instructions that take no operands from the register allocator.
const (
	branch            = 0x14000000
	conditionalBranch = 0x54000000
	addressOfLabel    = 0x10000000
	returnToCaller    = 0xD65F03C0
	noOperation       = 0xD503201F

	// conditionalReach is how many bytes a conditional branch can cross.
	conditionalReach = 1 << 20
)

func (e *encoder) Here() int { return len(e.code) }

// Jump appends a jump whose target Land will give, and returns its position.
func (e *encoder) Jump(when condition) int {
	const overNext = 2 << 5
	switch {
	case when == isel.Always:
		e.word(branch)
	case e.far:
		e.word(conditionalBranch | overNext | uint32(when^1))
		e.word(branch)
	default:
		e.word(conditionalBranch | uint32(when))
	}
	return len(e.code) - 4
}

func (e *encoder) Land(jump, target int) {
	word, distance := bytes.LittleEndian.Uint32(e.code[jump:]), uint32((target-jump)/4)
	if word == branch {
		word |= distance & (1<<26 - 1)
	} else {
		word |= distance & (1<<19 - 1) << 5
	}
	bytes.LittleEndian.PutUint32(e.code[jump:], word)
}

// align pads with instructions that do nothing.
func (e *encoder) align(boundary int) {
	for len(e.code)%boundary != 0 {
		e.word(noOperation)
	}
}
