// Package kernel is the loop and vector IR in which all of Magneto's numerical code is written.
//
// A kernel is a leaf function over one block of 64-bit arguments. A Builder records it, knowing nothing of the
// machine but a Target, and package isa turns it into something to call:
//
//	b := kernel.NewBuilder("double", isa.Host().Target)
//	data, count := b.Arg(0), b.Arg(1)
//	b.ForLanes(count, func(i, lanes kernel.Value) {
//		at := kernel.Indexed(data, i, 4)
//		x := b.Load(dense.Float32, at, lanes)
//		b.Store(dense.Float32, at, b.Add(x, x), lanes)
//	})
//	program := b.Finish()
//
// The instructions are few. The builder spells everything else in terms of them (gathers, most conversions,
// reductions, the elementary functions), so that every target computes the same bits. Only the sign and payload
// of a NaN may differ. Misusing the builder is a fault in the caller, and panics.
package kernel

import "github.com/magneto/magneto/internal/dense"

// MaxLanes is the most lanes that a target may have.
const MaxLanes = 16

// Target is what a kernel's author may know of the machine.
type Target struct {
	Name      string
	Lanes     int // elements in a vector of any type; a power of two
	Registers int // vector registers; a vector of 64-bit elements takes two
	Scalars   int // registers for Ints
	// MaskedSize is the size of the smallest element that loads and stores can mask, or 0 if they cannot.
	MaskedSize int
}

// Masks reports whether a load or store of dtype under a mask is one instruction, and need not go lane by lane.
func (t Target) Masks(dtype dense.DType) bool {
	return t.MaskedSize > 0 && dtype.Size() >= t.MaskedSize
}

// Type is the type of a Value. All but Int are vectors of Target.Lanes elements.
type Type uint8

// The types.
const (
	Void Type = iota
	Int       // one 64-bit integer or address
	Mask      // a truth value per lane
	I32
	I64
	F32
	F64
)

func (t Type) String() string {
	return [...]string{"void", "int", "mask", "i32", "i64", "f32", "f64"}[t]
}

// IsFloat reports whether t is F32 or F64.
func (t Type) IsFloat() bool { return t == F32 || t == F64 }

// Bits is the width of one element. A mask counts as 32.
func (t Type) Bits() int {
	if t == Int || t == I64 || t == F64 {
		return 64
	}
	return 32
}

// Integer is the integer vector type that is as wide as t.
func (t Type) Integer() Type {
	if t.Bits() == 64 {
		return I64
	}
	return I32
}

// TypeOf is the type in which elements of dtype are held between a load and a store.
func TypeOf(dtype dense.DType) Type {
	switch dtype {
	case dense.Bool:
		return Mask
	case dense.Uint8, dense.Int8, dense.Uint16, dense.Int16, dense.Int32:
		return I32
	case dense.Uint32, dense.Int64, dense.Uint64:
		return I64
	case dense.Float16, dense.BFloat16, dense.Float32:
		return F32
	case dense.Float64:
		return F64
	default:
		panic("kernel: no vector type holds " + dtype.String())
	}
}

// Value is the immutable result of an instruction. It can be used until the end of the block (loop body or branch)
// that made it; a Var carries a result further. Constants and arguments can be used anywhere.
// The zero Value stands for "none".
type Value struct {
	id  int32
	typ Type
}

// Type returns the value's type, which is Void for the zero Value.
func (v Value) Type() Type { return v.typ }

// ID is the position in Program.Code of the instruction that made v.
func (v Value) ID() int { return int(v.id) }

// Valid reports whether v is not the zero Value.
func (v Value) Valid() bool { return v.typ != Void }

// Instr is one instruction. The list of Op constants says what each does with its fields.
type Instr struct {
	Op     Op
	Type   Type        // of the result
	Memory dense.DType // of the elements loaded or stored
	Scale  uint8       // 1, 2, 4 or 8: an address is Args[0] + Args[1]*Scale + Imm
	Args   [4]Value
	Imm    int64
}

// Program is a finished kernel.
type Program struct {
	Name   string
	Target Target
	Code   []Instr
	Order  []int32 // the positions in Code, in an order that gives the same results and may be faster
	Args   int     // words of the argument block that it reads
	Locals int     // bytes of private memory that it needs
}

// Status is how a kernel ended. Code is zero unless it left by Fail.
type Status struct {
	Code  int
	Value int64
}

// Failed reports whether the kernel left by Fail.
func (s Status) Failed() bool { return s.Code != 0 }
