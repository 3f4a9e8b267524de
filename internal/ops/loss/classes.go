package loss

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// classDim is the dimension of the classes in scores of a rank.
func classDim(rank int) int { return min(rank-1, 1) }

func checkTarget(self, target, weight ops.Value) {
	switch {
	case self.Rank() == 0:
		diag.Raise(diag.Value, "Expected 1 or more dimensions (got 0)")
	case self.Rank() > 1 && (target.Rank() == 0 || !self.Size(0).Eq(target.Size(0))):
		diag.Raise(diag.Value, "Expected input batch_size (%d) to match target batch_size (%d).",
			self.Size(0).Hint(), min(target.Rank(), 1)*target.Size(0).Hint())
	case self.Rank() == 1 && !target.Numel().Is(1):
		diag.Raise(diag.Value, "For 1D input, 1D target must have size 1, but got target size: %s", target.Shape())
	case self.Rank() > 1 && !graph.Equal(self.Sizes()[2:], target.Sizes()[1:]):
		diag.Raise(diag.Runtime, "Expected target size %s, got %s",
			ops.FormatSizes(slices.Concat(self.Sizes()[:1], self.Sizes()[2:])), target.Shape())
	case target.DType() != dense.Int64 && target.DType() != dense.Uint8:
		diag.Raise(diag.Runtime, "expected target dtype to be Long or Byte, but got %s", target.DType().ATenName())
	}
	checkClassWeights(self, weight)
	if weight.Defined() && weight.DType() != self.DType() {
		diag.Raise(diag.Runtime,
			"expected scalar type %s but found %s", self.DType().ATenName(), weight.DType().ATenName())
	}
}

func checkClassWeights(self, weight ops.Value) {
	classes := self.Size(classDim(self.Rank()))
	if weight.Defined() && (weight.Rank() != 1 || !weight.Size(0).Eq(classes)) {
		diag.Raise(diag.Runtime, "weight tensor should be defined either for all %d classes or no classes but got "+
			"weight tensor of shape: %s", classes.Hint(), weight.Shape())
	}
}

// labels are class targets, of which some may be ignored.
type labels struct {
	// classes has 0 where the target is ignored.
	classes, counted ops.Value
}

func readLabels(target ops.Value, ignore graph.Int) labels {
	target = target.Cast(dense.Int64)
	counted := target.Ne(ignore)
	return labels{counted.Where(target, 0), counted}
}

// weights gives what each target counts for.
func (l labels) weights(perClass ops.Value, dtype dense.DType) ops.Value {
	if !perClass.Defined() {
		return l.counted.Cast(dtype)
	}
	return l.counted.Where(perClass.Cast(dtype).Take(l.classes), 0)
}

// reduce takes a mean to be over the targets' weights.
func (l labels) reduce(losses, perClass ops.Value, reduction int) ops.Value {
	losses = l.counted.Where(losses, 0)
	if reduction == mean {
		return losses.Sum().Div(l.weights(perClass, losses.DType()).Sum())
	}
	return reduce(losses, reduction)
}

func nll(t *ops.Tracer, self, target, weight ops.Value, reduction int, ignore graph.Int) ops.Value {
	checkTarget(self, target, weight)
	if self.Rank() == 1 {
		return nll(t, self.Unsqueeze(0), target.Reshape([]int{1}), weight, reduction, ignore).Squeeze()
	}
	if self.Size(1).Is(0) && !target.Layout().IsEmpty() {
		diag.Raise(diag.Index, "Target is out of bounds: there are no classes.")
	}

	l := readLabels(target, ignore)
	inRange := l.classes.Ge(0).LogicalAnd(l.classes.Lt(self.Size(1)))
	l.classes = t.Check(l.classes, inRange, diag.Index, "Target {} is out of bounds.")
	places := ops.Map(ops.Span(0, target.Rank()), func(dim int) ops.Value { return t.Coordinate(target.Sizes(), dim) })

	losses := t.Gather(target.Sizes(), self, slices.Insert(places, 1, l.classes)...).WidenFloat("nll_loss").Neg()
	if weight.Defined() {
		losses = losses.Mul(l.weights(weight, losses.DType()))
	}
	return l.reduce(losses, weight, reduction).Cast(self.DType())
}

// nllBackward compares with each class rather than scatter, so that it fuses with the backward of log_softmax.
func nllBackward(
	grad ops.Value, classes graph.Int, target, weight ops.Value, reduction int, ignore graph.Int,
) ops.Value {
	l := readLabels(target, ignore)
	slopes := l.weights(weight, grad.DType().Wide())
	if reduction == mean {
		slopes = slopes.Div(slopes.Sum())
	}
	slopes = l.counted.Where(slopes.Mul(grad.Widen()).Neg(), 0).Cast(grad.DType())

	dim := classDim(target.Rank() + 1)
	each := ops.Arange(grad.Builder(), classes).PerChannel(target.Rank() + 1)
	return each.Eq(l.classes.Unsqueeze(dim)).Where(slopes.Unsqueeze(dim), 0)
}

func crossEntropy(self, target, weight ops.Value, reduction int, ignore graph.Int, smoothing float64) ops.Value {
	if smoothing > 1 {
		diag.Raise(diag.Runtime, "label_smoothing must be between 0.0 and 1.0. Got: %g", smoothing)
	}
	dim := classDim(self.Rank())
	logs := self.LogSoftmax(dim)
	if graph.Equal(self.Sizes(), target.Sizes()) {
		return softCrossEntropy(logs, target, weight, reduction, ignore, smoothing)
	}

	loss := logs.NllLoss(target, weight, reduction, ignore)
	if smoothing <= 0 {
		return loss
	}
	uniform := logs.Times(weight.PerChannel(self.Rank())).Mean([]int{dim}).Neg()
	return loss.Mul(1 - smoothing).Add(readLabels(target, ignore).reduce(uniform, weight, reduction).Mul(smoothing))
}

// softCrossEntropy takes a probability for each class as its target.
func softCrossEntropy(logs, target, weight ops.Value, reduction int, ignore graph.Int, smoothing float64) ops.Value {
	if !target.DType().IsFloat() {
		diag.Raise(diag.Runtime, "Expected floating point type for target with class probabilities, got %s",
			target.DType().ATenName())
	}
	if ignore.Ge(graph.N(0)) {
		diag.Raise(diag.Runtime, "ignore_index is not supported for floating point target")
	}
	checkClassWeights(logs, weight)

	dim := classDim(logs.Rank())
	if smoothing > 0 {
		target = target.Mul(1 - smoothing).Add(smoothing / float64(logs.Size(dim).Value()))
	}
	return reduce(logs.Mul(target).Times(weight.PerChannel(logs.Rank())).Sum([]int{dim}).Neg(), reduction)
}
