package contract

import "github.com/magneto/magneto/internal/kernel"

const (
	// enoughChunks is how many pieces attention's gradients are cut into, where there are fewer heads. It does not
	// depend on the threads, since it decides the order of the sums.
	enoughChunks = 16
	// fewestBlocks of queries repay the clearing and adding of their own sums.
	fewestBlocks = 8
)

// gradients is the backward pass of an Attention. A chunk is a share of the blocks of queries that attend to one head
// of keys. For each block it computes the weights again, against all keys at once. The block's own gradient is then
// complete, and those of the keys and values gather in the chunk's sums.
type gradients struct {
	*attention
	blockScratch
	upstream tensor // the gradient of the forward result

	chunks  []int // batches, heads of keys, and shares
	blocks  []int // heads that share the keys, and blocks in each
	perLine int   // features, in whole vectors

	upstreamLines place // transposed, like the queries
	slopes        place // a line for each key: the gradient of the weights, and then of the scores
	queryRows     place
	upstreamRows  place
	sums          tensor // [chunk][keys or values][key][feature]
}

func (g *gradients) shares() int { return g.chunks[2] }

func (p *planner) attentionGradients(a *attention, upstream tensor) {
	a.key, a.value = p.denseTokens("dense keys", a, a.key), p.denseTokens("dense values", a, a.value)
	g := &gradients{attention: a, upstream: upstream, perLine: roundUp(a.features, p.lanes)}
	g.width, g.keyRows = p.queryVectors()*p.lanes, evenPart(a.keys, p.tileRows(p.queryVectors()))

	heads := a.key.sizes[:tokenDim]
	g.blocks = []int{a.query.sizes[headDim] / heads[headDim], ceilDiv(a.queries, g.width)}
	shares := max(min(ceilDiv(enoughChunks, volume(heads)), volume(g.blocks)/fewestBlocks), 1)
	g.chunks = []int{heads[0], heads[headDim], shares}
	p.reserveGradients(g)

	chunks := volume(g.chunks)
	p.pipeline(chunks, func() {
		p.phase("clear", nil, 0, func(e *emitter, _ []value) {
			e.clear(p.wide(), e.locate(g.sums, e.Arg(argChunk)), volume(g.sums.sizes[1:]))
		})
		cycles := 5 * p.attentionCycles(a) / 2 / chunks
		p.phase("blocks", []int{ceilDiv(volume(g.blocks), shares)}, cycles, func(e *emitter, index []value) {
			g.emitBlock(e, index[0])
		})
		if shares == 1 {
			p.deliverSums(g, 1)
		}
	})
	if shares > 1 {
		p.deliverSums(g, volume(heads))
	}
}

// denseTokens copies keys or values that tiles would read slowly.
func (p *planner) denseTokens(name string, a *attention, t tensor) tensor {
	if t.dtype == p.wide() && t.isDense(featureDim) && (a.queries < manyQueries || !isScattered(t)) {
		return t
	}
	return p.stage(name, t, sequence(0, featureDim+1), nil)
}

func (p *planner) reserveGradients(g *gradients) {
	size, lines := p.wide().Size(), g.keys+tallestTile+p.strands()
	g.line, g.mixedLine = g.width*size, g.perLine*size
	g.transposed, g.upstreamLines = p.private(g.features*g.line), p.private(g.features*g.line)
	g.queryRows, g.upstreamRows = p.private(g.width*g.mixedLine), p.private(g.width*g.mixedLine)
	g.scores, g.slopes, g.factors = p.private(lines*g.line), p.private(lines*g.line), p.private(g.line)

	half := (g.keys + tallestTile) * g.mixedLine
	g.sums = tensor{
		source:  source{dtype: p.wide()},
		sizes:   []int{volume(g.chunks), 2, g.keys + tallestTile, g.perLine},
		strides: []int{2 * half, half, g.mixedLine, size},
	}
	if g.shares() > 1 {
		g.sums.place = p.shared(volume(g.chunks) * 2 * half)
	} else {
		g.sums.place, g.sums.strides[0] = p.private(2*half), 0
	}
}

