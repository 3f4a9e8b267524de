package index

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func nonzero(self ops.Value) ops.Value {
	mask := self.Cast(dense.Bool).Contiguous().Data()
	truths, count := dense.Flat[bool](mask), 0
	for _, truth := range truths {
		if truth {
			count++
		}
	}

	// Each dimension's positions lie together, as they do in PyTorch.
	result, positions := ops.NewIntegers(self.Builder(), len(mask.Sizes), count)
	found := 0
	for flat, truth := range truths {
		if !truth {
			continue
		}
		for dim, size := range slices.Backward(mask.Sizes) {
			flat, positions[dim*count+found] = flat/size, int64(flat%size)
		}
		found++
	}
	return result.T().Detach()
}

func nonzeroColumns(self ops.Value) []ops.Value { return self.Atleast1d().Nonzero().Unbind(1) }

func maskedSelect(self, mask ops.Value) ops.Value {
	if mask.DType() != dense.Bool {
		diag.Raise(diag.Runtime, "masked_select: expected BoolTensor for mask")
	}
	both := ops.BroadcastTensors(self.Builder(), []ops.Value{self.Atleast1d(), mask})
	return both[0].Index(both[1:])
}

// maskedScatter needs no data: the running count of the mask says which element of source each place takes.
func maskedScatter(t *ops.Tracer, self, mask, source ops.Value) ops.Value {
	requireSameDType("masked_scatter", self, source)
	if mask.DType() != dense.Bool {
		diag.Raise(diag.Runtime, "masked_scatter_ only supports boolean masks, but got mask with dtype %s",
			mask.DType().ATenName())
	}
	sizes := ops.BroadcastSizes(mask.Sizes(), self.Sizes())
	counts := mask.Expand(sizes).Flatten().Cumsum(0)
	counts = t.Check(counts, counts.Le(source.Numel()), diag.Runtime,
		"Number of elements of source < number of ones in mask")
	if source.Layout().IsEmpty() {
		return t.Pack(self.Expand(sizes), self.DType())
	}
	taken := t.Gather(counts.Sizes(), source.Flatten(), counts.Sub(1).ClampMin(0))
	return t.Pack(mask.Where(taken.View(sizes), self), self.DType())
}

func binCount(self, weights ops.Value, fewest graph.Int) ops.Value {
	switch {
	case !self.DType().IsInteger():
		ops.RefuseDType("bincount_cpu", self.DType())
	case fewest.Lt(graph.N(0)):
		diag.Raise(diag.Runtime, "minlength should be >= 0")
	case self.Layout().IsEmpty():
		return self.NewZeros(fewest, dense.Int64)
	case self.Rank() != 1 || self.Min().Integers()[0] < 0:
		diag.Raise(diag.Runtime, "bincount only supports 1-d non-negative integral inputs.")
	case !weights.Defined():
		weights = self.OnesLike(dense.Int64)
	case !graph.Equal(weights.Sizes(), self.Sizes()):
		diag.Raise(diag.Runtime, "weights should be 1-d and have the same length as input")
	case weights.DType() != dense.Float32:
		weights = weights.Cast(dense.Float64)
	}
	bins := fewest.Max(graph.N(self.Max().Integers()[0] + 1))
	return weights.NewZeros(bins).IndexAdd(0, self.Cast(dense.Int64), weights)
}
