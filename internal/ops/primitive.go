package ops

import (
	"fmt"
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
)

// The methods here emit primitives for lowerings, which have already checked their arguments.
// Each primitive's meaning is stated with its graph.Op.

// Const gives a tensor filled with a Go number, a graph.Int or a graph.Scalar.
func (t *Tracer) Const(layout graph.Layout, number any) Value {
	return t.emit(graph.Const, layout, toScalar(number))
}

// Coordinate gives an int64 tensor whose elements are their own index along dim.
func (t *Tracer) Coordinate(sizes []graph.Int, dim int) Value {
	ramp := t.emit(graph.Iota, graph.Contiguous(dense.Int64, []graph.Int{sizes[dim]}), nil)
	strides := make([]graph.Int, len(sizes))
	strides[dim] = graph.N(1)
	return ramp.WithLayout(graph.Layout{DType: dense.Int64, Sizes: sizes, Strides: strides})
}

// Copy gives a value in a dense layout of its own sizes and any dtype.
func (t *Tracer) Copy(v Value, layout graph.Layout) Value {
	if number, ok := v.AsNumber(); ok {
		return t.Const(layout, number)
	}
	return t.emit(graph.Cast, layout, nil, v)
}

// Cast gives a value in another dtype. Broadcast dimensions stay so.
func (t *Tracer) Cast(v Value, dtype dense.DType) Value {
	if v.DType() == dtype && v.tensor.Number == nil {
		return v
	}
	compact := v.Layout()
	for dim, stride := range compact.Strides {
		if stride == graph.N(0) && !compact.Sizes[dim].Is(0) {
			compact.Sizes = WithSize(compact.Sizes, dim, graph.N(1))
		}
	}
	return t.stretch(t.Copy(v.WithLayout(compact), PreserveFormat.Like(compact, dtype)), v.Sizes())
}

func (t *Tracer) stretch(v Value, sizes []graph.Int) Value {
	return v.WithLayout(Broadcast(v.Layout(), sizes))
}

// Pointwise applies a pointwise primitive. Operands are Values of one dtype, which are broadcast,
// or numbers, which take that dtype. For graph.Where the first is the condition.
func (t *Tracer) Pointwise(op graph.Op, operands ...any) Value {
	typed := operands
	if op == graph.Where {
		typed = operands[1:]
	}
	dtype := commonDType(op, typed)

	values := make([]Value, len(operands))
	for i, operand := range operands {
		value, isValue := operand.(Value)
		if !isValue {
			value = Number(t, operand)
		}
		if _, isNumber := value.AsNumber(); isNumber && i >= len(operands)-len(typed) {
			value = t.Cast(value, dtype)
		}
		values[i] = value
	}
	if op.IsComparison() {
		dtype = dense.Bool
	}
	return t.pointwise(op, dtype, nil, values...)
}

func commonDType(op graph.Op, operands []any) dense.DType {
	dtype := dense.NoDType
	for _, operand := range operands {
		if v, ok := operand.(Value); ok && v.tensor.Number == nil {
			if dtype != dense.NoDType && dtype != v.DType() {
				panic(fmt.Sprintf("the primitive %v was given %v and %v", op, dtype, v.DType()))
			}
			dtype = v.DType()
		}
	}
	if dtype == dense.NoDType {
		panic(fmt.Sprintf("the primitive %v was given numbers only", op))
	}
	return dtype
}

func (t *Tracer) pointwise(op graph.Op, dtype dense.DType, attr any, operands ...Value) Value {
	var sizes []graph.Int
	layouts := make([]graph.Layout, len(operands))
	for i, operand := range operands {
		sizes, layouts[i] = BroadcastSizes(sizes, operand.Sizes()), operand.Layout()
	}
	for i, operand := range operands {
		operands[i] = t.stretch(operand, sizes)
	}
	return t.emit(op, PointwiseLayout(dtype, sizes, layouts...), attr, operands...)
}

// Check gives value, and makes the run fail where ok is false. In the message, "{}" stands for the offending value.
func (t *Tracer) Check(value, ok Value, kind diag.Kind, format string, args ...any) Value {
	failure := graph.Failure{Kind: kind, Message: fmt.Sprintf(format, args...)}
	return t.pointwise(graph.Check, value.DType(), failure, value, ok)
}

