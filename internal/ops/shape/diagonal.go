package shape

import (
	"slices"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func lowerTriangle(t *ops.Tracer, self ops.Value, diagonal graph.Int) ops.Value {
	return keepWhere(t, self, diagonalNumbers(t, "tril", self).Le(diagonal))
}

func upperTriangle(t *ops.Tracer, self ops.Value, diagonal graph.Int) ops.Value {
	return keepWhere(t, self, diagonalNumbers(t, "triu", self).Ge(diagonal))
}

// diagonalNumbers gives a matrix that holds 0 on the main diagonal, 1 above it, and so on.
func diagonalNumbers(t *ops.Tracer, name string, self ops.Value) ops.Value {
	if self.Rank() < 2 {
		diag.Raise(diag.Runtime, "%s: input tensor must have at least 2 dimensions", name)
	}
	places := t.Coordinates(self.Sizes()[self.Rank()-2:])
	return places[1].Sub(places[0])
}

func keepWhere(t *ops.Tracer, self, kept ops.Value) ops.Value {
	return t.Pack(t.Pointwise(graph.Where, kept, self, 0), self.DType())
}

func toOrFromDiagonal(self ops.Value, offset int) ops.Value {
	if self.Rank() == 1 {
		return self.DiagEmbed(offset)
	}
	if self.Rank() != 2 {
		diag.Raise(diag.Runtime, "diag(): Supports 1D or 2D tensors. Got %dD", self.Rank())
	}
	return self.Diagonal(offset).Clone(ops.ContiguousFormat)
}

func diagFlat(self ops.Value, offset int) ops.Value { return self.Flatten().DiagEmbed(offset) }

func diagEmbed(self ops.Value, offset, rowDim, columnDim int) ops.Value {
	self = self.Atleast1d()
	rows, columns := ops.WrapDim(rowDim, self.Rank()+1), ops.WrapDim(columnDim, self.Rank()+1)
	if rows == columns {
		diag.Raise(diag.Runtime, "diagonal dimensions cannot be identical %d, %d", rowDim, columnDim)
	}
	side := self.Size(-1).Add(graph.N(max(offset, -offset)))
	sizes := slices.Insert(slices.Clone(self.Sizes()[:self.Rank()-1]), min(rows, columns), side)
	sizes = slices.Insert(sizes, max(rows, columns), side)
	return self.NewZeros(sizes).DiagonalScatter(self, offset, rows, columns)
}

func fillDiagonal(self ops.Value, value graph.Scalar, wrap bool) ops.Value {
	if self.Rank() < 2 {
		diag.Raise(diag.Runtime, "dimensions must larger than 1")
	}
	if self.Rank() > 2 && !graph.Equal(self.Sizes()[1:], self.Sizes()[:self.Rank()-1]) {
		diag.Raise(diag.Runtime, "all dimensions of input must be of equal length")
	}
	blocks := []ops.Value{self}
	if wrap {
		blocks = self.Split(self.Size(1).Add(graph.N(1)))
	}
	for _, line := range blocks {
		for line.Rank() > 1 {
			line = line.Diagonal()
		}
		line.FillInPlace(value)
	}
	return self
}

func blockDiagonal(b ops.Builder, blocks []ops.Value) ops.Value {
	if len(blocks) == 0 {
		return ops.Empty(b, []int{1, 0})
	}
	var width, before graph.Int
	for i, block := range blocks {
		if block.Rank() > 2 {
			diag.Raise(diag.Runtime, "torch.block_diag: Input tensors must have 2 or fewer dimensions. "+
				"Input %d has %d dimensions", i, block.Rank())
		}
		width = width.Add(block.Size(-1))
	}
	bands := make([]ops.Value, len(blocks))
	for i, block := range blocks {
		end := before.Add(block.Size(-1))
		bands[i], before = block.Atleast2d().ConstantPadNd([]graph.Int{before, width.Sub(end)}), end
	}
	return ops.Cat(b, bands)
}
