package loss

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func requireOneRank(name string, a, b, c ops.Value) {
	if a.Rank() != b.Rank() || a.Rank() != c.Rank() {
		diag.Raise(diag.Runtime,
			"%s: all tensors should have the same number of dimensions, but got shapes %s, %s and %s",
			name, a.Shape(), b.Shape(), c.Shape())
	}
}

func softMargin(self, target ops.Value, reduction int) ops.Value {
	agreement := weighted(self.WidenFloat("soft_margin_loss"), target.Detach())
	return reduce(agreement.LogSigmoid().Neg(), reduction).Cast(self.DType())
}

func hingeEmbedding(self, target ops.Value, margin float64, reduction int) ops.Value {
	apart := target.Ne(1).Where(self.Rsub(margin).ClampMin(0), 0)
	return reduce(apart.Add(target.Ne(-1).Where(self, 0)), reduction)
}

func marginRanking(input1, input2, target ops.Value, margin float64, reduction int) ops.Value {
	requireOneRank("margin_ranking_loss", input1, input2, target)
	return reduce(target.Neg().Mul(input1.Sub(input2)).Add(margin).ClampMin(0), reduction)
}

func cosineEmbedding(input1, input2, target ops.Value, margin float64, reduction int) ops.Value {
	if rank := target.Rank() + 1; rank > 2 || input1.Rank() != rank || input2.Rank() != rank {
		diag.Raise(diag.Runtime, "cosine_embedding_loss expects 1D inputs with a 0D target or 2D inputs with a 1D "+
			"target, but got shapes %s, %s and %s", input1.Shape(), input2.Shape(), target.Shape())
	}
	dot := func(a, b ops.Value) ops.Value { return a.Mul(b).Sum([]int{-1}) }
	cosine := dot(input1, input2).Div(dot(input1, input1).Add(1e-12).Mul(dot(input2, input2).Add(1e-12)).Sqrt())
	apart := target.Eq(-1).Where(cosine.Sub(margin).ClampMin(0), 0)
	return reduce(target.Eq(1).Where(cosine.Rsub(1), apart), reduction)
}

func tripletMargin(anchor, positive, negative ops.Value, margin, p, eps float64, swap bool, reduction int) ops.Value {
	requireOneRank("triplet_margin_loss", anchor, positive, negative)
	far := anchor.PairwiseDistance(negative, p, eps)
	if swap {
		far = far.Minimum(positive.PairwiseDistance(negative, p, eps))
	}
	return reduce(anchor.PairwiseDistance(positive, p, eps).Add(margin).Sub(far).ClampMin(0), reduction)
}

func pairwiseDistance(x1, x2 ops.Value, p, eps float64, keepdim bool) ops.Value {
	return x1.Sub(x2).Add(eps).LinalgVectorNorm(p, []int{-1}, keepdim)
}

func cosineSimilarity(x1, x2 ops.Value, dim int, eps float64) ops.Value {
	dtype, sizes := ops.ResultType(x1, x2), ops.BroadcastSizes(x1.Sizes(), x2.Sizes())
	if !dtype.IsFloat() {
		diag.Raise(diag.Runtime, "expected common dtype to be floating point, yet common dtype is %s", dtype.ATenName())
	}
	unit := func(x ops.Value, sizes []graph.Int) ops.Value {
		x = x.Cast(dtype).Widen().Expand(sizes)
		return x.Div(x.LinalgVectorNorm(2, []int{dim}, true).ClampMin(eps))
	}
	return unit(x1, sizes).Mul(unit(x2, sizes)).Sum([]int{dim}).Cast(dtype)
}

// pdist gives the distance of each row from each later one.
func pdist(self ops.Value, p float64) ops.Value {
	if self.Rank() != 2 || !self.DType().IsFloat() || p < 0 {
		diag.Raise(diag.Runtime, "pdist needs a floating point matrix and a p that is not negative, "+
			"but got %v of shape %s and p=%g", self.DType(), self.Shape(), p)
	}
	// Counted from the end, the pairs form a triangle whose rows hold 1, 2, 3...
	last := self.Size(0).Value() - 1
	pair := ops.Arange(self.Builder(), last*(last+1)/2).Flip([]int{0})
	row := pair.Mul(8).Add(1).Cast(dense.Float64).Sqrt().Sub(1).Div(2).Cast(dense.Int64)
	column := pair.Sub(row.Mul(row.Add(1)).FloorDivide(2))
	differences := self.IndexSelect(0, row.Rsub(last-1)).Sub(self.IndexSelect(0, column.Rsub(last)))
	if differences.Layout().IsEmpty() {
		return differences.Sum([]int{1})
	}
	return differences.LinalgVectorNorm(p, []int{1})
}
