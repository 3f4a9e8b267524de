package lower

import (
	"slices"

	"github.com/magneto/magneto/internal/backend/loop"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
)

// Nests know only real numbers, so a complex element is a pair of expressions.

// pairAt turns the address of a complex element into those of its halves.
func pairAt(address loop.Index) (re, im loop.Index) {
	re = address.Plus(address, graph.N(1))
	return re, re.Shifted(graph.N(1))
}

func refuseComplex(what any, dtype dense.DType) {
	diag.Raise(diag.NotImplemented, "%v is not implemented for %v", what, dtype)
}

func requireLinear(combine graph.Combine, dtype dense.DType) {
	if combine != graph.Replace && combine != graph.Sum {
		refuseComplex(combine, dtype)
	}
}

func (b *body) constant(value graph.Scalar, dtype dense.DType) number {
	switch {
	case !dtype.IsComplex():
		return number{re: b.real(value, dtype)}
	case value.Category() != dense.Complex:
		return b.convert(number{re: b.real(value, dtype.Part())}, dtype)
	default:
		z, part := value.Complex(), dtype.Part()
		return number{b.real(graph.FloatScalar(real(z)), part), b.real(graph.FloatScalar(imag(z)), part)}
	}
}

func (b *body) convert(x number, dtype dense.DType) number {
	part := dtype.Part()
	switch {
	case dtype == dense.Bool && x.im != nil:
		return number{re: b.apply(graph.Or, dtype, b.cast(x.re, dtype), b.cast(x.im, dtype))}
	case !dtype.IsComplex():
		return number{re: b.cast(x.re, dtype)}
	case x.im == nil:
		return number{b.cast(x.re, part), b.real(graph.FloatScalar(0), part)}
	default:
		return number{b.cast(x.re, part), b.cast(x.im, part)}
	}
}

func (b *body) pointwise(op graph.Op, dtype dense.DType, operands ...number) number {
	if op == graph.Cast {
		return b.convert(operands[0], dtype)
	}
	res := make([]*loop.Expr, len(operands))
	for i, operand := range operands {
		res[i] = operand.re
	}
	if operands[len(operands)-1].im == nil {
		return number{re: b.apply(op, dtype, res...)}
	}

	ims := slices.Clone(res) // a Where's condition serves both halves
	for i, operand := range operands {
		if operand.im != nil {
			ims[i] = operand.im
		}
	}
	return b.complexPointwise(op, dtype, res, ims)
}

func (b *body) complexPointwise(op graph.Op, dtype dense.DType, res, ims []*loop.Expr) number {
	part := dtype.Part()
	switch op {
	case graph.Where, graph.Neg, graph.Add, graph.Sub:
		return number{b.apply(op, part, res...), b.apply(op, part, ims...)}
	case graph.Eq:
		return number{re: b.apply(graph.And, part, b.apply(op, part, res...), b.apply(op, part, ims...))}
	case graph.Ne:
		return number{re: b.apply(graph.Or, part, b.apply(op, part, res...), b.apply(op, part, ims...))}
	case graph.Mul:
		times := func(x, y *loop.Expr) *loop.Expr { return b.apply(graph.Mul, part, x, y) }
		return number{
			b.apply(graph.Sub, part, times(res[0], res[1]), times(ims[0], ims[1])),
			b.apply(graph.Add, part, times(res[0], ims[1]), times(ims[0], res[1])),
		}
	}
	refuseComplex(op, res[0].DType.ToComplex())
	return number{}
}
