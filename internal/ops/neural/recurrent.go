package neural

import "github.com/magneto/magneto/internal/ops"

// A cell's gates are one operator, so that eager mode runs them as one kernel. Each takes the input's and the state's
// shares of the gates, side by side along the last dimension.

func lstmGates(fromInput, fromState, cell ops.Value) (hidden, nextCell ops.Value) {
	gates := fromInput.Add(fromState).Chunk(4, -1)
	admit, keep, fresh, emit := gates[0], gates[1], gates[2], gates[3]
	nextCell = keep.Sigmoid().Mul(cell).Add(admit.Sigmoid().Mul(fresh.Tanh()))
	return emit.Sigmoid().Mul(nextCell.Tanh()), nextCell
}

func gruGates(fromInput, fromState, state ops.Value) ops.Value {
	x, h := fromInput.Chunk(3, -1), fromState.Chunk(3, -1)
	fresh := x[2].Add(x[0].Add(h[0]).Sigmoid().Mul(h[2])).Tanh()
	return state.Sub(fresh).Mul(x[1].Add(h[1]).Sigmoid()).Add(fresh)
}
