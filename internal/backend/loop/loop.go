// Package loop describes a program as steps over buffers. Most steps are loop nests, whose stores and loads have
// addresses that are affine in the loops' counters.
package loop

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
)

// Role says who owns a buffer's memory.
type Role uint8

// The roles.
const (
	Temporary Role = iota
	Input
	Output
)

// Buffer is a block of memory.
type Buffer struct {
	// ID is the buffer's place in Program.Buffers.
	ID   int
	Role Role
	// Index numbers an input or an output.
	Index int
	// Stable marks an input that is expected to be the same in each run.
	Stable bool
	// DType and Sizes give the bytes of a buffer that is not an input.
	DType dense.DType
	Sizes []graph.Int
}

// Operand is a strided view of a buffer.
type Operand struct {
	Buffer *Buffer
	graph.Layout
}

// Call is work that loop nests cannot express: a contraction or a Routine.
type Call struct {
	// Node gives the primitive, its attribute and a contraction's dtype and sizes.
	Node     *graph.Node
	Operands []Operand
	// Results are a Routine's. A contraction hands its result to its step's nest.
	Results []Operand
}

// Step is a nest, a Routine, or a contraction with a nest as its epilogue.
// An epilogue has one axis per dimension of the contraction's result.
type Step struct {
	Nest *Nest
	Call *Call
	// Effect marks a step that may fail or draws random numbers. Such steps keep their order.
	Effect bool
	// Guarded marks a step that must not run unless the effects before it have succeeded.
	Guarded bool
	// Undo puts back what the step overwrote, should a later one fail.
	Undo *Step
	// Origins are those of the nodes that it computes, perhaps repeated.
	Origins []int
}

// Program is a list of steps to run in order.
type Program struct {
	Steps   []*Step
	Buffers []*Buffer
}

// NewBuffer adds a temporary buffer.
func (p *Program) NewBuffer(dtype dense.DType, sizes []graph.Int) *Buffer {
	buffer := &Buffer{ID: len(p.Buffers), DType: dtype, Sizes: sizes}
	p.Buffers = append(p.Buffers, buffer)
	return buffer
}

// Accesses calls visit for each buffer that the step reads or writes, once per access.
func (s *Step) Accesses(visit func(buffer *Buffer, writes bool)) {
	if s.Call != nil {
		for _, operand := range s.Call.Operands {
			visit(operand.Buffer, false)
		}
		for _, result := range s.Call.Results {
			visit(result.Buffer, true)
		}
	}
	if s.Nest != nil {
		for _, e := range s.Nest.Exprs {
			if e.Buffer != nil {
				visit(e.Buffer, e.Kind == Store)
			}
		}
	}
}
