package order

import (
	"cmp"
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func unique(self ops.Value, dim ops.Option[int]) (values, inverse, counts ops.Value) {
	return distinct(self, dim, true)
}

func uniqueConsecutive(self ops.Value, dim ops.Option[int]) (values, inverse, counts ops.Value) {
	return distinct(self, dim, false)
}

// distinct groups equal neighbours among the slices along dim, or among all elements, after sorting them if asked.
func distinct(self ops.Value, dim ops.Option[int], sorted bool) (values, inverse, counts ops.Value) {
	items, along, inverseSizes := self.Flatten(), 0, self.Sizes()
	if dim.Given {
		if self.Rank() == 0 {
			diag.Raise(diag.Index, "Dimension specified as %d but tensor has no dimensions", dim.Value)
		}
		items, along, inverseSizes = self, dim.Value, []graph.Int{self.Size(dim.Value)}
	}
	rows := items.Detach().Movedim(along, 0).Unsqueeze(-1).Flatten(1).Cast(ops.RowType(self.DType())).Contiguous()
	group := ops.ByRowType(rows, groupRows[float32], groupRows[float64], groupRows[int64])
	firsts, groups, sizes := group(rows.Data(), sorted)

	tensor := func(integers []int64) ops.Value {
		result, elements := ops.NewIntegers(self.Builder(), len(integers))
		copy(elements, integers)
		return result
	}
	return items.Detach().IndexSelect(along, tensor(firsts)), tensor(groups).View(inverseSizes), tensor(sizes)
}

// groupRows gives each group's first row, each row's group, and each group's size.
func groupRows[T ops.Element](rows dense.View, sorted bool) (firsts, groups, sizes []int64) {
	elements, width := dense.Flat[T](rows), rows.Sizes[1]
	row := func(i int) []T { return elements[i*width:][:width] }
	order := make([]entry, rows.Sizes[0])
	for i := range order {
		if order[i].place = i; width == 1 {
			order[i].key = keyOf(elements[i])
		}
	}
	if sorted && width == 1 {
		sortEntries(order)
	} else if sorted {
		byKey := func(x, y T) int { return cmp.Compare(keyOf(x), keyOf(y)) }
		slices.SortFunc(order, func(a, b entry) int {
			return cmp.Or(slices.CompareFunc(row(a.place), row(b.place), byKey), a.place-b.place)
		})
	}

	groups = make([]int64, len(order))
	for rank, e := range order {
		i := e.place
		if rank == 0 || !slices.Equal(row(i), row(order[rank-1].place)) {
			firsts, sizes = append(firsts, int64(i)), append(sizes, 0)
		}
		groups[i] = int64(len(firsts) - 1)
		sizes[groups[i]]++
	}
	return firsts, groups, sizes
}
