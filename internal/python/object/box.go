package object

import (
	"math"
	"unsafe"
)

// Putting a number in an interface allocates, which would be most of the cost of arithmetic. So a thread
// allocates words by the slab, and points interfaces at them. A live number keeps its small slab alive.
const slabWords = 32

type slab struct {
	words *[slabWords]uint64
	left  int
}

// box returns a value of model's type, which must be one word without pointers, that has these bits.
func (s *slab) box(model Value, bits uint64) Value {
	if s.left == 0 {
		s.words, s.left = new([slabWords]uint64), slabWords
	}
	s.left--
	word := &s.words[s.left%slabWords]
	*word = bits
	(*[2]unsafe.Pointer)(unsafe.Pointer(&model))[1] = unsafe.Pointer(word) //nolint:gosec // a test checks the layout
	return model
}

var smallInts = func() (table [256]Value) {
	for i := range table {
		table[i] = Int(i)
	}
	return table
}()

// Int is the conversion of n to a Value, only faster.
func (t *Thread) Int(n Int) Value {
	if uint64(n) < uint64(len(smallInts)) {
		return smallInts[n]
	}
	return t.slab.box(Int(0), uint64(n))
}

// Float is the conversion of f to a Value, only faster.
func (t *Thread) Float(f Float) Value { return t.slab.box(Float(0), math.Float64bits(float64(f))) }
