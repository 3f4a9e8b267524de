package contract

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/kernel"
)

const (
	// stretchKeys is about how many keys are scored between two updates of the softmax.
	stretchKeys = 144
	// manyQueries read the values often enough to repay a copy.
	manyQueries = 256
)

// queryBlock attends from a few vectors' worth of queries, with one query in each lane. So the softmax needs no
// reduction across lanes, and keys and values are read in place. The keys come a stretch at a time, and the sums so
// far are rescaled whenever a stretch raises the maximum.
type queryBlock struct {
	head
	blockScratch
	count, vectors  int
	maximum, totals []*kernel.Var
}

// blockScratch is a worker's memory.
type blockScratch struct {
	width     int // queries in a full block
	keyRows   int // keys in a tile
	stretch   int // keys in a stretch: whole tiles
	line      int // bytes of one number for each query
	mixedLine int // bytes of one query's result

	transposed place // the queries, a line for each feature
	scores     place // a line for each key of the stretch; a few before and after may be written too
	factors    place // one line
	mixed      place
}

func (p *planner) queryBlocks(a *attention) {
	a.key = p.widened("widen keys", a.key)
	outgrowCache := a.keys*a.key.sizes[featureDim]*a.key.dtype.Size() > secondLevelBytes()/4
	if outgrowCache && a.queries >= manyQueries && isScattered(a.key) {
		a.key = p.stage("dense keys", a.key, sequence(0, featureDim+1), nil)
	}
	if !a.value.isDense(featureDim) || a.queries >= manyQueries && isScattered(a.value) {
		a.value = p.stage("dense values", a.value, sequence(0, featureDim+1), nil)
	}

	size := p.wide().Size()
	s := blockScratch{width: p.queryVectors() * p.lanes, keyRows: evenPart(a.keys, p.tileRows(p.queryVectors()))}
	s.stretch = roundUp(stretchKeys, s.keyRows)
	s.line, s.mixedLine = s.width*size, roundUp(a.features, p.lanes)*size
	s.transposed = p.private(a.query.sizes[featureDim] * s.line)
	s.scores = p.private((s.stretch + 2*s.keyRows + p.strands()) * s.line)
	s.scores.offset += s.keyRows * s.line
	s.factors, s.mixed = p.private(s.line), p.private(s.width*s.mixedLine)

	counts := []int{a.query.sizes[0], a.query.sizes[headDim], ceilDiv(a.queries, s.width)}
	p.phase("query blocks", counts, p.attentionCycles(a), func(e *emitter, index []value) {
		e.onePart(index[tokenDim], a.queries, s.width, func(first value, count int) {
			q := &queryBlock{head: e.headAt(a, index[0], index[headDim], first), blockScratch: s, count: count}
			q.vectors = ceilDiv(count, e.lanes)
			q.emit()
		})
	})
}

// isScattered reports whether a head's tokens lie between those of others, where they compete for few cache sets.
func isScattered(t tensor) bool { return t.strides[tokenDim] > t.sizes[featureDim]*t.dtype.Size() }

// vectorAt is the address of a vector in a line.
func (q *queryBlock) vectorAt(line address, vector int) address {
	return line.Plus(vector * q.lanes * q.wide().Size())
}

func (q *queryBlock) emit() {
	q.toLines(q.query, q.queryAt, q.transposed)
	q.clear(q.wide(), q.at(q.mixed), q.count*q.mixedLine/q.wide().Size())
	q.startSoftmax()

	visible, stretch := q.wantedKeys(), q.stretch
	q.For(q.Int(0), visible, stretch, func(start value) {
		end := q.Min(q.AddInt(start, stretch), visible)
		before := collect(q.vectors, func(v int) value { return q.Get(q.maximum[v]) })
		q.eachKeyTile(start, end, func(key value) { q.scoreTile(start, key) })
		q.exponentiate(before, q.Sub(end, start))
		q.mixStretch(start, q.Sub(end, start))
	})
	q.deliverBlock()
}

