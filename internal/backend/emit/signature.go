package emit

import (
	"encoding/binary"
	"slices"

	"github.com/magneto/magneto/internal/backend/loop"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
)

// Argument is one word that a kernel is given: Value cast to DType, plus the address of Buffer if there is one.
type Argument struct {
	Buffer *loop.Buffer
	Value  graph.Scalar
	DType  dense.DType
}

// Word gives the argument, but for its buffer's address, in a run whose symbols have the given values.
func (a Argument) Word(symbols []int) uint64 { return a.Value.Eval(symbols).Bits(a.DType) }

// signature divides a nest into what its code depends on, the key, and what is left to arguments.
// Addresses are always arguments, so steps that differ only in their memory share a kernel.
type signature struct {
	// general leaves even constants to arguments, but for the numbers from 0 to small.
	general   bool
	small     int
	arguments []Argument
	key       []byte
}

// A short loop of unknown length costs several times as much, which in a large nest outweighs making a kernel.
const (
	manyPoints = 1 << 15
	shortAxis  = 8
)

func newSignature(nest *loop.Nest, general bool) *signature {
	s := &signature{general: general, key: make([]byte, 0, 128), arguments: make([]Argument, 0, 8)}
	if s.small = 1; points(nest) >= manyPoints {
		s.small = shortAxis
	}
	s.note(len(nest.Axes), int(nest.ReducedAxes()), flag(nest.Sequential), flag(nest.Ragged != nil))
	for _, axis := range nest.Axes {
		s.noteInt(axis.Size)
	}
	if r := nest.Ragged; r != nil {
		s.note(r.Outer, r.Inner)
		s.noteInt(r.Total)
	}
	for _, e := range nest.Exprs {
		s.noteExpr(e)
	}
	return s
}

func flag(set bool) int {
	if set {
		return 1
	}
	return 0
}

func (s *signature) note(numbers ...int) {
	for _, n := range numbers {
		s.key = binary.AppendVarint(s.key, int64(n))
	}
}

func (s *signature) noteExpr(e *loop.Expr) {
	s.note(int(e.Kind), int(e.DType), int(e.Op), int(e.Combine), len(e.Args), len(e.Index.Terms), flag(e.Guard != nil))
	e.Operands(func(operand **loop.Expr) { s.note((*operand).ID) })
	for _, step := range e.Index.Steps {
		s.noteInt(step)
	}
	for _, term := range e.Index.Terms {
		s.noteInt(term.Scale)
	}

	switch {
	case e.Buffer != nil:
		s.note(s.slot(pointerOf(e)))
	case e.Kind == loop.Position || e.Kind == loop.Inside:
		s.noteInt(e.Index.Start)
		s.noteInt(e.Limit)
	case e.Kind != loop.Constant:
	case s.isFixed(e.Value):
		s.note(0, int(e.Value.Bits(e.DType)))
	default:
		s.note(1, s.slot(constantOf(e)))
	}
}

func (s *signature) noteInt(n graph.Int) {
	if s.isFixedInt(n) {
		s.note(0, n.Hint())
	} else {
		s.note(1, s.slot(integerOf(n)))
	}
}

func (s *signature) isFixedInt(n graph.Int) bool {
	return n.IsConst() && (!s.general || 0 <= n.Hint() && n.Hint() <= s.small)
}

func (s *signature) isFixed(value graph.Scalar) bool {
	return value.IsConst() && (!s.general || value.Is(0) || value.Is(1))
}

// slot gives the place of an argument, and adds it if it is new.
func (s *signature) slot(argument Argument) int {
	at := slices.Index(s.arguments, argument)
	if at < 0 {
		at, s.arguments = len(s.arguments), append(s.arguments, argument)
	}
	return at
}

func pointerOf(access *loop.Expr) Argument {
	argument := integerOf(access.Index.Start.Mul(graph.N(access.DType.Size())))
	argument.Buffer = access.Buffer
	return argument
}

func integerOf(n graph.Int) Argument { return Argument{Value: graph.IntScalar(n), DType: dense.Int64} }

func constantOf(e *loop.Expr) Argument { return Argument{Value: e.Value, DType: e.DType} }
