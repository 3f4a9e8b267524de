package contract

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/kernel"
)

const (
	// longestDepth is the most that a tile sums in one go. A longer depth is cut into slabs, whose sums meet in scratch
	// memory: that keeps a panel in cache and the rounding error small.
	longestDepth = 4608
	slabDepth    = 1024
	// slabTiles is how many row tiles share each slab of right.
	slabTiles = 16
	// bandBytes is how much of left should stay in the last-level cache while all of right passes by.
	bandBytes = 2 << 20
)

// tiling is a product cut up for the caches and the registers. From the outside in:
//
//	batch, band of rows, block of columns, row tiles of one task, slab of depth, row tile, tile's columns, depth
//
// Left is read in place, one element to all lanes. A block of right stays in the second-level cache.
type tiling struct {
	product
	split     rowSplit
	width     int // columns in a panel
	tileWidth int // columns in a tile: whole panels
	block     int // columns in a block: whole tiles
	bandTasks int
	taskTiles int
	slab      int // steps of depth[0] in a slab

	held dense.DType // of right, as tiles read it

	packs    bool  // whether each worker packs blocks as it comes to them
	panels   place // where
	partials place // the sums of earlier slabs
	streams  bool  // whether the next block lies right after this one and should be prefetched
}

func (p *planner) tiles(m product) {
	m.depth = merged(m.depth)
	t := &tiling{product: m, width: m.panel}
	if m.panel == 0 {
		t.width = p.panelWidth(m.columns.size)
	}
	if m.panel == 0 && p.isStable(m.right) {
		t.product = p.prepack(m, t.width)
	}
	if t.length() <= longestDepth { // slabs end at the same places, packed or not
		t.depth = merged(t.depth)
	}
	p.chooseTile(t)
	p.chooseBlocks(t)

	tasks := ceilDiv(t.split.tiles, t.taskTiles)
	counts := append(sizesOf(t.batch), ceilDiv(tasks, t.bandTasks), ceilDiv(t.columns.size, t.block), t.bandTasks)
	p.phase("tiles", counts, p.productCycles(&m), func(e *emitter, index []value) {
		(&tileTask{emitter: e, tiling: t}).emit(index)
	})
}

// chooseTile gives a tile with few rows more panels, so that it still has enough independent sums.
func (p *planner) chooseTile(t *tiling) {
	const enoughSums = 8
	vectors := t.width / p.lanes
	rows := p.tileRows(vectors)
	if len(t.rows) > 1 {
		rows = min(rows, p.pointedRows())
	}
	t.split = splitRows(t.height(), rows)

	panels := 1
	for sums := t.split.height * vectors; sums*panels < enoughSums && 2*panels*sums+t.split.height < p.registers; {
		panels *= 2
	}
	t.tileWidth = panels * t.width
}

func (p *planner) chooseBlocks(t *tiling) {
	cache, size := secondLevelBytes(), t.right.dtype.Size()

	// Dense columns can be read where they are, if they are read once, fit the first-level cache in any case, or are
	// no wider than a panel.
	last := t.depth[len(t.depth)-1]
	compact := t.length()*last.right <= cache/16 || last.right <= t.width*size
	inPlace := t.columns.right == size && (t.split.tiles == 1 || compact)
	t.packs, t.held = t.panel == 0 && !inPlace, t.right.dtype
	if t.packs && p.isNarrow(t.right) {
		t.held = p.wide()
	}

	inner := volume(sizesOf(t.depth[1:]))
	t.slab, t.taskTiles = t.depth[0].size, 1
	if t.length() > longestDepth {
		t.slab, t.taskTiles = evenPart(t.slab, slabDepth/inner), evenPart(t.split.tiles, slabTiles)
	}

	// A block shares the cache with the next one and with left, unless it is the only one.
	tiles, tileBytes := ceilDiv(t.columns.size, t.tileWidth), t.slab*inner*t.tileWidth*t.held.Size()
	if tiles*tileBytes > cache/2 || t.split.tiles < slabTiles && tiles*tileBytes > cache/16 {
		tiles = evenPart(tiles, min(cache/4, t.split.tiles*cache/16)/tileBytes)
	}
	if t.slab < t.depth[0].size && t.split.tiles < 4*slabTiles {
		tiles = 1 // there are few tasks along the rows, and each is long
		tasks := ceilDiv(p.step.threads, t.batches()*ceilDiv(t.columns.size, t.tileWidth))
		t.taskTiles = min(t.taskTiles, ceilDiv(t.split.tiles, tasks))
	}
	t.block = tiles * t.tileWidth

	taskBytes := t.taskTiles * t.split.height * t.length() * t.left.dtype.Size()
	t.bandTasks = evenPart(ceilDiv(t.split.tiles, t.taskTiles), max(bandBytes/taskBytes, slabTiles/t.taskTiles))

	if t.packs {
		t.panels = p.private(tiles * tileBytes)
	}
	if t.slab < t.depth[0].size {
		t.partials = p.private(t.taskTiles * t.split.height * t.block * p.wide().Size())
	} else if t.block < t.columns.size || t.panel != 0 && t.batches() > 1 {
		// A tile of several panels reads several streams, which the processor fetches best unaided.
		t.streams = t.tileWidth == t.width && (t.panel != 0 || t.packs && t.columns.right == t.length()*size)
	}
}

