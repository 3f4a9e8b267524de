package contract

import (
	"math"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
)

// The dimensions of attention's operands and result, after the batch.
const (
	headDim = 1 + iota
	tokenDim
	featureDim
)

// attention is an Attention being planned.
type attention struct {
	graph.AttentionAttr
	query, key, value, mask tensor
	queries, keys, features int
}

func (a *attention) isMasked() bool { return a.mask.sizes != nil }

// skips reports whether the keys that the mask hides weigh nothing.
func (a *attention) skips() bool { return a.isMasked() && math.IsInf(a.Hidden, -1) }

func (p *planner) attention(attr graph.AttentionAttr) {
	if !attr.Spelled {
		attr.Hidden = math.Inf(-1)
	}
	a := &attention{AttentionAttr: attr, query: p.operand(0), key: p.operand(1), value: p.operand(2)}
	last := len(p.Operands) - 1
	if last == 4 || last == 3 && !attr.Backward {
		a.mask = p.operand(3)
	}
	a.queries, a.keys, a.features = a.query.sizes[tokenDim], a.key.sizes[tokenDim], a.value.sizes[featureDim]

	switch {
	case attr.Backward:
		p.attentionGradients(a, p.operand(last))
	case a.queries < p.fullEnough()/2:
		p.singleQueries(a)
	default:
		p.queryBlocks(a)
	}
}

func (p *planner) attentionCycles(a *attention) int {
	const softmax = 32 // multiply-adds that cost as much as one score's exponential
	return p.fmaCycles(volume(a.query.sizes[:featureDim]) * a.keys * (a.query.sizes[featureDim] + a.features + softmax))
}

// head is the part of an attention that one task reads.
type head struct {
	*emitter
	*attention
	batch, number, firstQuery       value
	queryAt, keyAt, valueAt, maskAt address
}

func (e *emitter) headAt(a *attention, batch, number, firstQuery value) head {
	heads := a.query.sizes[headDim]
	shared := e.divide(number, heads/a.key.sizes[headDim], heads)
	h := head{
		emitter: e, attention: a, batch: batch, number: number, firstQuery: firstQuery,
		queryAt: e.locate(a.query, batch, number, firstQuery),
		keyAt:   e.locate(a.key, batch, shared),
		valueAt: e.locate(a.value, batch, shared),
	}
	if a.isMasked() {
		h.maskAt = e.locate(a.mask, batch, number, firstQuery)
	}
	return h
}

// visibleKeys is how many keys the task's count queries can see between them.
func (h *head) visibleKeys(count int) value {
	if h.Causal {
		return h.Min(h.AddInt(h.firstQuery, count), h.Int(h.keys))
	}
	return h.Int(h.keys)
}

func (h *head) minusInfinity() value { return h.Const(h.element, math.Inf(-1)) }

// readMask reads the mask from a key on, along the queries or along the keys.
func (h *head) readMask(query int, key position, along, count int) value {
	at := h.advance(h.maskAt, key.base, h.mask.strides[featureDim])
	at = at.Plus(key.shift*h.mask.strides[featureDim] + query*h.mask.strides[tokenDim])
	if stride := h.mask.strides[along]; stride != 0 {
		return h.LoadStrided(h.mask.dtype, at, h.Int(stride), h.Int(count))
	}
	return h.LoadSplat(h.mask.dtype, at)
}

// score scales products of queries and keys, and applies what readMask gave, if anything.
func (h *head) score(products, mask value) value {
	scores := h.Mul(products, h.Like(products, h.Scale))
	switch {
	case !mask.Valid():
		return scores
	case h.mask.dtype == dense.Bool:
		return h.Select(mask, scores, h.Like(scores, h.Hidden))
	default:
		return h.Add(scores, h.Convert(mask, h.element))
	}
}

// offsetFor is what to subtract from scores with that maximum. It is finite for a row that is wholly masked.
func (h *head) offsetFor(maximum value) value {
	return h.Select(h.Equal(maximum, h.minusInfinity()), h.zero(), maximum)
}

// normalizer is what to multiply by to divide by total. It makes zeros or NaN of a row that is wholly masked.
func (h *head) normalizer(total value) value {
	reciprocal := h.Div(h.Like(total, 1), total)
	if h.Spelled {
		return reciprocal
	}
	return h.Select(h.Equal(total, h.zero()), total, reciprocal)
}

// mix sums keys rows of value, from at, into a tile of count features. The weights of one key are adjacent, and
// those of the next follow after stride bytes.
func (h *head) mix(rows, count int, keys value, weights cursor, at address) *tile {
	sums := h.newTile(rows, ceilDiv(count, h.lanes))
	stride := h.value.strides[featureDim]
	h.sweep(keys, unroll, []cursor{weights, {at, h.value.strides[tokenDim]}}, func(_ int, at []address) {
		sums.addOuter(
			func(row int) value { return h.LoadSplat(h.wide(), at[0].Plus(row*h.wide().Size())) },
			func(v int) value {
				return h.read(h.value.dtype, at[1].Plus(v*h.lanes*stride), stride, h.Int(count-v*h.lanes))
			})
	})
	return sums
}

func (h *head) deliverRow(query value, feature position, x value, count int) {
	t := h.newTarget()
	t.at[0], t.at[headDim], t.at[tokenDim] = h.batch, h.number, query
	t.set(featureDim, feature)
	h.deliver(t, featureDim, x, count)
}
