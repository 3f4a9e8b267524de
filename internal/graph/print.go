package graph

import (
	"fmt"
	"strings"
)

// String writes the graph with one node on each line.
func (g *Graph) String() string {
	var text strings.Builder
	for _, node := range g.Nodes {
		fmt.Fprintln(&text, node.describe())
	}
	for _, update := range g.Updates {
		fmt.Fprintf(&text, "update %%%d = %%%d\n", update.Input.ID, update.Value.ID)
	}
	fmt.Fprintf(&text, "return%s\n", references(g.Outputs))
	return text.String()
}

func (n *Node) describe() string {
	line := fmt.Sprintf("%%%d = %v%s", n.ID, n.Op, references(n.Inputs))
	switch attr := n.Attr.(type) {
	case nil:
	case *InputAttr:
		if attr.Stable {
			line += " stable"
		}
	case Layout:
		line += " at " + attr.Describe()
	default:
		line += fmt.Sprintf(" %v", attr)
	}
	if n.Op == Routine {
		return line
	}
	return line + " : " + n.Describe()
}

func references(nodes []*Node) string {
	var text strings.Builder
	for _, node := range nodes {
		fmt.Fprintf(&text, " %%%d", node.ID)
	}
	return text.String()
}

// Describe writes the layout, leaving out strides that are row-major and an offset of 0.
func (l Layout) Describe() string {
	text := l.DType.String() + formatInts(l.Sizes)
	step := N(1)
	for dim := l.Rank() - 1; dim >= 0; dim-- {
		if l.Strides[dim] != step {
			text += " by " + formatInts(l.Strides)
			break
		}
		step = step.Mul(l.Sizes[dim])
	}
	if l.Offset != N(0) {
		text += " from " + l.Offset.String()
	}
	return text
}

func formatInts(ints []Int) string {
	parts := make([]string, len(ints))
	for i, n := range ints {
		parts[i] = n.String()
	}
	return "[" + strings.Join(parts, ", ") + "]"
}
