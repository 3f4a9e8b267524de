package partition

import (
	"slices"
	"testing"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
)

func TestCut(t *testing.T) {
	g := &graph.Graph{}
	add := func(op graph.Op, inputs ...*graph.Node) *graph.Node {
		return g.Add(op, graph.Contiguous(dense.Float32, graph.Ns(8, 8)), nil, inputs...)
	}
	input := add(graph.Input)
	x := add(graph.View, input)
	wave := add(graph.Sin, x)
	product := add(graph.MatMul, x, x)
	shifted := add(graph.Add, product, add(graph.Const))
	grown, bent := add(graph.Exp, shifted), add(graph.Tanh, shifted)
	operand := add(graph.Cos, shifted)
	add(graph.MatMul, operand, x)

	type nodes = []*graph.Node
	tests := []struct {
		name         string
		needed, want nodes
	}{
		{"one value serves two", nodes{grown, bent}, nodes{shifted}},
		{"of equal cuts the latest", nodes{grown}, nodes{grown}},
		{"a needed input is free", nodes{input, wave}, nil},
		{"another input may be overwritten", nodes{wave}, nodes{wave}},
		{"an operand of a product is kept", nodes{shifted, operand}, nodes{shifted, operand}},
	}
	for _, test := range tests {
		if split := Cut(g, test.needed); !slices.Equal(split.Saved, test.want) {
			t.Errorf("%s: saved %v", test.name, split.Saved)
		}
	}
}
