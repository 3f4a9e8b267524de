package ops

import (
	"slices"

	"github.com/magneto/magneto/internal/graph"
)

// Speculate runs f, and then takes what it added out of the graph again. It gives those nodes.
// f must not write to storage that it did not make, and the tensors that it makes are of no use afterwards.
func (t *Tracer) Speculate(f func()) (added []*graph.Node) {
	nodes, inputs := len(t.Graph.Nodes), len(t.Inputs)
	defer func() {
		for _, input := range t.Inputs[inputs:] {
			delete(t.blocks, input.Storage)
		}
		added = slices.Clone(t.Graph.Nodes[nodes:])
		t.Graph.Nodes, t.Graph.Inputs, t.Inputs = t.Graph.Nodes[:nodes], t.Graph.Inputs[:inputs], t.Inputs[:inputs]
	}()
	f()
	return nil
}
