// Package layered places the nodes of a directed acyclic graph in rows, so that all edges point down.
//
// It is Sugiyama's method, cut to fit models: those are long and thin, with edges that skip ahead. All the edges from
// one node share one lane, the main line stays in the left column, and time is near linear in the number of nodes.
package layered

import (
	"cmp"
	"math"
	"slices"
)

// Sizes, in the units of a picture.
const (
	NodeHeight = 38
	rowPitch   = 60
	nodeGap    = 20
	laneGap    = 12
	margin     = 20
)

// longestEdge is the most rows that a drawn edge spans. It bounds the lanes of a graph that keeps many values alive.
const longestEdge = 96

// Node is a box. Its inputs are the indices of earlier nodes.
type Node struct {
	Width  int
	Inputs []int
}

// Point is a place in a picture, with y growing downwards.
type Point [2]int

// Edge runs from the bottom of one box to the top of another. One that is too long to follow has only those two points.
type Edge struct {
	From   int     `json:"from"`
	To     int     `json:"to"`
	Points []Point `json:"points"`
	Far    bool    `json:"far,omitzero"`
}

// Picture has the middle of the top of each node's box.
type Picture struct {
	Width  int     `json:"width"`
	Height int     `json:"height"`
	Places []Point `json:"places"`
	Edges  []Edge  `json:"edges"`
}

// vertex is a node, or where a lane passes through a row.
type vertex struct {
	width, row, position int
	isLane               bool
	above, below         []*vertex
	column               *column
}

type layout struct {
	nodes []Node
	// trunks has each node's vertex, and then its lane in each following row.
	trunks [][]*vertex
	rows   [][]*vertex
}

// Layout gives the picture of a graph.
func Layout(nodes []Node) Picture {
	l := layout{nodes: nodes}
	l.connect(rank(nodes))
	l.order()
	l.align()
	return l.picture()
}

// rank puts each result as high as it can go, and all other nodes just above their first use.
func rank(nodes []Node) []int {
	rows := make([]int, len(nodes))
	for i, node := range nodes {
		for _, input := range node.Inputs {
			rows[i] = max(rows[i], rows[input]+1)
		}
	}

	used := make([]bool, len(nodes))
	for i, node := range slices.Backward(nodes) {
		for _, input := range node.Inputs {
			if !used[input] || rows[input] >= rows[i] {
				rows[input], used[input] = rows[i]-1, true
			}
		}
	}
	return rows
}

func (l *layout) add(v *vertex) *vertex {
	for len(l.rows) <= v.row {
		l.rows = append(l.rows, nil)
	}
	v.position = len(l.rows[v.row])
	l.rows[v.row] = append(l.rows[v.row], v)
	return v
}

func link(upper, lower *vertex) {
	upper.below, lower.above = append(upper.below, lower), append(lower.above, upper)
}

// connect makes the vertices, so that each link joins two neighbouring rows.
func (l *layout) connect(rows []int) {
	for i, node := range l.nodes {
		v := l.add(&vertex{width: node.Width, row: rows[i]})
		l.trunks = append(l.trunks, []*vertex{v})

		for _, input := range node.Inputs {
			span, trunk := rows[i]-rows[input], l.trunks[input]
			if span > longestEdge {
				continue
			}
			for len(trunk) < span {
				lane := l.add(&vertex{row: rows[input] + len(trunk), isLane: true})
				link(trunk[len(trunk)-1], lane)
				trunk = append(trunk, lane)
			}
			l.trunks[input] = trunk
			link(trunk[span-1], v)
		}
	}
}

// order sorts the rows to avoid crossings. The sweep upwards is what finds a place for the graph's inputs.
func (l *layout) order() {
	above, below := func(v *vertex) []*vertex { return v.above }, func(v *vertex) []*vertex { return v.below }
	for _, row := range l.rows {
		sortRow(row, above)
	}
	for _, row := range slices.Backward(l.rows) {
		sortRow(row, below)
	}
	for _, row := range l.rows {
		sortRow(row, above)
	}
}

func leftmost(vertices []*vertex) *vertex {
	return slices.MinFunc(vertices, func(a, b *vertex) int { return cmp.Compare(a.position, b.position) })
}

// sortRow orders a row by each vertex's leftmost neighbour. One that has none follows the vertex before it,
// or else goes last, off the main line.
func sortRow(row []*vertex, neighbours func(*vertex) []*vertex) {
	key := math.MaxInt
	for _, v := range row {
		if linked := neighbours(v); len(linked) > 0 {
			if key = 2 * leftmost(linked).position; v.isLane {
				key++ // lanes pass to the right of nodes
			}
		}
		v.position = key
	}

	slices.SortStableFunc(row, func(a, b *vertex) int { return cmp.Compare(a.position, b.position) })
	for i, v := range row {
		v.position = i
	}
}

func (v *vertex) top() Point    { return Point{v.column.x, margin + v.row*rowPitch} }
func (v *vertex) bottom() Point { return Point{v.column.x, margin + v.row*rowPitch + NodeHeight} }

func (l *layout) picture() Picture {
	p := Picture{Places: []Point{}, Edges: []Edge{}}
	for _, row := range l.rows {
		for _, v := range row {
			p.Width = max(p.Width, l.place(v.column)+v.width/2+margin)
			p.Height = v.bottom()[1] + margin
		}
	}

	for i, node := range l.nodes {
		p.Places = append(p.Places, l.trunks[i][0].top())
		for _, input := range node.Inputs {
			p.Edges = append(p.Edges, l.edge(input, i))
		}
	}
	return p
}

func (l *layout) edge(from, to int) Edge {
	trunk, target := l.trunks[from], l.trunks[to][0]
	span := target.row - trunk[0].row
	e := Edge{From: from, To: to, Points: []Point{trunk[0].bottom()}, Far: span > longestEdge}

	for i := 1; i < span && !e.Far; i++ {
		if i > 1 && trunk[i].column == trunk[i-1].column {
			e.Points[len(e.Points)-1] = trunk[i].bottom()
		} else {
			e.Points = append(e.Points, trunk[i].top(), trunk[i].bottom())
		}
	}
	e.Points = append(e.Points, target.top())
	return e
}
