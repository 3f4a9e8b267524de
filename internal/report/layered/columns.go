package layered

import "math"

// This file gives vertices their x, as one of the four passes of Brandes and Köpf does.

// column is a run of linked vertices, one in each of some rows, that lie on one vertical line.
type column struct {
	vertices []*vertex
	x        int // 0 until it is placed
}

// align puts each vertex under its leftmost neighbour, where that crosses no column. Lanes go first, to stay straight.
func (l *layout) align() {
	for _, row := range l.rows {
		// limits[i] is the position above that the first straight lane after vertex i takes.
		limits, limit := make([]int, len(row)), math.MaxInt
		for i := len(row) - 1; i >= 0; i-- {
			limits[i] = limit
			if v := row[i]; v.isLane && v.above[0].isLane {
				limit = min(limit, v.above[0].position)
			}
		}

		taken := -1
		for i, v := range row {
			v.column = &column{}
			if len(v.above) > 0 {
				if upper := leftmost(v.above); taken < upper.position && upper.position < limits[i] {
					v.column, taken = upper.column, upper.position
				}
			}
			v.column.vertices = append(v.column.vertices, v)
		}
	}
}

// place puts a column as far left as its neighbours allow. Columns never cross, so the recursion ends.
func (l *layout) place(c *column) int {
	if c.x > 0 {
		return c.x
	}
	for _, v := range c.vertices {
		edge := margin
		if v.position > 0 {
			left, gap := l.rows[v.row][v.position-1], nodeGap
			if left.isLane && v.isLane {
				gap = laneGap
			}
			edge = l.place(left.column) + left.width/2 + gap
		}
		c.x = max(c.x, edge+v.width/2)
	}
	return c.x
}
