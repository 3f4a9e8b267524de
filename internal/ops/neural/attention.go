package neural

import (
	"math"
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// attention is one call's arguments. The mask may be None.
type attention struct {
	query, key, value, mask ops.Value
	causal                  bool
	scale                   float64
	// first is the position of the first query, if these are a block of the call's.
	first graph.Int
}

func newAttention(query, key, value, mask ops.Value, causal bool, scale float64) attention {
	return attention{query: query, key: key, value: value, mask: mask, causal: causal, scale: scale}
}

func scaledDotProductAttention(
	query, key, value, mask ops.Value, dropoutP float64, causal bool, scale ops.Option[float64], grouped bool,
) ops.Value {
	a := newAttention(query, key, value, mask, causal, scale.Value)
	a.check()
	if !scale.Given {
		a.scale = 1 / math.Sqrt(float64(query.Size(-1).Value()))
	}

	batch := query.Sizes()[:query.Rank()-2]
	for _, shared := range []ops.Value{key, value} {
		sizes := shared.Sizes()[:shared.Rank()-2]
		if grouped {
			requireGroups(query, shared)
			sizes = ops.WithSize(sizes, len(sizes)-1, query.Size(-3))
		}
		batch = ops.BroadcastSizes(batch, sizes)
	}
	a = a.inFourDimensions(batch, grouped && key.Size(-3).Eq(value.Size(-3)))

	var output ops.Value
	if dropoutP > 0 {
		output = a.weights().Dropout(dropoutP, true).Matmul(a.perHead(a.value)).Cast(query.DType())
	} else {
		output = a.query.Attend(a.key, a.value, a.mask, causal, a.scale)
	}
	if len(batch) == 2 {
		return output
	}
	return output.Reshape(slices.Concat(batch, output.Sizes()[2:])).Contiguous()
}

func (a attention) check() {
	dtype := a.query.DType()
	switch {
	case a.key.DType() != dtype || a.value.DType() != dtype || !dtype.IsFloat():
		diag.Raise(diag.Runtime,
			"Expected query, key, and value to have the same floating dtype, but got %v, %v and %v",
			dtype, a.key.DType(), a.value.DType())
	case min(a.query.Rank(), a.key.Rank(), a.value.Rank()) < 2 ||
		!a.query.Size(-1).Eq(a.key.Size(-1)) || !a.key.Size(-2).Eq(a.value.Size(-2)):
		diag.Raise(diag.Runtime,
			"Expected query [..., L, E], key [..., S, E] and value [..., S, V], but got %s, %s and %s",
			a.query.Shape(), a.key.Shape(), a.value.Shape())
	case a.mask.Defined() && a.causal:
		diag.Raise(diag.Runtime, "Explicit attn_mask should not be set when is_causal=True")
	case a.mask.Defined() && !slices.Contains([]dense.DType{dense.Bool, dense.Float32, dtype}, a.mask.DType()):
		diag.Raise(diag.Runtime,
			"Expected attn_mask dtype to be bool or float or to match query dtype, but got %v and %v",
			a.mask.DType(), dtype)
	}
}

func requireGroups(query, shared ops.Value) {
	if shared.Size(-3).Is(0) || !query.Size(-3).Mod(shared.Size(-3)).Is(0) {
		diag.Raise(diag.Runtime, "Number of heads in key and value must divide the number of heads in query")
	}
}

// inFourDimensions broadcasts to a batch shape, and takes its last dimension for the heads.
func (a attention) inFourDimensions(batch []graph.Int, keepGroups bool) attention {
	batch = slices.Concat(graph.Ns(1, 1)[min(len(batch), 2):], batch)
	outer, heads := batch[:len(batch)-1], batch[len(batch)-1]
	shaped := func(v ops.Value, heads, rows, columns graph.Int) ops.Value {
		if v.Rank() > 2 && !v.Size(-3).Is(1) && !v.Size(-3).Eq(heads) && v != a.mask {
			v = repeatHeads(v, heads)
		}
		return v.Expand(slices.Concat(outer, []graph.Int{heads, rows, columns})).Flatten(0, -4)
	}

	groups := heads
	if keepGroups {
		groups = a.key.Size(-3)
	}
	length, source := a.query.Size(-2), a.key.Size(-2)
	a.query = shaped(a.query, heads, length, a.query.Size(-1))
	a.key, a.value = shaped(a.key, groups, source, a.key.Size(-1)), shaped(a.value, groups, source, a.value.Size(-1))
	if a.mask.Defined() {
		a.mask = shaped(a.mask, heads, length, source)
	}
	return a
}

func repeatHeads(v ops.Value, heads graph.Int) ops.Value {
	if v.Size(-3).Eq(heads) {
		return v
	}
	repeated := v.Unsqueeze(-3)
	return repeated.Expand(ops.WithSize(repeated.Sizes(), v.Rank()-2, heads.Div(v.Size(-3)))).Flatten(-4, -3)
}

func attend(t *ops.Tracer, query, key, value, mask ops.Value, causal bool, scale float64) ops.Value {
	layout := graph.Contiguous(query.DType(), ops.WithSize(query.Sizes(), 3, value.Size(3)))
	if value.Size(3).Eq(query.Size(3)) && query.Layout().Strides[3].Is(1) {
		layout = ops.PreserveFormat.Like(query.Layout(), query.DType())
	}
	if layout.IsEmpty() || key.Size(2).Is(0) {
		return t.Const(layout, 0)
	}
	return t.Attention(layout, graph.AttentionAttr{Scale: scale, Causal: causal}, query, key, value, mask, ops.Value{})
}

// perHead gives each head its own wide copy of shared keys or values.
func (a attention) perHead(v ops.Value) ops.Value { return repeatHeads(v.Widen(), a.query.Size(1)) }

// against gives the product of each row with each of some keys or values.
func (a attention) against(rows, shared ops.Value) ops.Value {
	return rows.Widen().Matmul(a.perHead(shared).Transpose(2, 3))
}

// weights gives the share that each query takes of each value, in the wide dtype.
func (a attention) weights() ops.Value {
	scores := a.against(a.query, a.key).Mul(a.scale)
	if a.causal {
		queries, keys := ops.Arange(scores.Builder(), scores.Size(2)), ops.Arange(scores.Builder(), scores.Size(3))
		scores = keys.Le(queries.Add(a.first).Unsqueeze(1)).Where(scores, math.Inf(-1))
	}
	switch {
	case !a.mask.Defined() || scores.Size(3).Is(0):
		return scores.Softmax(3)
	case a.mask.DType() == dense.Bool:
		scores = a.mask.Where(scores, math.Inf(-1))
	default:
		scores = scores.Add(a.mask.Widen())
	}
	blind := scores.Amax([]int{3}, true).Isneginf()
	return blind.Where(0, blind.Where(0, scores).Softmax(3))
}

func (a attention) weightsTangent(weights, queryT, keyT, maskT ops.Value) ops.Value {
	scoresT := a.against(queryT, a.key).Add(a.against(a.query, keyT)).Mul(a.scale)
	if maskT.Defined() && a.mask.DType() != dense.Bool {
		scoresT = scoresT.Add(maskT)
	}
	return scoresT.SoftmaxBackwardData(weights, 3, weights.DType())
}

func (a attention) tangent(queryT, keyT, valueT, maskT ops.Value) ops.Value {
	weights := a.weights()
	weightsT := a.weightsTangent(weights, queryT, keyT, maskT)
	return weightsT.Matmul(a.perHead(a.value)).Add(weights.Matmul(a.perHead(valueT)))
}
