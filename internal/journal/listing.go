package journal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/python/vm"
	"github.com/magneto/magneto/internal/report"
)

// listing is a graph's nodes, with paths as capture spells them. The steps come in order from firstStep on.
type listing struct {
	nodes     []report.Node
	firstStep int
}

// list turns operator calls into nodes. It keeps no tensor.
func list(calls *dispatch.Listing, paths []string) (l listing) {
	makers, weights := map[*ops.Tensor]int{}, map[*ops.Tensor]string{}
	for i, input := range calls.Inputs {
		if isWeight(paths[i]) {
			weights[input] = paths[i]
		} else if paths[i] != "" {
			makers[input] = len(l.nodes)
			l.nodes = append(l.nodes, report.Node{Kind: report.InputNode, Name: paths[i], Type: typeOf(input)})
		}
	}
	read := func(node *report.Node, x *ops.Tensor) {
		if maker, made := makers[x]; made && !slices.Contains(node.Inputs, maker) {
			node.Inputs = append(node.Inputs, maker)
		} else if weights[x] != "" {
			node.Weights = append(node.Weights, weights[x])
		}
	}

	l.firstStep = len(l.nodes)
	for _, step := range calls.Steps {
		node := nodeFor(step)
		for x := range ops.Tensors(step.Args) {
			read(&node, x)
		}
		for x := range ops.Tensors(step.Results) {
			if makers[x] = len(l.nodes); node.Type == "" {
				node.Type = typeOf(x)
			}
		}
		l.nodes = append(l.nodes, node)
	}

	for _, x := range calls.Outputs {
		if x != nil {
			node := report.Node{Kind: report.OutputNode, Name: "output", Type: typeOf(x)}
			read(&node, x)
			l.nodes = append(l.nodes, node)
		}
	}
	return l
}

func nodeFor(step dispatch.Step) report.Node {
	node := report.Node{Kind: report.ViewNode}
	switch step.Kind {
	case dispatch.ReadData:
		node.Name = "data"
	case dispatch.RequireGrad:
		node.Name = "requires_grad_"
	case dispatch.CallOperator:
		if node.Name = step.Op.Name; !step.Op.ReturnsView() {
			node.Kind = report.OperatorNode
		}
	}
	if at, ok := step.Origin.(vm.Location); ok {
		node.Source = report.Frame{File: at.File, Line: at.Line, Function: at.Function}
	}
	return node
}

func isWeight(path string) bool {
	return strings.Contains(path, "_parameters") || strings.Contains(path, "_buffers")
}

func typeOf(x *ops.Tensor) string {
	sizes := make([]string, len(x.Sizes))
	for i, size := range x.Sizes {
		sizes[i] = size.String()
	}
	return fmt.Sprintf("%s[%s]", strings.TrimPrefix(x.DType.String(), "torch."), strings.Join(sizes, ", "))
}
