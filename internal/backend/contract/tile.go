package contract

import "github.com/magneto/magneto/internal/kernel"

// unroll is how many steps of a tile's inner loop make one pass.
const unroll = 4

// cursor is an address that moves by stride bytes at each step of a sweep.
type cursor struct {
	at     address
	stride int
}

// sweep runs body count times with the cursors' addresses, in passes of several steps. It tells body which step of its
// pass each is.
func (e *emitter) sweep(count value, pass int, cursors []cursor, body func(step int, at []address)) {
	bases := make([]value, len(cursors))
	for i, c := range cursors {
		bases[i] = c.at.Base
	}
	steps := func(n int) {
		for step := range n {
			at := make([]address, len(cursors))
			for i, c := range cursors {
				at[i] = kernel.At(bases[i], c.at.Offset+step*c.stride)
			}
			body(step, at)
		}
	}

	n, known := e.Known(count)
	if known && n <= 3*pass-2 {
		steps(n)
		return
	}

	pointers := make([]*kernel.Var, len(cursors))
	for i := range pointers {
		pointers[i] = e.NewVar(bases[i])
	}
	fetch := func() {
		for i, pointer := range pointers {
			bases[i] = e.Get(pointer)
		}
	}
	loop := func(passes value, length int) {
		e.For(e.Int(0), passes, 1, func(value) {
			fetch()
			steps(length)
			for i, pointer := range pointers {
				e.Set(pointer, e.AddInt(bases[i], length*cursors[i].stride))
			}
		})
	}

	loop(e.Div(count, e.Int(pass)), pass)
	if known {
		fetch()
		steps(n % pass)
	} else if pass > 1 {
		loop(e.Rem(count, e.Int(pass)), 1)
	}
}

// tile is a block of sums that stays in registers.
type tile struct {
	*emitter
	rows, vectors int
	sums          []*kernel.Var
}

func (e *emitter) newTile(rows, vectors int) *tile {
	t := &tile{emitter: e, rows: rows, vectors: vectors}
	for range rows * vectors {
		t.sums = append(t.sums, e.NewVar(e.zero()))
	}
	return t
}

func (t *tile) sum(row, vector int) value { return t.Get(t.sums[row*t.vectors+vector]) }

func (t *tile) add(row, vector int, x, y value) {
	t.Set(t.sums[row*t.vectors+vector], t.FMA(x, y, t.sum(row, vector)))
}

// drain passes each sum to finish, a few at a time so that long epilogues overlap.
func (t *tile) drain(finish func(row, vector int, x value)) {
	together := evenPart(len(t.sums), t.strands())
	for first := 0; first < len(t.sums); first += together {
		t.Interleave(min(together, len(t.sums)-first), func(i int) {
			finish((first+i)/t.vectors, (first+i)%t.vectors, t.Get(t.sums[first+i]))
		})
	}
}

// drainTransposed passes the first count lanes of a tile that is one vector wide to finish, each as a vector of rows.
func (t *tile) drainTransposed(count int, finish func(lane int, x value)) {
	square := collect(t.lanes, func(row int) value { return t.sum(min(row, t.rows-1), 0) })
	t.Transpose(square)
	for lane, x := range square[:count] {
		finish(lane, x)
	}
}

// addOuter adds the product of each left(row) and each right(vector). It holds the shorter side in registers.
func (t *tile) addOuter(left, right func(int) value) {
	if t.vectors <= t.rows {
		held := collect(t.vectors, right)
		for row := range t.rows {
			x := left(row)
			for vector, y := range held {
				t.add(row, vector, x, y)
			}
		}
		return
	}

	held := collect(t.rows, left)
	for vector := range t.vectors {
		y := right(vector)
		for row, x := range held {
			t.add(row, vector, x, y)
		}
	}
}

func collect[T any](n int, item func(i int) T) []T {
	items := make([]T, n)
	for i := range items {
		items[i] = item(i)
	}
	return items
}

// rowSplit cuts rows into tiles whose heights differ by at most one, since a very short tile waits on its own sums.
type rowSplit struct {
	tiles  int
	height int // of the first tall tiles; the others have one row less
	tall   int
}

func splitRows(rows, limit int) rowSplit {
	tiles := ceilDiv(rows, limit)
	height := ceilDiv(rows, tiles)
	return rowSplit{tiles, height, rows - tiles*(height-1)}
}

// rowTile runs body for the index-th tile of a split.
func (e *emitter) rowTile(split rowSplit, index value, body func(first value, height int)) {
	tall := func() { body(e.MulInt(index, split.height), split.height) }
	if split.tall == split.tiles {
		tall()
		return
	}
	e.IfElse(e.Less(index, e.Int(split.tall)), tall, func() {
		body(e.AddInt(e.MulInt(index, split.height-1), split.tall), split.height-1)
	})
}
