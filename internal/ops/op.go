package ops

import (
	"slices"

	"github.com/magneto/magneto/internal/ops/schema"
)

// Kind says how an operator is implemented.
type Kind uint8

// The kinds. InPlace is derived from a functional operator.
const (
	View Kind = iota
	Lowering
	Decomposition
	InPlace
)

// Variant is a set of places where Python finds an operator.
type Variant uint8

// The places: torch, Tensor, torch.nn.functional, torch.linalg, torch.special and torch.fft.
const (
	Function Variant = 1 << iota
	Method
	NN
	Linalg
	Special
	FFT
)

// Op is one overload of an operator.
//
// Arguments and results travel as a []any with one element for each field of the schema:
//
//	Tensor  *Tensor        int    int        float  float64    ScalarType    dense.DType
//	Scalar  graph.Scalar   SymInt graph.Int  bool   bool       MemoryFormat  MemoryFormat
//	T[]     a slice of T   None   nil        str    string     Generator     *dense.Generator
type Op struct {
	schema.Schema
	// Defaults has a value for each parameter whose Default is not empty.
	Defaults []any
	Kind     Kind
	Variants Variant
	Aliases  []string
	// TakesNumbers lets Python numbers stand for tensors, as in x + 1.
	TakesNumbers bool
	// IsFactory lets Python pass device, layout, pin_memory and requires_grad.
	IsFactory bool
	// Functional is the operator that an InPlace one is derived from.
	Functional *Op
	// Each is set for a decomposition that applies another operator to the items of lists.
	Each *Itemwise
	// Derivative is nil if derivatives.yaml has no entry for the operator.
	Derivative *Derivative
	// Index is the operator's place in All.
	Index int

	implementation, byParts func(b Builder, args []any) []any
}

var table []*Op

func register(family ...*Op) {
	for _, op := range family {
		op.Index = len(table)
		table = append(table, op)
	}
}

// All lists the operators. Overloads of one name are in the order in which they should be tried.
func All() []*Op { return table }

// Implement is how a family's generated code links its functions to the table.
func (op *Op) Implement(implementation func(b Builder, args []any) []any) {
	op.implementation = implementation
}

// ImplementComplex gives the operator another definition, for complex operands: a decomposition into operators on
// their real and imaginary parts. So it fuses as they do, and its derivatives come from theirs.
func (op *Op) ImplementComplex(byParts func(b Builder, args []any) []any) { op.byParts = byParts }

// GoesByParts reports whether a call takes the definition that ImplementComplex gave.
func (op *Op) GoesByParts(args []any) bool {
	if op.Kind == InPlace {
		op = op.Functional
	}
	if op.byParts == nil {
		return false
	}
	for tensor := range Tensors(args) {
		if tensor.DType.IsComplex() {
			return true
		}
	}
	return false
}

// Apply runs the operator's own definition, with b for what that calls. A lowering needs b to be a *Tracer.
func (op *Op) Apply(b Builder, args []any) []any {
	if op.Kind == InPlace {
		return applyInPlace(b, op, args)
	}
	if op.Each != nil {
		return op.Each.apply(b, args)
	}
	if op.GoesByParts(args) {
		return op.byParts(b, args)
	}
	return op.implementation(b, args)
}

// ReturnsView reports whether a result may be a view of an argument.
func (op *Op) ReturnsView() bool {
	return slices.ContainsFunc(op.Results, func(f schema.Field) bool { return f.Type.Alias != "" && !f.Type.Mutable })
}

// ChangesLayout reports whether the operator changes its argument's sizes or strides, as squeeze_ does.
func (op *Op) ChangesLayout() bool { return op.Kind == InPlace && op.Functional.ReturnsView() }