// tileTask emits one task of a tiling.
type tileTask struct {
	*emitter
	*tiling

	batchIndex         []value
	leftAt, rightAt    address // of the batch and the block
	firstTile, endTile value
	bandStart          value // its first tile
	column, columnEnd  value // of the block
	blockNumber        value // among all batches, from 1
}

// slabView is one slab of a block of right, as tiles read it.
type slabView struct {
	left, right address
	depth       []axis
	panelBytes  int
	isFirst     value
	isLast      bool
}

func (t *tileTask) emit(index []value) {
	n := len(t.batch)
	band, block, task := index[n], index[n+1], index[n+2]
	t.batchIndex = index[:n]
	t.bandStart = t.MulInt(band, t.bandTasks*t.taskTiles)
	t.firstTile = t.Add(t.bandStart, t.MulInt(task, t.taskTiles))
	t.endTile = t.Min(t.AddInt(t.firstTile, t.taskTiles), t.Int(t.split.tiles))
	t.column = t.MulInt(block, t.block)
	t.columnEnd = t.Min(t.AddInt(t.column, t.block), t.Int(t.columns.size))

	t.blockNumber = block
	for d, blocks := 0, ceilDiv(t.columns.size, t.block); d < n; d++ {
		t.blockNumber = t.Add(t.blockNumber, t.MulInt(index[d], blocks))
		blocks *= t.batch[d].size
	}
	t.blockNumber = t.AddInt(t.blockNumber, 1)

	t.leftAt, t.rightAt = t.walk(t.at(t.left.place), t.at(t.right.place), t.batch, t.batchIndex)
	t.rightAt = t.advance(t.rightAt, block, t.blockBytes())

	whole := (t.depth[0].size - 1) / t.slab * t.slab
	t.For(t.Int(0), t.Int(whole), t.slab, func(start value) { t.runSlab(start, t.slab, false) })
	t.runSlab(t.Int(whole), t.depth[0].size-whole, true)
}

// blockBytes is the distance between blocks in right itself.
func (t *tiling) blockBytes() int { return t.block / max(t.panel, 1) * t.columns.right }

func (t *tileTask) runSlab(start value, steps int, last bool) {
	s := slabView{depth: slices.Clone(t.depth), isFirst: t.Equal(start, t.Int(0)), isLast: last}
	s.depth[0].size = steps
	s.left, s.right = t.walk(t.leftAt, t.rightAt, t.depth[:1], []value{start})
	s.panelBytes = t.width / max(t.panel, 1) * t.columns.right
	if t.packs {
		t.packSlab(&s)
	}

	t.For(t.firstTile, t.endTile, 1, func(index value) {
		t.rowTile(t.split, index, func(row value, height int) {
			rows := t.rowsAt(s.left, row, height)
			t.eachColumnRun(t.tileWidth, func(offset value, count int) { t.runTile(&s, rows, index, offset, count) })
		})
	})
}

// eachColumnRun covers the block in runs of a width that divides it. It gives their offsets in the block.
func (t *tileTask) eachColumnRun(width int, body func(offset value, count int)) {
	total := t.columns.size
	whole := total / width * width
	if whole > 0 {
		end := t.Sub(t.Min(t.columnEnd, t.Int(whole)), t.column)
		if total%t.block == 0 {
			end = t.Int(t.block)
		}
		t.For(t.Int(0), end, width, func(offset value) { body(offset, width) })
	}
	if whole < total {
		t.If(t.Equal(t.columnEnd, t.Int(total)), func() { body(t.Int(whole%t.block), total-whole) })
	}
}

// packSlab packs the slab into the worker's memory, unless its last task left it there, and points s at the copy.
func (t *tileTask) packSlab(s *slabView) {
	stepBytes := t.width * t.held.Size()
	panelBytes := volume(sizesOf(s.depth)) * stepBytes

	held := t.at(place{arg: argWorker})
	stale := t.NotEqual(t.LoadInt(dense.Int64, held), t.blockNumber)
	if t.slab < t.depth[0].size {
		stale = t.Int(1)
	}
	t.If(stale, func() {
		t.StoreInt(dense.Int64, held, t.blockNumber)
		t.eachColumnRun(t.width, func(offset value, count int) {
			to := t.advance(t.at(t.panels), offset, panelBytes/t.width)
			t.packPanel(&t.product, s.depth, t.held, t.width, count, to, t.advance(s.right, offset, t.columns.right))
		})
	})
	s.right, s.depth, s.panelBytes = t.at(t.panels), merged(inPanels(s.depth, stepBytes)), panelBytes
}

// leftRows is where a tile's rows of left are: each at its offset from one cursor, or else in a register of its own
// to which the cursor is added.
type leftRows struct {
	first    value
	height   int
	start    address
	stride   int
	pointers []value
}