// deliverSums adds up the shares of that many heads. A single head is the present chunk's.
func (p *planner) deliverSums(g *gradients, heads int) {
	counts := []int{heads, 2, g.keys}
	cycles := volume(counts) * g.shares() * g.mixedLine / cacheBytesPerCycle
	p.phase("sums", counts, cycles, func(e *emitter, index []value) {
		number, half, key := index[0], index[1], index[2]
		if g.shares() == 1 {
			number = e.Arg(argChunk)
		}
		from := e.locate(g.sums, e.MulInt(number, g.shares()), half, key)
		row := e.AddInt(e.Add(e.MulInt(half, g.keys), key), g.blocks[0]*g.queries)
		e.inParts(g.features, e.lanes, func(feature value, count int) {
			var total value
			for share := range g.shares() {
				at := e.advance(from, feature, p.wide().Size()).Plus(share * g.sums.strides[0])
				if x := e.Load(p.wide(), at, kernel.All); share == 0 {
					total = x
				} else {
					total = e.Add(total, x)
				}
			}
			at := append(e.unravel(number, g.chunks[:2]), row, feature)
			e.deliver(target{at, make([]int, len(at))}, featureDim, total, count)
		})
	})
}

// emitBlock does the index-th block of the present chunk. Shares take blocks in turn, which evens out a causal mask.
func (g *gradients) emitBlock(e *emitter, index value) {
	chunk := e.unravel(e.Arg(argChunk), g.chunks)
	number := e.Add(e.MulInt(index, g.shares()), chunk[2])
	e.If(e.Less(number, e.Int(volume(g.blocks))), func() {
		block := e.unravel(number, g.blocks)
		e.onePart(block[1], g.queries, g.width, func(first value, count int) {
			h := e.headAt(g.attention, chunk[0], e.Add(e.MulInt(chunk[1], g.blocks[0]), block[0]), first)
			q := &queryBlock{head: h, blockScratch: g.blockScratch, count: count, vectors: ceilDiv(count, e.lanes)}

			visible := q.wantedKeys()
			g.loadBlock(q)
			g.weigh(q, visible)
			g.differentiate(q, visible)
			g.deliverQueries(q, visible, chunk[1], e.Add(e.MulInt(block[0], g.queries), first))
			g.gather(q, visible, 0, g.slopes, g.queryRows)
			g.gather(q, visible, 1, g.scores, g.upstreamRows)
		})
	})
}

// loadBlock copies the block's queries and upstream gradients, both as they are and transposed.
func (g *gradients) loadBlock(q *queryBlock) {
	load := func(t tensor, rows, lines place) {
		from := q.locate(t, q.batch, q.number, q.firstQuery)
		q.toLines(t, from, lines)
		q.transfer(transfer{
			to: q.wide(), from: t.dtype, count: g.features, stride: t.strides[featureDim], padded: true,
			outer: []axis{{q.count, g.mixedLine, t.strides[tokenDim]}},
		}, q.at(rows), from)
	}
	load(g.query, g.queryRows, g.transposed)
	load(g.upstream, g.upstreamRows, g.upstreamLines)
}

// weigh leaves the weights, not yet normalised, in the scores, and their gradients in the slopes.
func (g *gradients) weigh(q *queryBlock, visible value) {
	q.startSoftmax()
	before := collect(q.vectors, func(int) value { return q.minusInfinity() })
	q.eachKeyTile(q.Int(0), visible, func(key value) { q.scoreTile(q.Int(0), key) })
	q.exponentiate(before, visible)

	q.eachKeyTile(q.Int(0), visible, func(key value) {
		lines := q.advance(q.at(g.slopes), key, g.line)
		q.products(g.value, q.valueAt, key, g.upstreamLines).drain(func(row, v int, x value) {
			q.Store(q.wide(), q.vectorAt(lines.Plus(row*g.line), v), x, kernel.All)
		})
	})
}

