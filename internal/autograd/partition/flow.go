package partition

import "math"

const unbounded = math.MaxInt / 2

// network finds a maximum flow by Dinic's algorithm. Arc i and arc i^1 are each other's reverse.
type network struct {
	arcs    []arc
	leaving [][]int
}

type arc struct {
	to, room int
}

func newNetwork(vertices int) *network { return &network{leaving: make([][]int, vertices)} }

func (n *network) connect(from, to, capacity int) {
	n.leaving[from] = append(n.leaving[from], len(n.arcs))
	n.leaving[to] = append(n.leaving[to], len(n.arcs)+1)
	n.arcs = append(n.arcs, arc{to, capacity}, arc{from, 0})
}

// sinkSide saturates the network, and marks the vertices that can still reach the sink.
func (n *network) sinkSide(source, sink int) []bool {
	distance := n.distancesTo(sink)
	for distance[source] > 0 {
		tried := make([]int, len(n.leaving))
		for n.push(source, unbounded, distance, tried) > 0 {
			continue
		}
		distance = n.distancesTo(sink)
	}

	reaches := make([]bool, len(distance))
	for vertex, steps := range distance {
		reaches[vertex] = steps > 0
	}
	return reaches
}

// distancesTo counts the vertices on each one's shortest open path to the sink, with 0 for no path.
func (n *network) distancesTo(sink int) []int {
	distance := make([]int, len(n.leaving))
	distance[sink] = 1
	for queue := []int{sink}; len(queue) > 0; queue = queue[1:] {
		for _, out := range n.leaving[queue[0]] {
			if before := n.arcs[out].to; distance[before] == 0 && n.arcs[out^1].room > 0 {
				distance[before] = distance[queue[0]] + 1
				queue = append(queue, before)
			}
		}
	}
	return distance
}

// push sends flow along one shortest path. tried counts each vertex's arcs that lead nowhere.
func (n *network) push(vertex, limit int, distance, tried []int) int {
	if distance[vertex] == 1 {
		return limit
	}
	for ; tried[vertex] < len(n.leaving[vertex]); tried[vertex]++ {
		index := n.leaving[vertex][tried[vertex]]
		next := n.arcs[index]
		if next.room == 0 || distance[next.to] != distance[vertex]-1 {
			continue
		}
		if sent := n.push(next.to, min(limit, next.room), distance, tried); sent > 0 {
			n.arcs[index].room -= sent
			n.arcs[index^1].room += sent
			return sent
		}
	}
	return 0
}
