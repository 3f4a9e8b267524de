package loss

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// scoreRows gives scores as [samples, classes], in the wide dtype.
func scoreRows(name string, self, target ops.Value) ops.Value {
	if self.Rank() > 2 || self.Size(-1).Is(0) {
		diag.Raise(diag.Runtime,
			"Expected non-empty vector or matrix with optional 0-dim batch size, but got: %s", self.Shape())
	}
	if target.DType() != dense.Int64 {
		diag.Raise(diag.Runtime, "%s: expected a target of type Long but found %s", name, target.DType().ATenName())
	}
	return self.WidenFloat(name).Atleast2d()
}

func multiMargin(self, target ops.Value, p int, margin float64, weight ops.Value, reduction int) ops.Value {
	scores := scoreRows("multi_margin_loss", self, target)
	if target.Rank() > 1 || !target.Numel().Eq(scores.Size(0)) {
		diag.Raise(diag.Runtime, "inconsistent target size: got %s for input %s", target.Shape(), self.Shape())
	}
	checkClassWeights(scores, weight)

	right := target.Reshape([]graph.Int{scores.Size(0), graph.N(1)})
	shortfalls := scores.Gather(1, right).Rsub(margin).Add(scores).Relu().Pow(p)
	others := ops.Arange(self.Builder(), scores.Size(1)).Ne(right)
	losses := others.Where(shortfalls, 0).Mean([]int{1}, true)
	if weight.Defined() {
		losses = losses.Mul(weight.Detach().Take(right))
	}
	return reduce(losses.Reshape(target.Sizes()), reduction).Cast(self.DType())
}

// multilabelMargin reads each sample's classes up to the first -1.
func multilabelMargin(self, target ops.Value, reduction int) ops.Value {
	scores := scoreRows("multilabel_margin_loss", self, target)
	if max(target.Rank(), 1) != max(self.Rank(), 1) || !graph.Equal(target.Atleast2d().Sizes(), scores.Sizes()) {
		diag.Raise(diag.Runtime, "inconsistent target size: got %s for input %s", target.Shape(), self.Shape())
	}
	target = target.Atleast2d()
	target = target.Checked(target.Ge(-1).LogicalAnd(target.Lt(scores.Size(1))), "target is out of range")
	listed := target.Lt(0).Cumsum(1).Eq(0)

	// Pairs are [samples, listed class, any class].
	isRight := listed.Where(target, -1).Unsqueeze(2).Eq(ops.Arange(self.Builder(), scores.Size(1)))
	counted := listed.Unsqueeze(2).LogicalAnd(isRight.Any([]int{1}, true).LogicalNot())
	shortfalls := scores.Gather(1, target.ClampMin(0)).Rsub(1).Unsqueeze(2).Add(scores.Unsqueeze(1)).Relu()
	losses := counted.Where(shortfalls, 0).Sum([]int{1, 2}).Div(scores.Size(1))
	return reduce(losses.Reshape(self.Sizes()[:max(self.Rank()-1, 0)]), reduction).Cast(self.DType())
}
