package onefile

import (
	"fmt"
	"strings"

	"github.com/magneto/magneto/internal/python/syntax"
)

// Tracing turns each size into a tensor, computes on those, and reads the results back as integers. Reading a tensor
// would break a graph, so such sizes stay integers, and become tensors only where they meet one.

func (f *function) countAssignments(body []syntax.Stmt) {
	var visit, count syntax.Visitor
	count = func(target syntax.Node) {
		switch target := target.(type) {
		case *syntax.Name:
			f.assignments[target.ID]++
		case *syntax.Sequence:
			count.Each(target.Items...)
		}
	}
	visit = func(node syntax.Node) {
		switch node := node.(type) {
		case *syntax.Assign:
			count.Each(node.Targets...)
		case *syntax.AnnAssign:
			count(node.Target)
		case *syntax.For:
			count(node.Target)
		case *syntax.FunctionDef:
			f.assignments[node.Name]++
			visit.Each(node.Body...)
		case *syntax.With:
			for _, item := range node.Items {
				count.Each(item.Target)
			}
		}
		visit.Children(node)
	}
	visit.Each(body...)
}

// sizeFormulas give the operators on sizes, by name and any rounding mode.
var sizeFormulas = map[string]string{
	"torch.add": "(%s + %s)", "torch.sub": "(%s - %s)", "torch.rsub": "(- %s + %s)", "torch.mul": "(%s * %s)",
	"torch.floor_divide": "(%s // %s)", "torch.remainder": "(%s %% %s)", "torch.neg": "(- %s)",
	"torch.div floor": "(%s // %s)", "torch.div trunc": "__run__.truncated(%s, %s)",
}

// size writes the integer in a tensor that is computed from sizes alone.
func (f *function) size(e syntax.Expr) (string, bool) {
	if name, ok := e.(*syntax.Name); ok {
		return name.ID, f.sizes[name.ID]
	}
	c, isCall := e.(*syntax.Call)
	if !isCall {
		return "", false
	}
	name := dottedName(c.Func)
	if name == "ops.prim.NumToTensor" && len(c.Args) == 1 {
		if inner, _ := callOf(c.Args[0]); inner == "torch.size" || inner == "torch.numel" {
			return f.expression(c.Args[0]), true
		}
	}

	for _, argument := range c.Keywords {
		if n, _ := integerOf(argument.Value); argument.Name != "alpha" || n != 1 {
			mode, _ := constantOf[string](argument.Value)
			name += " " + mode
		}
	}
	formula := sizeFormulas[name]
	if formula == "" || strings.Count(formula, "%s") != len(c.Args) {
		return "", false
	}
	return f.sizeFormula(formula, c.Args)
}

func (f *function) sizeFormula(formula string, args []syntax.Expr) (string, bool) {
	operands, sizes := make([]any, len(args)), 0
	for i, arg := range args {
		n, isNumber := f.integers[dottedName(arg)]
		if !isNumber {
			n, isNumber = integerOf(arg)
		}
		if operands[i] = literal(n); isNumber {
			continue
		}

		size, isSize := f.size(arg)
		if !isSize {
			return "", false
		}
		operands[i] = size
		sizes++
	}
	return fmt.Sprintf(formula, operands...), sizes > 0
}
