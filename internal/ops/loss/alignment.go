package loss

import (
	"math"
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/ops"
)

// impossible stands for the logarithm of zero, whose gradients would be NaN.
const impossible = -1e30

// ctc sums over all alignments of frames [time, batch, classes] with targets that are padded rows, or joined end to end.
func ctc(logs, targets, frames, lengths ops.Value, blank, reduction int, zeroInfinity bool) ops.Value {
	if logs.Rank() != 3 || !frames.Numel().Eq(logs.Size(1)) || !lengths.Numel().Eq(logs.Size(1)) ||
		logs.Layout().IsEmpty() {
		diag.Raise(diag.Runtime, "ctc_loss expects non-empty log_probs [T, N, C] and N lengths of each kind, "+
			"but got shapes %s, %s and %s", logs.Shape(), frames.Shape(), lengths.Shape())
	}
	frames, lengths = frames.Cast(dense.Int64).Reshape([]int{-1, 1}), lengths.Cast(dense.Int64).Reshape([]int{-1, 1})
	frames = frames.Checked(frames.Ge(0).LogicalAnd(frames.Le(logs.Size(0))),
		"Expected input_lengths to be between 0 and the number of frames")
	wide := logs.WidenFloat("ctc_loss")
	reached := align(wide, withBlanks(targets, lengths, blank), frames)

	// An alignment ends on the last label or on the blank after it.
	fromEnd := lengths.Mul(2).Sub(ops.Arange(logs.Builder(), reached.Size(1)))
	losses := fromEnd.Eq(0).LogicalOr(fromEnd.Eq(1)).Where(reached, impossible).Logsumexp([]int{1}).Neg()

	// PyTorch's gradient is that of the logits under a log_softmax. This term adds the difference, and no value.
	heard := ops.Arange(logs.Builder(), logs.Size(0)).Lt(frames).T()
	mass := heard.Where(wide.Exp().Sum([]int{2}), 0).Sum([]int{0})
	losses = losses.Add(mass.Sub(mass.Detach()))

	hopeless := math.Inf(1)
	if zeroInfinity {
		hopeless = 0
	}
	losses = losses.Gt(-impossible/2).Where(hopeless, losses)
	if reduction == mean {
		losses = losses.Div(lengths.Squeeze([]int{1}).ClampMin(1))
	}
	return reduce(losses, reduction).Cast(logs.DType())
}

// withBlanks gives the states that an alignment passes: a row for each target, with a blank around every label.
func withBlanks(targets, lengths ops.Value, blank int) ops.Value {
	longest := targets.Size(-1).Value()
	starts := ops.Arange(targets.Builder(), lengths.Size(0)).Unsqueeze(1).Mul(longest)
	if targets.Rank() == 1 {
		longest, starts = slices.Max(lengths.Integers()), lengths.Cumsum(0).Sub(lengths)
	}
	lengths = lengths.Checked(lengths.Ge(0).LogicalAnd(lengths.Le(longest)),
		"Expected target_lengths to be between 0 and the width of targets")

	states := ops.Arange(targets.Builder(), 2*longest+1)
	label := states.FloorDivide(2)
	isLabel := states.Remainder(2).Eq(1).LogicalAnd(label.Lt(lengths))
	symbols := targets.Cast(dense.Int64).Flatten().ConstantPadNd([]int{1, 0}, blank)
	return symbols.Take(isLabel.Where(starts.Add(label).Add(1), 0))
}

// align gives the log probability of being in each state after a sample's last frame.
func align(logs, states, frames ops.Value) ops.Value {
	count := states.Size(1)
	earlier := func(v ops.Value, steps int, fill any) ops.Value {
		return v.ConstantPadNd([]int{steps, 0}, fill).Narrow(1, 0, count)
	}
	maySkip := states.Ne(earlier(states, 2, -1))
	emitted := logs.Gather(2, states.Expand(ops.WithSize(logs.Sizes(), 2, count))).ClampMin(impossible)

	reached := ops.Arange(logs.Builder(), count).Eq(0).Where(logs.NewZeros(states.Sizes()), impossible)
	for time, frame := range emitted.Unbind(0) {
		ways := []ops.Value{
			reached, earlier(reached, 1, impossible), maySkip.Where(earlier(reached, 2, impossible), impossible),
		}
		reached = frames.Gt(time).Where(ops.Stack(logs.Builder(), ways).Logsumexp([]int{0}).Add(frame), reached)
	}
	return reached
}