func (t *tileTask) rowsAt(left address, first value, height int) leftRows {
	rows := leftRows{first: first, height: height, stride: t.rows[0].left}
	if len(t.rows) == 1 {
		rows.start = t.rowStart(&t.product, left, first)
		return rows
	}
	rows.start = kernel.At(t.Int(0), 0)
	rows.pointers = collect(height, func(i int) value {
		return t.Pointer(t.rowStart(&t.product, left, t.AddInt(first, i)))
	})
	return rows
}

func (r *leftRows) at(row int, cursor address) address {
	if r.pointers == nil {
		return cursor.Plus(row * r.stride)
	}
	return kernel.Indexed(r.pointers[row], cursor.Base, 1).Plus(cursor.Offset)
}

// runTile computes count columns of one row tile, at that offset in the block.
func (t *tileTask) runTile(s *slabView, rows leftRows, index, offset value, count int) {
	if s.isLast {
		t.announceTile(rows, offset, count)
	}
	sums := t.newTile(rows.height, ceilDiv(count, t.lanes))
	size := t.held.Size()
	readRight := func(at address, vector int) value {
		column, lanes := vector*t.lanes, kernel.All
		if t.panel == 0 && !t.packs {
			lanes = t.Int(count - column)
		}
		return t.read(t.held, at.Plus(column/t.width*s.panelBytes+column%t.width*size), size, lanes)
	}

	cursors := []cursor{{at: rows.start}, {at: t.advance(s.right, offset, s.panelBytes/t.width)}}
	ahead, share := t.upcoming(rows, index, t.Div(offset, t.Int(t.tileWidth)))
	if share > 0 {
		cursors = append(cursors, cursor{at: ahead})
	}

	t.sweepDepth(s.depth, cursors, share, func(left, right address) {
		sums.addOuter(
			func(row int) value { return t.readSplat(t.left.dtype, rows.at(row, left)) },
			func(vector int) value { return readRight(right, vector) })
	})

	sums.drain(func(row, vector int, x value) {
		shift := vector * t.lanes
		x = t.joinSlabs(s, x, position{index, row}, position{offset, shift})
		if s.isLast {
			column := position{t.Add(t.column, offset), shift}
			t.finish(t.emitter, t.batchIndex, position{rows.first, row}, column, x, min(count-shift, t.lanes))
		}
	})
}

// announceTile announces each cache line of a tile's results.
func (t *tileTask) announceTile(rows leftRows, offset value, count int) {
	for row := range rows.height {
		for shift := 0; shift < count; shift += cacheLine / t.wide().Size() {
			column := position{t.Add(t.column, offset), shift}
			t.finish(t.emitter, t.batchIndex, position{rows.first, row}, column, pending, 1)
		}
	}
}

// upcoming says where a tile should prefetch, and how many bytes at each step, for its share of what is needed next:
// the next block of right, or else the next rows of a large left.
func (t *tileTask) upcoming(rows leftRows, rowTile, columnTile value) (at address, share int) {
	across, size := t.block/t.tileWidth, t.left.dtype.Size()
	switch {
	case t.streams:
		share = ceilDiv(t.tileWidth*t.right.dtype.Size(), t.bandTasks)
		number := t.Add(t.MulInt(t.Sub(rowTile, t.bandStart), across), columnTile)
		return t.advance(t.rightAt.Plus(t.blockBytes()), number, share*t.length()), share
	case rows.pointers == nil && rows.stride == t.length()*size && t.height()*rows.stride > secondLevelBytes():
		share = ceilDiv(rows.height*size, across)
		return t.advance(rows.start.Plus(rows.height*rows.stride), columnTile, share*t.length()), share
	default:
		return at, 0
	}
}

// sweepDepth runs step along depth. The cursors are left, right, and perhaps one that prefetches share bytes a step.
func (e *emitter) sweepDepth(depth []axis, cursors []cursor, share int, step func(left, right address)) {
	a, pass := depth[0], 1
	if len(depth) == 1 {
		pass = unroll
	}
	cursors[0].stride, cursors[1].stride = a.left, a.right
	if len(cursors) > 2 {
		cursors[2].stride = share * volume(sizesOf(depth[1:]))
	}

	e.sweep(e.Int(a.size), pass, cursors, func(i int, at []address) {
		if len(depth) > 1 {
			e.sweepDepth(depth[1:], collect(len(at), func(i int) cursor { return cursor{at: at[i]} }), share, step)
			return
		}
		if i%pass == 0 {
			e.prefetch(at[2:], pass*share)
		}
		step(at[0], at[1])
	})
}

// joinSlabs adds the sums of the earlier slabs to x, and saves the total if more slabs follow.
func (t *tileTask) joinSlabs(s *slabView, x value, tileRow, column position) value {
	if t.slab == t.depth[0].size {
		return x
	}
	size := t.wide().Size()
	at := t.advance(t.at(t.partials), t.Sub(tileRow.base, t.firstTile), t.split.height*t.block*size)
	at = t.advance(at, column.base, size).Plus((tileRow.shift*t.block + column.shift) * size)

	x = t.Add(x, t.Select(s.isFirst, t.zero(), t.Load(t.wide(), at, kernel.All)))
	if !s.isLast {
		t.Store(t.wide(), at, x, kernel.All)
	}
	return x
}
