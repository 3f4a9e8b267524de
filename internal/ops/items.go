package ops

import (
	"slices"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
)

// Itemwise defines an operator on lists as calls of another, one for each item. So it shares that one's plans and
// formulas, and numbers that change between calls are still arguments of the kernel.
type Itemwise struct {
	Op *Op
	// Places gives, for each parameter of the list operator, the position of the parameter of Op that it feeds.
	Places []int
}

func (each *Itemwise) apply(b Builder, args []any) []any {
	results := make([]*Tensor, commonLength(args))
	for i := range results {
		single := slices.Clone(each.Op.Defaults)
		for from, to := range each.Places {
			single[to] = itemOf(args[from], i)
			if number, ok := single[to].(graph.Scalar); ok {
				single[to] = coerce(each.Op.Params[to].Type, number)
			}
		}
		results[i] = b.Call(each.Op, single)[0].(*Tensor)
	}
	return []any{results}
}

// commonLength checks all arguments first, so that an in-place operator that refuses them has written nothing.
func commonLength(args []any) int {
	var lengths []int
	for _, arg := range args {
		switch arg := arg.(type) {
		case []*Tensor:
			lengths = append(lengths, len(arg))
		case []graph.Scalar:
			lengths = append(lengths, len(arg))
		case *Tensor:
			if arg.Rank() != 0 {
				diag.Raise(diag.Runtime, "scalar tensor expected to be 0 dim but it has %d dimensions", arg.Rank())
			}
		}
	}
	shortest, longest := slices.Min(lengths), slices.Max(lengths)
	if longest == 0 {
		diag.Raise(diag.Runtime, "Tensor list must have at least one tensor.")
	}
	if shortest != longest {
		diag.Raise(diag.Runtime, "Tensor lists must have the same number of tensors, got %d and %d", shortest, longest)
	}
	return longest
}

func itemOf(arg any, i int) any {
	switch list := arg.(type) {
	case []*Tensor:
		return list[i]
	case []graph.Scalar:
		return list[i]
	}
	return arg
}