// differentiate normalises the weights, and takes the slopes back through the softmax and the scale.
func (g *gradients) differentiate(q *queryBlock, visible value) {
	eachLine := func(start, end value, body func(v int, weight, slope address)) {
		q.For(start, end, 1, func(key value) {
			weights, slopes := q.advance(q.at(g.scores), key, g.line), q.advance(q.at(g.slopes), key, g.line)
			for v := range q.vectors {
				body(v, q.vectorAt(weights, v), q.vectorAt(slopes, v))
			}
		})
	}
	load := func(at address) value { return q.Load(q.wide(), at, kernel.All) }
	store := func(at address, x value) { q.Store(q.wide(), at, x, kernel.All) }

	sums := q.newTile(1, q.vectors)
	eachLine(q.Int(0), visible, func(v int, weight, slope address) { sums.add(0, v, load(weight), load(slope)) })
	factors := collect(q.vectors, func(v int) value { return q.normalizer(q.Get(q.totals[v])) })
	means := collect(q.vectors, func(v int) value { return q.Mul(sums.sum(0, v), factors[v]) })

	eachLine(q.Int(0), visible, func(v int, weight, slope address) {
		share := q.Mul(load(weight), factors[v])
		store(weight, share)
		store(slope, q.Mul(q.Mul(share, q.Sub(load(slope), means[v])), q.Like(share, g.Scale)))
	})
	// The last tile of keys reaches past those that are visible.
	eachLine(visible, q.AddInt(visible, tallestTile), func(_ int, weight, slope address) {
		store(weight, q.zero())
		store(slope, q.zero())
	})
}

func (g *gradients) deliverQueries(q *queryBlock, visible, group, firstRow value) {
	size, mixesKeys, a := q.wide().Size(), q.head, *g.attention
	a.value, mixesKeys.attention = a.key, &a

	q.eachResultTile(func(query value, height int, feature value, count int) {
		slopes := cursor{q.advance(q.at(g.slopes), query, size), g.line}
		sums := mixesKeys.mix(height, count, visible, slopes, q.advance(q.keyAt, feature, size))
		sums.drain(func(row, v int, x value) {
			t := target{[]value{q.batch, group, q.Add(firstRow, query), feature}, []int{0, 0, row, v * q.lanes}}
			q.deliver(t, featureDim, x, count-v*q.lanes)
		})
	})
}

// gather adds to one half of the chunk's sums, for each key, the block's rows times that key's line.
func (g *gradients) gather(q *queryBlock, visible value, half int, lines, rows place) {
	size, height := q.wide().Size(), q.tileRows(q.tileVectors())
	q.For(q.Int(0), visible, height, func(key value) {
		to := q.locate(g.sums, q.Arg(argChunk), q.Int(half), key)
		q.inParts(g.perLine, q.tileVectors()*q.lanes, func(feature value, count int) {
			sums := q.newTile(height, count/q.lanes)
			cursors := []cursor{
				{q.advance(q.at(lines), key, g.line), size}, {q.advance(q.at(rows), feature, size), g.mixedLine},
			}
			q.sweep(q.Int(q.count), unroll, cursors, func(_ int, at []address) {
				sums.addOuter(
					func(row int) value { return q.LoadSplat(q.wide(), at[0].Plus(row*g.line)) },
					func(v int) value { return q.Load(q.wide(), q.vectorAt(at[1], v), kernel.All) })
			})
			sums.drain(func(row, v int, x value) {
				at := q.vectorAt(q.advance(to, feature, size).Plus(row*g.mixedLine), v)
				q.Store(q.wide(), at, q.Add(q.Load(q.wide(), at, kernel.All), x), kernel.All)
			})
		})
	})
}