// wantedKeys is how many keys there are up to the last vector of them that a query of the block may attend to.
// So a mask that spells out causality or padding saves as much as the flag or a shorter input would.
func (q *queryBlock) wantedKeys() value {
	if !q.skips() {
		return q.visibleKeys(q.count)
	}
	rows, end := q.count, q.NewVar(q.Int(0))
	if q.mask.strides[tokenDim] == 0 {
		rows = 1
	}
	q.inParts(q.keys, q.lanes, func(key value, count int) {
		admitted := q.admits(0, key, count)
		for row := 1; row < rows; row++ {
			admitted = q.Or(admitted, q.admits(row, key, count))
		}
		q.Set(end, q.Select(q.Any(admitted), q.AddInt(key, count), q.Get(end)))
	})
	return q.Min(q.Get(end), q.visibleKeys(q.count))
}

// admits gives the keys that the mask does not hide from one query. Lanes past count may be either.
func (q *queryBlock) admits(query int, key value, count int) value {
	mask := q.readMask(query, position{base: key}, featureDim, count)
	if q.mask.dtype == dense.Bool {
		return mask
	}
	return q.NotEqual(q.Convert(mask, q.element), q.minusInfinity())
}

// toLines copies the block's rows of t into a line for each feature.
func (q *queryBlock) toLines(t tensor, from address, lines place) {
	q.transfer(transfer{
		to: q.wide(), from: t.dtype, count: q.count, stride: t.strides[tokenDim], padded: true,
		outer: []axis{{t.sizes[featureDim], q.line, t.strides[featureDim]}},
	}, q.at(lines), from)
}

func (q *queryBlock) startSoftmax() {
	q.maximum = collect(q.vectors, func(int) *kernel.Var { return q.NewVar(q.minusInfinity()) })
	q.totals = collect(q.vectors, func(int) *kernel.Var { return q.NewVar(q.zero()) })
}

// eachKeyTile gives the first key of each tile. The last tile overlaps the one before.
func (q *queryBlock) eachKeyTile(start, end value, body func(key value)) {
	q.For(start, end, q.keyRows, func(key value) { body(q.Min(key, q.Int(q.keys-q.keyRows))) })
}

// products multiplies a tile of a head's tokens by the block's lines.
func (q *queryBlock) products(t tensor, head address, first value, lines place) *tile {
	sums := q.newTile(q.keyRows, q.vectors)
	cursors := []cursor{{q.advance(head, first, t.strides[tokenDim]), t.strides[featureDim]}, {q.at(lines), q.line}}
	q.sweep(q.Int(t.sizes[featureDim]), unroll, cursors, func(_ int, at []address) {
		sums.addOuter(
			func(row int) value { return q.readSplat(t.dtype, at[0].Plus(row*t.strides[tokenDim])) },
			func(v int) value { return q.Load(q.wide(), q.vectorAt(at[1], v), kernel.All) })
	})
	return sums
}

func (q *queryBlock) scoreTile(start, key value) {
	sums := q.products(q.key, q.keyAt, key, q.transposed)
	lines := q.advance(q.at(q.scores), q.Sub(key, start), q.line)
	for row := range sums.rows {
		for v := range sums.vectors {
			var mask value
			if q.isMasked() {
				mask = q.readMask(v*q.lanes, position{key, row}, tokenDim, q.count-v*q.lanes)
			}
			x := q.score(sums.sum(row, v), mask)
			if q.Causal {
				lead := q.Sub(q.Splat(kernel.I32, q.Sub(key, q.firstQuery)), q.Iota(kernel.I32))
				x = q.Select(q.Greater(lead, q.ConstInt(kernel.I32, int64(v*q.lanes-row))), q.minusInfinity(), x)
			}
			q.Store(q.wide(), q.vectorAt(lines.Plus(row*q.line), v), x, kernel.All)
			q.Set(q.maximum[v], q.RawMax(x, q.Get(q.maximum[v])))
		}
	}
}

