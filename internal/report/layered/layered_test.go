package layered

import (
	"math/rand/v2"
	"testing"
)

func residualBlocks(count int) []Node {
	nodes := []Node{{Width: 100}}
	for range count {
		start := len(nodes) - 1
		nodes = append(nodes,
			Node{100, []int{start}}, Node{140, []int{start + 1}}, Node{100, []int{start + 2, start}})
	}
	return nodes
}

func TestTheMainLineIsStraight(t *testing.T) {
	picture := Layout(residualBlocks(50))
	for i, place := range picture.Places {
		if place[0] != picture.Places[0][0] {
			t.Fatalf("node %d is at %v, and the first at %v", i, place, picture.Places[0])
		}
	}
	if picture.Width > 220 {
		t.Errorf("one column and one lane are %d wide", picture.Width)
	}
}

func TestValuesThatLiveLongTakeBoundedRoom(t *testing.T) {
	nodes, all := []Node{{Width: 100}}, []int{0}
	for i := range 2000 {
		nodes, all = append(nodes, Node{100, []int{i}}), append(all, i+1)
	}
	picture := Layout(append(nodes, Node{100, all}))
	if picture.Width > 200+longestEdge*laneGap {
		t.Errorf("the picture is %d wide", picture.Width)
	}
}

func TestRandomGraphsHaveNoOverlaps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		nodes := make([]Node, random.IntN(40))
		for i := range nodes {
			nodes[i].Width = 40 + 2*random.IntN(60)
			for range random.IntN(min(i, 3) + 1) {
				nodes[i].Inputs = append(nodes[i].Inputs, random.IntN(i))
			}
		}
		checkPicture(t, nodes, Layout(nodes))
	}
}

func checkPicture(t *testing.T, nodes []Node, picture Picture) {
	t.Helper()
	apart := func(x, width, node int) bool {
		distance := x - picture.Places[node][0]
		return 2*max(distance, -distance) > width+nodes[node].Width
	}

	for i, at := range picture.Places {
		if half := nodes[i].Width / 2; at[0] < half || at[0]+half > picture.Width || at[1]+NodeHeight > picture.Height {
			t.Fatalf("node %d of %v is outside the picture", i, nodes)
		}
		for j, other := range picture.Places[:i] {
			if at[1] == other[1] && !apart(at[0], nodes[i].Width, j) {
				t.Fatalf("nodes %d and %d of %v overlap", i, j, nodes)
			}
		}
	}

	for _, edge := range picture.Edges {
		for i, end := range edge.Points[1:] {
			start := edge.Points[i]
			if end[1] <= start[1] {
				t.Fatalf("%v of %v does not point down", edge, nodes)
			}
			for j, at := range picture.Places {
				if start[1] <= at[1] && at[1] < end[1] && !apart(start[0], 0, j) {
					t.Fatalf("%v of %v runs through node %d", edge, nodes, j)
				}
			}
		}
	}
}

func BenchmarkLayout(b *testing.B) {
	nodes := residualBlocks(10_000)
	for b.Loop() {
		Layout(nodes)
	}
}