// Reduce combines a value along dims, which count from the start and keep size 1.
func (t *Tracer) Reduce(combine graph.Combine, v Value, dims ...int) Value {
	sizes, dtype := slices.Clone(v.Sizes()), v.DType()
	for _, dim := range dims {
		sizes[dim] = graph.N(1)
	}
	if combine == graph.ArgMin || combine == graph.ArgMax {
		dtype = dense.Int64
	}
	attr := graph.ReduceAttr{Combine: combine, Dims: slices.Sorted(slices.Values(dims))}
	return t.emit(graph.Reduce, graph.Contiguous(dtype, sizes), attr, v)
}

// Concat joins values of one dtype into the given layout.
func (t *Tracer) Concat(layout graph.Layout, dim int, parts ...Value) Value {
	return t.emit(graph.Concat, layout, dim, parts...)
}

// Pad surrounds a value with a number. There is one amount for each dimension, and none is negative.
func (t *Tracer) Pad(v Value, before, after []graph.Int, number any) Value {
	sizes := make([]graph.Int, v.Rank())
	for dim, size := range v.Sizes() {
		sizes[dim] = before[dim].Add(size).Add(after[dim])
	}
	layout := SuggestFormat(v.Layout()).Layout(v.DType(), sizes)
	return t.emit(graph.Pad, layout, graph.PadAttr{Before: before, Value: toScalar(number)}, v)
}

// Gather reads source at one int64 index per dimension. The indices are broadcast to sizes.
// Native code trusts them, so any that comes from data must be the result of a Check of its range.
func (t *Tracer) Gather(sizes []graph.Int, source Value, indices ...Value) Value {
	operands := append([]Value{source}, t.stretchAll(indices, sizes)...)
	return t.emit(graph.Gather, graph.Contiguous(source.DType(), sizes), nil, operands...)
}

// Scatter gives base with value combined into it. The indices are as for Gather, broadcast to the sizes of value.
func (t *Tracer) Scatter(combine graph.Combine, base, value Value, indices ...Value) Value {
	operands := append([]Value{base, value}, t.stretchAll(indices, value.Sizes())...)
	return t.emit(graph.Scatter, PreserveFormat.Like(base.Layout(), base.DType()), combine, operands...)
}

func (t *Tracer) stretchAll(values []Value, sizes []graph.Int) []Value {
	stretched := make([]Value, len(values))
	for i, value := range values {
		stretched[i] = t.stretch(value, sizes)
	}
	return stretched
}

// MatMul multiplies [..., m, k] by [..., k, n], broadcasting the leading dimensions. The result is wide.
func (t *Tracer) MatMul(a, b Value) Value {
	rankA, rankB := a.Rank()-2, b.Rank()-2
	batch := BroadcastSizes(a.Sizes()[:rankA], b.Sizes()[:rankB])
	layout := graph.Contiguous(a.DType().Wide(), slices.Concat(batch, []graph.Int{a.Size(-2), b.Size(-1)}))
	a = t.stretch(a, slices.Concat(batch, a.Sizes()[rankA:]))
	b = t.stretch(b, slices.Concat(batch, b.Sizes()[rankB:]))
	return t.emit(graph.MatMul, layout, nil, a, b)
}

// Conv correlates input with weight, into the given layout.
func (t *Tracer) Conv(layout graph.Layout, attr graph.ConvAttr, input, weight Value) Value {
	return t.emit(graph.Conv, layout, attr, input, weight)
}

// Attention attends into the given layout. The mask, which is broadcast, may be None. So is grad, unless
// the attribute says Backward.
func (t *Tracer) Attention(layout graph.Layout, attr graph.AttentionAttr, query, key, value, mask, grad Value) Value {
	operands := []Value{query, key, value}
	if mask.Defined() {
		operands = append(operands, t.stretch(mask, WithSize(query.Sizes(), 3, key.Size(2))))
	}
	if grad.Defined() {
		operands = append(operands, grad)
	}
	return t.emit(graph.Attention, layout, attr, operands...)
}

// Routine runs Go code, and gives a value for each of its results.
func (t *Tracer) Routine(routine *graph.RoutineAttr, operands ...Value) []Value {
	node := t.Graph.Add(graph.Routine, graph.Layout{}, routine, t.readAll(operands)...)
	results := make([]Value, len(routine.Results))
	for i, layout := range routine.Results {
		results[i] = t.Adopt(t.Graph.Add(graph.Result, layout, i, node))
	}
	return results
}
