package neural

import (
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func attentionGradients(t *ops.Tracer, grad, query, key, value, mask ops.Value, causal bool, scale float64) ops.Value {
	a := newAttention(query, key, value, mask, causal, scale)
	sizes := ops.WithSize(key.Sizes(), 2, a.queryRows().Add(key.Size(2).Mul(graph.N(2))))
	layout := graph.Ordered(query.DType().Wide(), sizes, []int{3, 1, 2, 0}) // the heads side by side
	attr := graph.AttentionAttr{Scale: scale, Causal: causal, Backward: true}
	return t.Attention(layout, attr, query, key, value, mask, grad)
}

func (a attention) queryRows() graph.Int { return a.sharers().Mul(a.query.Size(2)) }

// unpack gives the parts of a result of attentionGradients.
func (a attention) unpack(packed ops.Value) gradients {
	rows, keys := a.queryRows(), a.key.Size(2)
	return gradients{
		query: packed.Narrow(2, 0, rows).Unflatten(2, []graph.Int{a.sharers(), a.query.Size(2)}).Flatten(1, 2),
		key:   packed.Narrow(2, rows, keys),
		value: packed.Narrow(2, rows.Add(keys), keys),
	}
}

func (a attention) pack(g gradients) ops.Value {
	return ops.Cat(g.key.Builder(), []ops.Value{a.byGroup(g.query), g.key, g.value}, 2)
}

// gradientsTangent gives how the gradients change as grad and the operands do. The mask's tangent may be None.
func (a attention) gradientsTangent(grad, gradT ops.Value, along gradients) (g gradients) {
	weights := a.weights()
	weightsT := a.weightsTangent(weights, along.query, along.key, along.mask)
	slopes := a.against(grad, a.value)
	slopesT := a.against(gradT, a.value).Add(a.against(grad, along.value))

	total := func(v ops.Value) ops.Value { return v.Sum([]int{3}, true) }
	centred := slopes.Sub(total(weights.Mul(slopes)))
	centredT := slopesT.Sub(total(weightsT.Mul(slopes).Add(weights.Mul(slopesT))))
	scores, scoresT := weights.Mul(centred), weightsT.Mul(centred).Add(weights.Mul(centredT))

	return gradients{
		query: scoresT.Matmul(a.perHead(a.key)).Add(scores.Matmul(a.perHead(along.key))).Mul(a.scale),
		key:   a.gather(scoresT, a.query).Add(a.gather(scores, along.query)).Mul(a.scale),
		value: a.gather(weightsT, grad).Add(a.gather(weights, gradT)),
		mask:  scoresT,
	}
}

// gradientsBackward relies on second derivatives being symmetric: what flows back is the tangent along the same values.
func (a attention) gradientsBackward(packed, grad ops.Value) (gradGrad, query, key, value, mask ops.Value) {
	along := a.unpack(packed)
	g := a.gradientsTangent(grad, grad.ZerosLike(), along)
	return a.tangent(along.query, along.key, along.value, along.mask), g.query, g.key, g.value, g.mask
}

func (a attention) packedTangent(grad, gradT, queryT, keyT, valueT, maskT ops.Value) ops.Value {
	return a.pack(a.gradientsTangent(grad, gradT, gradients{queryT, keyT, valueT, maskT}))
}