// exponentiate turns the scores of a stretch into weights, and stores the factors by which earlier sums shrink.
func (q *queryBlock) exponentiate(before []value, keys value) {
	offsets := collect(q.vectors, func(v int) value { return q.offsetFor(q.Get(q.maximum[v])) })
	sums := collect(q.vectors, func(int) *kernel.Var { return q.NewVar(q.zero()) })

	// Lines go a few at a time. Those past the end are made to weigh nothing.
	lines := max(q.strands()/q.vectors, 1)
	for i := range (lines - 1) * q.vectors {
		past := q.advance(q.at(q.scores), keys, q.line).Plus(i / q.vectors * q.line)
		q.Store(q.wide(), q.vectorAt(past, i%q.vectors), q.minusInfinity(), kernel.All)
	}
	q.For(q.Int(0), keys, lines, func(key value) {
		q.Interleave(lines*q.vectors, func(i int) {
			v := i % q.vectors
			at := q.vectorAt(q.advance(q.at(q.scores), key, q.line).Plus(i/q.vectors*q.line), v)
			weight := q.ExpNonPositive(q.Sub(q.Load(q.wide(), at, kernel.All), offsets[v]))
			q.Store(q.wide(), at, weight, kernel.All)
			q.Set(sums[v], q.Add(q.Get(sums[v]), weight))
		})
	})

	for v, offset := range offsets {
		factor := q.ExpNonPositive(q.Sub(before[v], offset))
		q.Store(q.wide(), q.vectorAt(q.at(q.factors), v), factor, kernel.All)
		q.Set(q.totals[v], q.FMA(q.Get(q.totals[v]), factor, q.Get(sums[v])))
	}
}

// eachResultTile covers the block's queries and the features.
func (q *queryBlock) eachResultTile(body func(query value, height int, feature value, count int)) {
	q.inParts(q.features, q.tileVectors()*q.lanes, func(feature value, count int) {
		split := splitRows(q.count, q.tileRows(ceilDiv(count, q.lanes)))
		q.times(split.tiles, func(index value) {
			q.rowTile(split, index, func(query value, height int) { body(query, height, feature, count) })
		})
	})
}

func (q *queryBlock) mixStretch(start, keys value) {
	size, values := q.wide().Size(), q.advance(q.valueAt, start, q.value.strides[tokenDim])

	q.eachResultTile(func(query value, height int, feature value, count int) {
		weights := cursor{q.advance(q.at(q.scores), query, size), q.line}
		sums := q.mix(height, count, keys, weights, q.advance(values, feature, q.value.strides[featureDim]))
		mixed := q.advance(q.advance(q.at(q.mixed), query, q.mixedLine), feature, size)
		sums.drain(func(row, v int, x value) {
			factor := q.LoadSplat(q.wide(), q.advance(q.at(q.factors), query, size).Plus(row*size))
			at := q.vectorAt(mixed.Plus(row*q.mixedLine), v)
			q.Store(q.wide(), at, q.FMA(q.Load(q.wide(), at, kernel.All), factor, x), kernel.All)
		})
	})
}

func (q *queryBlock) deliverBlock() {
	for v, total := range q.totals {
		q.Store(q.wide(), q.vectorAt(q.at(q.factors), v), q.normalizer(q.Get(total)), kernel.All)
	}

	size := q.wide().Size()
	q.times(q.count, func(row value) {
		factor := q.LoadSplat(q.wide(), q.advance(q.at(q.factors), row, size))
		mixed := q.advance(q.at(q.mixed), row, q.mixedLine)
		q.inParts(q.features, q.lanes, func(feature value, count int) {
			x := q.Mul(q.Load(q.wide(), q.advance(mixed, feature, size), kernel.All), factor)
			q.deliverRow(q.Add(q.firstQuery, row), position{base: feature}, x, count)
		})
	})
}
