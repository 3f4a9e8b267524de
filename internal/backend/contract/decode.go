package contract

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/kernel"
)

const (
	// spanKeys is how many keys make a task. They and their values stay in cache for all the heads that share them.
	spanKeys = 64
	// spanStreams is the number of places at which a span's keys are fetched at once, and so are its values.
	spanStreams = 2
)

// decoding is an attention of so few queries that each goes alone, with vectors along the keys.
type decoding struct {
	*attention
	keyLimit    int // past which no query can see
	span, spans int
	scores      place
	// partials has an entry for each query and span, if there are several spans.
	partials tensor
}

// The vectors of an entry of decoding.partials. The weighted sum of the span's values follows.
const (
	partialMaximum = iota
	partialTotal
	partialSums
)

// singleQueries cuts the keys into spans of a fixed length, so that threads can share even one head, and then merges
// the spans' results. What follows the last key that a boolean mask admits in a span is not summed.
func (p *planner) singleQueries(a *attention) {
	d := &decoding{attention: a, keyLimit: a.keys}
	if a.Causal {
		d.keyLimit = min(a.keys, a.queries)
	}
	d.span = min(d.keyLimit, spanKeys)
	d.spans = ceilDiv(d.keyLimit, d.span)
	d.scores = p.private(roundUp(d.span, p.lanes) * p.wide().Size())

	queries := a.query.sizes[:featureDim:featureDim]
	if d.spans > 1 {
		entry := partialSums*p.lanes + roundUp(a.features, p.lanes)
		layout := tensor{sizes: append(queries, d.spans, entry), strides: []int{1, 1, 1, 1, 1}}
		d.partials, _ = p.reserveDense(layout, sequence(0, 5), make([]int, 5))
	}

	group := queries[headDim] / a.key.sizes[headDim]
	counts := []int{queries[0], a.key.sizes[headDim], d.spans}
	p.phase("single queries", counts, 2*p.attentionCycles(a), func(e *emitter, index []value) {
		firstHead := e.MulInt(index[1], group)
		e.onePart(index[2], d.keyLimit, d.span, func(first value, count int) {
			spanOf := func(member, query value) *keySpan {
				h := e.headAt(a, index[0], e.Add(firstHead, member), query)
				return &keySpan{head: h, decoding: d, index: index[2], first: first, count: count}
			}
			if d.spans > 1 && a.key.isDense(featureDim) && a.value.isDense(featureDim) {
				spanOf(e.Int(0), e.Int(0)).fetch()
			}
			e.times(group, func(member value) {
				e.times(a.queries, func(query value) { spanOf(member, query).attend() })
			})
		})
	})

	if d.spans > 1 {
		p.phase("merge spans", queries, p.attentionCycles(a)/d.span, func(e *emitter, index []value) {
			h := e.headAt(a, index[0], index[headDim], index[tokenDim])
			h.mergeSpans(d)
		})
	}
}

// keySpan is one query's work on count keys.
type keySpan struct {
	head
	decoding     *decoding
	index, first value
	count        int
}

// token is the address of one of the span's keys or values.
func (s *keySpan) token(t *tensor, start address, index value) address {
	return s.advance(start, s.Add(s.first, index), t.strides[tokenDim])
}

// eachBlock covers the span a vector of keys at a time. It gives their mask, if any, and whether that admits one.
func (s *keySpan) eachBlock(body func(key value, count int, mask, wanted value)) {
	s.inParts(s.count, s.lanes, func(key value, count int) {
		var mask value
		wanted := s.Int(1)
		if s.isMasked() {
			mask = s.readMask(0, position{base: s.Add(s.first, key)}, featureDim, count)
			if s.mask.dtype == dense.Bool && s.skips() {
				wanted = s.Any(mask)
			}
		}
		body(key, count, mask, wanted)
	})
}

// fetch brings into cache the keys and values that the query will read, as several streams. It loads a byte of each
// line, which proves faster than prefetching.
func (s *keySpan) fetch() {
	end, seen := s.NewVar(s.Int(0)), s.NewVar(s.Int(0))
	s.eachBlock(func(key value, count int, _, wanted value) {
		s.Set(end, s.Select(wanted, s.AddInt(key, count), s.Get(end)))
	})

	stretch, size := s.Div(s.Get(end), s.Int(spanStreams)), s.key.dtype.Size()
	s.For(s.Int(0), stretch, 1, func(step value) {
		for line := 0; line < min(s.key.sizes[featureDim], s.features)*size; line += cacheLine {
			for stream := range spanStreams {
				index := s.Add(step, s.MulInt(stretch, stream))
				for _, at := range []address{s.token(&s.key, s.keyAt, index), s.token(&s.value, s.valueAt, index)} {
					s.Set(seen, s.Or(s.Get(seen), s.LoadInt(dense.Uint8, at.Plus(line))))
				}
			}
		}
	})
	s.StoreInt(dense.Uint8, s.at(s.decoding.scores), s.Get(seen)) // or the loads would be dead code
}

