package neural

import (
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// Queries are halved into blocks until a block has few enough weights, or would make products too thin to be fast.
const (
	blockWeights = 1 << 22
	blockQueries = 128
)

// attendBackward computes the weights again, a block of queries at a time, so that nothing quadratic is ever held.
func attendBackward(
	grad, query, key, value, mask ops.Value, causal bool, scale float64, maskGradient bool,
) (gradQuery, gradKey, gradValue, gradMask ops.Value) {
	whole := newAttention(query, key, value, mask, causal, scale)
	blocks := whole.blocks()
	if blocks == 1 {
		gradQuery, gradKey, gradValue, gradScores := whole.gradients(grad)
		if maskGradient {
			gradMask = gradScores
		}
		return gradQuery, gradKey, gradValue, gradMask
	}

	edge := func(i int) graph.Int { return query.Size(2).Mul(graph.N(i)).Div(graph.N(blocks)) }
	var byQuery, byScore []ops.Value
	for i := range blocks {
		count := edge(i + 1).Sub(edge(i))
		ofQuery, ofKey, ofValue, ofScores := whole.block(edge(i), count).gradients(grad.Narrow(2, edge(i), count))
		gradKey, gradValue = accumulate(gradKey, ofKey), accumulate(gradValue, ofValue)
		byQuery, byScore = append(byQuery, ofQuery), append(byScore, ofScores)
	}
	if maskGradient {
		gradMask = ops.Cat(grad.Builder(), byScore, 2)
	}
	gradQuery = ops.Cat(grad.Builder(), byQuery, 2)
	return gradQuery, lengthened(gradKey, key.Size(2)), lengthened(gradValue, key.Size(2)), gradMask
}

func (a attention) blocks() int {
	weights := graph.ProductOf(a.query.Sizes()[:3]).Mul(a.key.Size(2))
	blocks := 1
	for weights.Gt(graph.N(blocks*blockWeights)) && a.query.Size(2).Ge(graph.N(2*blocks*blockQueries)) {
		blocks *= 2
	}
	return blocks
}

// block keeps some of the queries, and the keys that they can see.
func (a attention) block(first, count graph.Int) attention {
	a.query, a.first = a.query.Narrow(2, first, count), first
	if a.mask.Defined() {
		a.mask = a.mask.Narrow(2, first, count)
	} else if a.causal {
		seen := first.Add(count).Min(a.key.Size(2))
		a.key, a.value = a.key.Narrow(2, 0, seen), a.value.Narrow(2, 0, seen)
	}
	return a
}

// accumulate adds the gradient of a block's keys or values to that of the blocks before, which may have seen fewer.
func accumulate(total, part ops.Value) ops.Value {
	if !total.Defined() {
		return part
	}
	return part.Add(lengthened(total, part.Size(2)))
}

func lengthened(v ops.Value, length graph.Int) ops.Value {
	if v.Size(2).Eq(length) {
		return v
	}
	return v.ConstantPadNd(append(graph.Ns(0, 0, 0), length.Sub(v.Size(2))), 0)
}

func (a attention) gradients(grad ops.Value) (gradQuery, gradKey, gradValue, gradScores ops.Value) {
	weights := a.weights()
	gradScores = a.against(grad, a.value).SoftmaxBackwardData(weights, 3, weights.DType())

	// Each key and value gathers from all the queries of all the heads that share it.
	byGroup := func(v ops.Value) ops.Value {
		return v.Widen().Unflatten(1, []graph.Int{a.key.Size(1), graph.N(-1)}).Flatten(2, 3)
	}
	gradQuery = gradScores.Matmul(a.perHead(a.key)).Mul(a.scale)
	gradKey = byGroup(gradScores).Transpose(2, 3).Matmul(byGroup(a.query)).Mul(a.scale)
	gradValue = byGroup(weights).Transpose(2, 3).Matmul(byGroup(grad))
	return gradQuery, gradKey, gradValue, gradScores
}
