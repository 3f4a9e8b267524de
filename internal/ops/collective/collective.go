// Package collective holds the operators that exchange tensors among ranks. They can fail, so a graph keeps their order.
package collective

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/distributed"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/mpi"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/parallel"
)

func exchange(
	t *ops.Tracer, self ops.Value, group int, kind string, count graph.Int, combiner string, peer int, sent, received []int,
) ops.Value {
	c := distributed.Collective{Kind: mpi.Kind(kind), Combiner: combiner, Peer: peer, Sent: sent, Received: received}
	return emit(t, group, c, self, []graph.Int{count})
}

func sumOverRanks(t *ops.Tracer, self ops.Value, group int) ops.Value {
	return emit(t, group, distributed.Collective{Kind: mpi.AllReduce, Combiner: "sum"}, self, self.Sizes())
}

func emit(t *ops.Tracer, id int, c distributed.Collective, self ops.Value, sizes []graph.Int) ops.Value {
	group := distributed.Find(id)
	if group == nil {
		diag.Raise(diag.Value, "there is no process group %d", id)
	}
	c.DType = self.DType()
	return t.Routine(&graph.RoutineAttr{
		Name: string(c.Kind), Results: []graph.Layout{graph.Contiguous(c.DType, sizes)}, CanFail: true,
		Run: func(_ *parallel.Turn, in, out []dense.View) error {
			return Failure(group.Run(c, in[0].FlatBytes(), out[0].FlatBytes()))
		},
		Keep: func(out []dense.View) func() {
			result := slices.Clone(out[0].FlatBytes())
			return func() { group.Rewind(result) }
		},
	}, self.Contiguous())[0]
}

// Failure makes an operator's error of one from package distributed, which may be nil.
func Failure(err error) error {
	if err == nil {
		return nil
	}
	return diag.Errorf(diag.Distributed, "%v", err)
}
