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
	input, argument := add(graph.Input), add(graph.Input)
	input.Attr, argument.Attr = &graph.InputAttr{Stable: true}, &graph.InputAttr{Index: 1}
	echo := add(graph.Sin, add(graph.View, argument))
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
		{"unless it is an argument", nodes{argument, echo}, nodes{echo}},
		{"another input may be overwritten", nodes{wave}, nodes{wave}},
		{"an operand of a product is kept", nodes{shifted, operand}, nodes{shifted, operand}},
	}
	for _, test := range tests {
		if split := Cut(g, test.needed); !slices.Equal(split.Saved, test.want) {
			t.Errorf("%s: saved %v", test.name, split.Saved)
		}
	}
}
