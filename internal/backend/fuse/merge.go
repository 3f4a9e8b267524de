package fuse

import (
	"math/bits"
	"slices"

	"github.com/magneto/magneto/internal/backend/loop"
)

// Limits on the size of a merged nest. A contraction repeats its epilogue for each vector of a tile.
const (
	largestNest     = 160
	largestEpilogue = 64
)

// merge makes first do the work of second too, if that can be done point by point.
func merge(first, second *loop.Step) bool {
	if !canMerge(first) || !canMerge(second) || second.Call != nil {
		return false
	}
	a, b, limit := first.Nest, second.Nest, largestNest
	if first.Call != nil {
		limit = largestEpilogue
		if b.Reduces() || overwritesOperand(b, first.Call) {
			return false
		}
	}
	if len(a.Exprs)+len(b.Exprs) > limit {
		return false
	}

	pairs := conflicts(a, b)
	if len(pairs) == 0 {
		return false
	}
	match, ok := matchAxes(a, b, slices.MaxFunc(pairs, byBreadth), first.Call != nil)
	if !ok || slices.ContainsFunc(pairs, func(pair conflict) bool { return !match.agree(pair) }) {
		return false
	}

	match.apply()
	absorb(a, b)
	first.Guarded = first.Guarded || second.Guarded
	return true
}

func canMerge(step *loop.Step) bool {
	return step.Nest != nil && !step.Nest.Sequential && step.Nest.Ragged == nil && step.Undo == nil
}

func overwritesOperand(nest *loop.Nest, call *loop.Call) bool {
	return slices.ContainsFunc(nest.Exprs, func(e *loop.Expr) bool {
		return e.Kind == loop.Store &&
			slices.ContainsFunc(call.Operands, func(operand loop.Operand) bool { return operand.Buffer == e.Buffer })
	})
}

// conflict is an access in each of two nests to one buffer, at least one of them a store.
type conflict struct{ first, second *loop.Expr }

func conflicts(a, b *loop.Nest) (pairs []conflict) {
	for _, second := range b.Exprs {
		if second.Buffer == nil {
			continue
		}
		for _, first := range a.Exprs {
			if first.Buffer == second.Buffer && (first.Kind == loop.Store || second.Kind == loop.Store) {
				pairs = append(pairs, conflict{first, second})
			}
		}
	}
	return pairs
}

func byBreadth(a, b conflict) int {
	return bits.OnesCount64(uint64(a.first.Index.Axes())) - bits.OnesCount64(uint64(b.first.Index.Axes()))
}

// absorb appends the expressions of b, which has a's axes, to a. A load of what a stores becomes that value.
func absorb(a, b *loop.Nest) {
	stores := slices.DeleteFunc(slices.Clone(a.Exprs), func(e *loop.Expr) bool { return e.Kind != loop.Store })
	slices.Reverse(stores)

	moved := make([]*loop.Expr, len(b.Exprs))
	for id, e := range b.Exprs {
		copied := *e
		copied.Operands(func(operand **loop.Expr) { *operand = moved[(*operand).ID] })
		at := slices.IndexFunc(stores, func(store *loop.Expr) bool { return store.Buffer == e.Buffer })
		if e.Kind == loop.Load && at >= 0 {
			moved[id] = stores[at].Args[0]
		} else {
			moved[id] = a.Intern(&copied)
		}
	}
}
