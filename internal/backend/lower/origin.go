package lower

import (
	"slices"

	"github.com/magneto/magneto/internal/graph"
)

// noteOrigins tells the steps from first on which parts of the program a stored node, and all fused into it, came from.
func (l *lowerer) noteOrigins(stored *graph.Node, first int) {
	if stored.Origin == 0 {
		return
	}
	var origins []int
	seen := map[*graph.Node]bool{}
	for stack := []*graph.Node{stored}; len(stack) > 0; {
		node := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if node.Origin != 0 && node.Op != graph.View && node.Op != graph.Const && !slices.Contains(origins, node.Origin) {
			origins = append(origins, node.Origin)
		}
		for _, input := range node.Inputs {
			if !l.fates[input.ID].stored && !seen[input] {
				seen[input], stack = true, append(stack, input)
			}
		}
	}
	for _, step := range l.program.Steps[first:] {
		step.Origins = slices.Clip(origins)
	}
}
