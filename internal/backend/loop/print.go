package loop

import (
	"fmt"
	"strings"

	"github.com/magneto/magneto/internal/graph"
)

func (b *Buffer) String() string {
	if b.Role == Temporary {
		return fmt.Sprint("tmp", b.ID)
	}
	return fmt.Sprint([...]string{Input: "in", Output: "out"}[b.Role], b.Index)
}

func (o Operand) String() string { return fmt.Sprintf("%v %s", o.Buffer, o.Describe()) }

func (p *Program) String() string {
	var text strings.Builder
	for _, step := range p.Steps {
		text.WriteString(step.String())
	}
	return text.String()
}

// Title says in one line what the step is.
func (s *Step) Title() string {
	switch {
	case s.Call == nil:
		return "loop" + s.Nest.describeAxes()
	case s.Nest == nil:
		return fmt.Sprintf("%v(%s) -> %s", s.Call.Node.Attr, join(s.Call.Operands), join(s.Call.Results))
	default:
		return fmt.Sprintf("%v(%s), then loop%s", s.Call.Node.Op, join(s.Call.Operands), s.Nest.describeAxes())
	}
}

func (s *Step) String() string {
	text := s.Title() + "\n"
	if s.Nest != nil {
		for _, e := range s.Nest.Exprs {
			text += "  " + e.describe() + "\n"
		}
	}
	if s.Undo != nil {
		text += "to undo, " + s.Undo.String()
	}
	return text
}

func join[T fmt.Stringer](items []T) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = item.String()
	}
	return strings.Join(parts, ", ")
}

func (n *Nest) describeAxes() (text string) {
	for i, axis := range n.Axes {
		name := "i"
		if axis.Reduced {
			name = "reduce i"
		}
		text += fmt.Sprintf(" %s%d<%v", name, i, axis.Size)
	}
	if n.Ragged != nil {
		text += fmt.Sprintf(" of %v", n.Ragged.Total)
	}
	if n.Sequential {
		text += " in order"
	}
	return text
}

func (e *Expr) String() string { return fmt.Sprint("v", e.ID) }

func (e *Expr) describe() string {
	var value string
	switch e.Kind {
	case Constant:
		value = e.Value.String()
	case Position:
		value = e.Index.String()
	case Inside:
		value = fmt.Sprintf("0 <= %v < %v", e.Index, e.Limit)
	case Load:
		value = fmt.Sprintf("%v[%v]", e.Buffer, e.Index)
	case Product:
		value = "product"
	case Apply:
		value = fmt.Sprintf("%v %s", e.Op, join(e.Args))
	case Reduce:
		value = fmt.Sprintf("reduce %v %s", e.Combine, join(e.Args))
	case Store:
		if e.Combine != graph.Replace {
			return fmt.Sprintf("%v[%v] %v= %v", e.Buffer, e.Index, e.Combine, e.Args[0])
		}
		return fmt.Sprintf("%v[%v] = %v", e.Buffer, e.Index, e.Args[0])
	case Require:
		return fmt.Sprintf("require %v of %v", e.Args[1], e.Args[0])
	}
	if e.Guard != nil {
		value += fmt.Sprint(" if ", e.Guard)
	}
	return fmt.Sprintf("%v %v = %s", e, e.DType, value)
}

func (x Index) String() string {
	var parts []string
	add := func(scale graph.Int, name string) {
		switch {
		case scale == graph.N(1):
			parts = append(parts, name)
		case strings.Contains(scale.String(), " "):
			parts = append(parts, fmt.Sprintf("(%v)*%s", scale, name))
		case scale != graph.N(0):
			parts = append(parts, fmt.Sprintf("%v*%s", scale, name))
		}
	}
	for axis, step := range x.Steps {
		add(step, fmt.Sprint("i", axis))
	}
	for _, term := range x.Terms {
		add(term.Scale, term.Value.String())
	}
	if x.Start != graph.N(0) || len(parts) == 0 {
		parts = append(parts, x.Start.String())
	}
	return strings.ReplaceAll(strings.Join(parts, " + "), "+ -", "- ")
}
