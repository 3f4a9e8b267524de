// Package complexes defines operators for complex operands, in terms of their real and imaginary parts.
//
// Copies, views, indexing, sums, and adding and multiplying need nothing here: the back end does those itself.
package complexes

import (
	"cmp"
	"math"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

var unary = map[*ops.Op]func(number) ops.Value{
	ops.OpAbs: magnitude, ops.OpAngle: angle, ops.OpSign: direction, ops.OpReciprocal: reciprocal,
	ops.OpExp: exp, ops.OpExpm1: expm1, ops.OpLog: log, ops.OpLog1p: log1p, ops.OpSqrt: sqrt,
	ops.OpSinh: sinh, ops.OpCosh: cosh, ops.OpTanh: tanh, ops.OpSin: turned(sinh), ops.OpTan: turned(tanh),
	ops.OpAsin: asin, ops.OpAcos: acos, ops.OpAtan: turned(atanh),
	ops.OpAsinh: turned(asin), ops.OpAcosh: acosh, ops.OpAtanh: atanh,

	ops.OpCos:      func(z number) number { return cosh(timesI(z)) },
	ops.OpExp2:     func(z number) number { return z.Mul(math.Ln2).Exp() },
	ops.OpLog2:     func(z number) number { return z.Log().Div(math.Ln2) },
	ops.OpLog10:    func(z number) number { return z.Log().Div(math.Ln10) },
	ops.OpRsqrt:    func(z number) number { return z.Sqrt().Reciprocal() },
	ops.OpSigmoid:  func(z number) number { return z.Mul(0.5).Tanh().Add(1).Mul(0.5) },
	ops.OpIsinf:    func(z number) ops.Value { return z.Real().Isinf().LogicalOr(z.Imag().Isinf()) },
	ops.OpIsfinite: func(z number) ops.Value { return z.Real().Isfinite().LogicalAnd(z.Imag().Isfinite()) },
}

// call is the arguments of one operator.
type call struct {
	ops.Builder
	op   *ops.Op
	args []any
}

var others = map[*ops.Op]func(call) ops.Value{
	ops.OpDiv: call.divide, ops.OpMatrixProduct: call.multiply, ops.OpAddmm: call.addProduct,
	ops.OpMean: call.eachPart, ops.OpCumsum: call.eachPart, ops.OpNanToNum: call.eachPart,
	ops.OpProd: call.multiplyAll,

	ops.OpCumprod: func(c call) number { return runningProduct(c.widened(), c.args[1].(int)) },
	ops.OpPow:     func(c call) number { return power(c.tensor(0), c.tensor(1)) },
	ops.OpMm:      func(c call) number { return productBy(ops.Value.Mm, c.tensor(0), c.tensor(1)) },
	ops.OpAddcmul: func(c call) number { return c.tensor(0).Add(c.tensor(1).Mul(c.tensor(2)), c.args[3]) },
	ops.OpAddcdiv: func(c call) number { return c.tensor(0).Add(c.tensor(1).Div(c.tensor(2)), c.args[3]) },
	ops.OpLerp:    func(c call) number { return c.tensor(1).Sub(c.tensor(0)).Mul(c.tensor(2)).Add(c.tensor(0)) },
	ops.OpVar:     func(c call) ops.Value { return c.on(c.tensor(0).Real()).Add(c.on(c.tensor(0).Imag())) },
	ops.OpStd:     func(c call) ops.Value { return c.tensor(0).Var(c.args[1:]...).Sqrt() },

	ops.OpLinalgVectorNorm: func(c call) ops.Value { return c.on(c.tensor(0).Abs()) },
}

func init() {
	for op, function := range unary {
		implement(op, func(c call) ops.Value { return function(c.tensor(0)) })
	}
	for op, function := range others {
		implement(op, function)
	}
}

func implement(op *ops.Op, function func(call) ops.Value) {
	op.ImplementComplex(func(b ops.Builder, args []any) []any { return []any{call{b, op, args}.apply(function).Result()} })
}

// apply works on complex32 in complex64, so that the result is rounded once.
func (c call) apply(function func(call) ops.Value) ops.Value {
	var operands []ops.Value
	for x := range ops.Tensors(c.args) {
		operands = append(operands, ops.Bind(c.Builder, x))
	}
	if named, _ := c.args[len(c.args)-1].(dense.DType); named != dense.NoDType || ops.ResultType(operands...) != dense.Complex32 {
		return function(c)
	}

	c.args = ops.MapTensors(c.args, func(x *ops.Tensor) *ops.Tensor { return ops.Bind(c.Builder, x).Widen().Tensor() })
	switch result := function(c); {
	case result.DType().IsComplex():
		return result.Cast(dense.Complex32)
	case result.DType().IsFloat():
		return result.Cast(dense.Float16)
	default:
		return result
	}
}

func (c call) tensor(place int) ops.Value { return ops.ValueArg(c.Builder, c.args[place]) }

// on calls the operator again, with a real tensor first.
func (c call) on(part ops.Value) ops.Value {
	args := append([]any{part.Result()}, c.args[1:]...)
	if dtype, ok := args[len(args)-1].(dense.DType); ok && dtype.IsComplex() {
		args[len(args)-1] = dtype.Part()
	}
	return ops.ValueArg(c.Builder, c.Call(c.op, args)[0])
}

func (c call) eachPart() number { return c.on(c.tensor(0).Real()).Complex(c.on(c.tensor(0).Imag())) }

func (c call) divide() number {
	dtype := ops.ResultType(c.tensor(0), c.tensor(1))
	if c.args[2] != nil {
		ops.RefuseDType("div with rounding", dtype)
	}
	if !c.tensor(1).DType().IsComplex() {
		return quotient(c.tensor(0).Cast(dtype), c.tensor(1).Cast(dtype.Part()))
	}
	return quotient(c.tensor(0).Cast(dtype), c.tensor(1).Cast(dtype))
}

// productBy makes a complex product of four real ones.
func productBy(times func(ops.Value, any) ops.Value, a, b number) number {
	if a.DType() != b.DType() {
		diag.Raise(diag.Runtime, "mat1 and mat2 must have the same dtype, but got %s and %s",
			a.DType().ATenName(), b.DType().ATenName())
	}
	x, y := parts(a)
	u, v := parts(b)
	return times(x, u).Sub(times(y, v)).Complex(times(x, v).Add(times(y, u)))
}

func (c call) multiply() number {
	return productBy(ops.Value.Matmul, c.tensor(0), c.tensor(1)).Plus(c.tensor(2))
}

func (c call) addProduct() number {
	return c.tensor(0).Mul(c.args[3]).Add(c.tensor(1).Mm(c.tensor(2)), c.args[4])
}

// widened gives the first operand in the dtype that the last argument names, if it does.
func (c call) widened() number {
	return c.tensor(0).Cast(cmp.Or(ops.Arg[dense.DType](c.args[len(c.args)-1]), c.tensor(0).DType()))
}

// runningProduct doubles, in each step, the number of factors that each element holds.
func runningProduct(z number, dim int) number {
	z = z.Clone()
	for reach := 1; z.Size(dim).Gt(graph.N(reach)); reach *= 2 {
		later := z.Slice(dim, reach).Mul(z.Slice(dim, 0, -reach))
		z = ops.Cat(z.Builder(), []number{z.Slice(dim, 0, reach), later}, dim)
	}
	return z
}

func (c call) multiplyAll() number {
	z := c.widened()
	rows, dims := z.Flatten(), []int(nil)
	if dim, ok := c.args[1].(int); ok {
		rows, dims = z.Atleast1d().Movedim(dim, -1), []int{dim}
	}
	products := runningProduct(rows.ConstantPadNd([]int{1, 0}, 1), -1).Select(-1, -1)
	return products.Reshape(z.Detach().Sum(dims, c.args[2]).Sizes()).Clone()
}