func (s *keySpan) attend() {
	size, scores := s.wide().Size(), s.at(s.decoding.scores)
	maximum, keys := s.scoreKeys(scores)

	offset, sum := s.offsetFor(maximum), s.NewVar(s.zero())
	s.For(s.Int(0), keys, s.lanes, func(key value) {
		at := s.advance(scores, key, size)
		weight := s.ExpNonPositive(s.Sub(s.Load(s.wide(), at, kernel.All), offset))
		s.Store(s.wide(), at, weight, kernel.All)
		s.Set(sum, s.Add(s.Get(sum), weight))
	})
	total := s.Reduce(s.Get(sum), s.Add)

	mix := func(finish func(feature position, x value, count int)) {
		s.eachFeatureRun(func(feature value, count int) {
			values := s.advance(s.token(&s.value, s.valueAt, s.Int(0)), feature, s.value.strides[featureDim])
			s.mix(1, count, keys, cursor{scores, size}, values).drain(func(_, v int, x value) {
				finish(position{feature, v * s.lanes}, x, count-v*s.lanes)
			})
		})
	}
	if s.decoding.spans == 1 {
		scale := s.normalizer(total)
		mix(func(feature position, x value, count int) {
			s.deliverRow(s.firstQuery, feature, s.Mul(x, scale), count)
		})
		return
	}

	s.Store(s.wide(), s.partial(s.decoding, s.index, partialMaximum), maximum, kernel.All)
	s.Store(s.wide(), s.partial(s.decoding, s.index, partialTotal), total, kernel.All)
	s.If(keys, func() {
		mix(func(feature position, x value, _ int) {
			to := s.advance(s.partial(s.decoding, s.index, partialSums), feature.base, size)
			s.Store(s.wide(), to.Plus(feature.shift*size), x, kernel.All)
		})
	})
}

// scoreKeys stores the query's scores, and returns their maximum and the number of the span's keys that matter.
func (s *keySpan) scoreKeys(scores address) (maximum, keys value) {
	greatest, end, visible := s.NewVar(s.minusInfinity()), s.NewVar(s.Int(0)), s.Sub(s.visibleKeys(1), s.first)
	s.eachBlock(func(key value, count int, mask, wanted value) {
		at := s.advance(scores, key, s.wide().Size())
		s.IfElse(wanted, func() {
			x := s.score(s.keyProducts(key, count), mask)
			if s.Causal || count < s.lanes {
				x = s.Select(s.Active(s.Min(s.Sub(visible, key), s.Int(count))), x, s.minusInfinity())
			}
			s.Store(s.wide(), at, x, kernel.All)
			s.Set(greatest, s.RawMax(x, s.Get(greatest)))
			s.Set(end, s.AddInt(key, count))
		}, func() {
			s.Store(s.wide(), at, s.minusInfinity(), kernel.All)
		})
	})
	return s.Reduce(s.Get(greatest), s.RawMax), s.Min(s.Get(end), visible)
}

// keyProducts multiplies the query by count keys.
func (s *keySpan) keyProducts(key value, count int) value {
	d := dotProducts{
		left: s.query.source, right: s.key.source,
		depth: axis{s.query.sizes[featureDim], s.query.strides[featureDim], s.key.strides[featureDim]},
		count: count, stride: s.key.strides[tokenDim],
	}
	return s.dot(d, s.queryAt, s.token(&s.key, s.keyAt, key))
}

// eachFeatureRun covers the features, as many at a time as can be summed in registers.
func (h *head) eachFeatureRun(body func(feature value, count int)) {
	h.inParts(h.features, h.registers/2*h.lanes, body)
}

// partial is the address of a vector in the query's entry for a span.
func (h *head) partial(d *decoding, span value, vector int) address {
	return h.locate(d.partials, h.batch, h.number, h.firstQuery, span).Plus(vector * h.lanes * h.wide().Size())
}

// mergeSpans weighs the spans' sums by how near their maxima come to the greatest.
func (h *head) mergeSpans(d *decoding) {
	load := func(at address) value { return h.Load(h.wide(), at, kernel.All) }
	greatest := h.NewVar(h.minusInfinity())
	h.times(d.spans, func(span value) {
		h.Set(greatest, h.RawMax(load(h.partial(d, span, partialMaximum)), h.Get(greatest)))
	})
	offset := h.offsetFor(h.Get(greatest))

	h.eachFeatureRun(func(feature value, count int) {
		sums, total := h.newTile(1, ceilDiv(count, h.lanes)), h.NewVar(h.zero())
		h.times(d.spans, func(span value) {
			weight := load(h.partial(d, span, partialTotal))
			h.If(h.Any(h.NotEqual(weight, h.zero())), func() {
				factor := h.ExpNonPositive(h.Sub(load(h.partial(d, span, partialMaximum)), offset))
				h.Set(total, h.FMA(factor, weight, h.Get(total)))
				for v := range sums.vectors {
					sums.add(0, v, factor, load(h.advance(h.partial(d, span, partialSums+v), feature, h.wide().Size())))
				}
			})
		})

		scale := h.normalizer(h.Get(total))
		sums.drain(func(_, v int, x value) {
			h.deliverRow(h.firstQuery, position{feature, v * h.lanes}, h.Mul(x, scale), count-v*h.lanes)
		})
	})
}
