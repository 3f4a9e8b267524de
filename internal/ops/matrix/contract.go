package matrix

import (
	"slices"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func inner(self, other ops.Value) ops.Value {
	if self.Rank() == 0 || other.Rank() == 0 {
		return self.Mul(other)
	}
	if !self.Size(-1).Eq(other.Size(-1)) {
		diag.Raise(diag.Runtime, "inner() the last dimension must match on both input tensors but got shapes %s and %s",
			self.Shape(), other.Shape())
	}
	return tensordot(self, other, []int{-1}, []int{-1})
}

func tensordot(self, other ops.Value, dimsSelf, dimsOther []int) ops.Value {
	if len(dimsSelf) != len(dimsOther) {
		diag.Raise(diag.Runtime, "both dimension lists should have same length")
	}
	requireSameDType("both inputs", self, other)

	left, right := term{self, ops.Span(0, self.Rank())}, term{other, ops.Span(self.Rank(), self.Rank()+other.Rank())}
	dimsSelf = ops.WrapDims(dimsSelf, self.Rank())
	for i, dim := range ops.WrapDims(dimsOther, other.Rank()) {
		right.labels[dim] = dimsSelf[i]
	}
	kept := slices.DeleteFunc(slices.Concat(left.labels, right.labels), func(label int) bool {
		return slices.Contains(dimsSelf, label)
	})
	return contract([]term{left, right}, kept)
}

// term is a tensor whose dimensions have labels. Dimensions with one label run together.
type term struct {
	ops.Value
	labels []int
}

// contract multiplies terms, from the left, and sums over the labels that the result lacks.
func contract(terms []term, result []int) ops.Value {
	order := slices.Clone(result)
	for _, t := range terms {
		for _, label := range t.labels {
			if !slices.Contains(order, label) {
				order = append(order, label)
			}
		}
	}
	operands := ops.Map(terms, func(t term) ops.Value { return t.diagonals().alignedTo(order) })
	var sizes []graph.Int
	for _, operand := range operands {
		sizes = ops.BroadcastSizes(sizes, operand.Sizes())
	}

	total, summed := operands[0], ops.Span(len(result), len(order))
	for i, next := range operands[1:] {
		finished := slices.DeleteFunc(slices.Clone(summed), func(dim int) bool {
			return slices.ContainsFunc(operands[i+2:], func(later ops.Value) bool { return !later.Size(dim).Is(1) })
		})
		total = contractPair(total, next, finished)
	}
	if len(operands) == 1 && len(summed) > 0 {
		return total.Sum(summed)
	}
	return total.Reshape(sizes[:len(result)])
}

// diagonals leaves one dimension for each label.
func (t term) diagonals() term {
	for second, label := range t.labels {
		first := slices.Index(t.labels, label)
		if first == second {
			continue
		}
		if !t.Size(first).Eq(t.Size(second)) {
			diag.Raise(diag.Runtime,
				"einsum(): a subscript is repeated for an operand but the sizes don't match, %d != %d",
				t.Size(second).Hint(), t.Size(first).Hint())
		}
		rest := slices.Delete(slices.Clone(t.labels), second, second+1)
		return term{t.Diagonal(0, first, second).Movedim(-1, first), rest}.diagonals()
	}
	return t
}

// alignedTo gives a dimension for each label of order, of size 1 for those that the term lacks.
func (t term) alignedTo(order []int) ops.Value {
	v, dims := t.Value, make([]int, len(order))
	for i, label := range order {
		if dims[i] = slices.Index(t.labels, label); dims[i] < 0 {
			v, dims[i] = v.Unsqueeze(-1), v.Rank()
		}
	}
	return v.Permute(dims)
}

// contractPair multiplies two tensors of one rank and sums over dims, which keep size 1, as one matrix product.
func contractPair(a, b ops.Value, dims []int) ops.Value {
	var batch, rows, depth, columns []int
	for dim := range a.Rank() {
		inA, inB, summed := !a.Size(dim).Is(1), !b.Size(dim).Is(1), slices.Contains(dims, dim)
		switch {
		case summed && inA && inB:
			depth = append(depth, dim)
		case summed:
			a, b, batch = sumAlong(a, dim), sumAlong(b, dim), append(batch, dim)
		case inA == inB:
			batch = append(batch, dim)
		case inA:
			rows = append(rows, dim)
		default:
			columns = append(columns, dim)
		}
	}
	if len(depth) == 0 {
		return a.Mul(b)
	}
	// Swapping the factors leaves the result in the order that was asked for.
	if len(rows) > 0 && len(columns) > 0 && slices.Max(columns) < rows[0] {
		a, b, rows, columns = b, a, columns, rows
	}

	stack := func(v ops.Value, down, across, absent []int) ops.Value {
		shape := append(sizesAt(v, batch), graph.ProductOf(sizesAt(v, down)), graph.ProductOf(sizesAt(v, across)))
		return v.Permute(slices.Concat(batch, down, across, absent)).Reshape(shape)
	}
	product := stack(a, rows, depth, columns).Matmul(stack(b, depth, columns, rows))
	shape := slices.Concat(sizesAt(a, batch), sizesAt(a, rows), sizesAt(b, columns))
	return term{product.Reshape(shape), slices.Concat(batch, rows, columns)}.alignedTo(ops.Span(0, a.Rank()))
}

func sumAlong(v ops.Value, dim int) ops.Value {
	if v.Size(dim).Is(1) {
		return v
	}
	return v.Sum([]int{dim}, true, v.DType())
}

func sizesAt(v ops.Value, dims []int) []graph.Int { return ops.Map(dims, v.Size) }
