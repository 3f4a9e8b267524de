package neural

import (
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// The work is halved until a block has few enough weights, or its products would be too thin to be fast.
const (
	blockWeights = 1 << 22
	blockQueries = 128
)

// The dimensions that the work can be cut along.
const (
	batchDim = iota
	headDim
	queryDim
)

// gradients are those of one block. The mask's is None unless it is asked for.
type gradients struct{ query, key, value, mask ops.Value }

// attendBackward is one kernel where it can be. Otherwise it computes the weights again with plain operators, a block
// at a time, so that nothing quadratic in the length is ever held.
func attendBackward(
	grad, query, key, value, mask ops.Value, causal bool, scale float64, maskGradient bool,
) (gradQuery, gradKey, gradValue, gradMask ops.Value) {
	a := newAttention(query, key, value, mask, causal, scale)
	if !maskGradient && query.Size(3).Eq(value.Size(3)) && !query.Layout().IsEmpty() && !key.Layout().IsEmpty() {
		g := a.unpack(grad.AttentionGradients(query, key, value, mask, causal, scale))
		return g.query, g.key, g.value, g.mask
	}
	g := a.backward(grad, maskGradient)
	return g.query, lengthened(g.key, key.Size(2)), lengthened(g.value, key.Size(2)), g.mask
}

func (a attention) backward(grad ops.Value, maskGradient bool) gradients {
	dim, cut, ok := a.cut()
	if !ok {
		return a.backwardAtOnce(grad, maskGradient)
	}
	half := func(first, count graph.Int) gradients {
		return a.block(dim, first, count).backward(grad.Narrow(dim, first, count), maskGradient)
	}
	low, high := half(graph.N(0), cut), half(cut, a.query.Size(dim).Sub(cut))

	join := func(low, high ops.Value) ops.Value { return ops.Cat(grad.Builder(), []ops.Value{low, high}, dim) }
	joinShared := join
	if dim == queryDim {
		joinShared = func(low, high ops.Value) ops.Value { return high.Add(lengthened(low, high.Size(2))) }
	}
	g := gradients{
		query: join(low.query, high.query), key: joinShared(low.key, high.key), value: joinShared(low.value, high.value),
	}
	if maskGradient {
		g.mask = join(low.mask, high.mask)
	}
	return g
}

// cut says where to halve the queries, if they are too many. Samples and heads come first, as they share no keys.
func (a attention) cut() (dim int, at graph.Int, ok bool) {
	two := graph.N(2)
	switch {
	case !graph.ProductOf(a.query.Sizes()[:3]).Mul(a.key.Size(2)).Gt(graph.N(blockWeights)):
		return 0, at, false
	case a.key.Size(batchDim).Ge(two):
		return batchDim, a.key.Size(batchDim).Div(two), true
	case a.key.Size(headDim).Ge(two):
		return headDim, a.key.Size(headDim).Div(two).Mul(a.sharers()), true
	}
	return queryDim, a.query.Size(queryDim).Div(two), a.query.Size(queryDim).Ge(graph.N(2 * blockQueries))
}

// sharers counts the heads that share each key.
func (a attention) sharers() graph.Int { return a.query.Size(headDim).Div(a.key.Size(headDim)) }

// block keeps some of the queries, and the keys that they can see.
func (a attention) block(dim int, first, count graph.Int) attention {
	keys, keyCount := first, count
	switch dim {
	case headDim:
		keys, keyCount = first.Div(a.sharers()), count.Div(a.sharers())
	case queryDim:
		a.first, keys, keyCount = a.first.Add(first), graph.N(0), a.key.Size(2)
		if a.causal {
			keyCount = a.first.Add(count).Min(keyCount)
		}
	}
	a.query = a.query.Narrow(dim, first, count)
	a.key, a.value = a.key.Narrow(dim, keys, keyCount), a.value.Narrow(dim, keys, keyCount)
	if a.mask.Defined() {
		a.mask = a.mask.Narrow(dim, first, count)
	}
	return a
}

// lengthened gives a gradient of zero to the keys or values that a block did not see.
func lengthened(v ops.Value, length graph.Int) ops.Value {
	if v.Size(2).Eq(length) {
		return v
	}
	return v.ConstantPadNd(append(graph.Ns(0, 0, 0), length.Sub(v.Size(2))), 0)
}

func (a attention) backwardAtOnce(grad ops.Value, maskGradient bool) (g gradients) {
	weights := a.weights()
	gradScores := a.against(grad, a.value).SoftmaxBackwardData(weights, 3, weights.DType())
	if maskGradient {
		g.mask = gradScores
	}

	g.query = gradScores.Matmul(a.perHead(a.key)).Mul(a.scale)
	g.key, g.value = a.gather(gradScores, a.query).Mul(a.scale), a.gather(weights, grad)
	return g
}

// byGroup puts the rows of the heads that share their keys one after another.
func (a attention) byGroup(v ops.Value) ops.Value {
	return v.Widen().Unflatten(1, []graph.Int{a.key.Size(1), graph.N(-1)}).Flatten(2, 3)
}

// gather sums for each key the rows of all the queries that share it, times their weights.
func (a attention) gather(weights, rows ops.Value) ops.Value {
	return a.byGroup(weights).Transpose(2, 3).Matmul(a.byGroup(rows))
}
