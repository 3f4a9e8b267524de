package backend

import (
	"slices"

	"github.com/magneto/magneto/internal/backend/loop"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
)

// routine is the action of a Routine.
type routine struct {
	attr *graph.RoutineAttr
	// views lists the operands, which number in, and then the results.
	views []routineView
	in    int
	// kept is set if a later failure must rewind it.
	kept bool
}

type routineView struct {
	dense.View
	base int
	// block is set for memory in the arena.
	block block
}

func (b *binder) routine(call *loop.Call) *routine {
	r := &routine{attr: call.Node.Attr.(*graph.RoutineAttr), in: len(call.Operands)}
	r.kept = r.attr.Keep != nil && b.program.rewinds
	for _, operand := range slices.Concat(call.Operands, call.Results) {
		buffer := operand.Buffer
		r.views = append(r.views, routineView{b.view(operand.Layout), b.placeOf(buffer).base, b.blocks[buffer.ID]})
	}
	return r
}

func (r *routine) run(f *frame) error {
	views := make([]dense.View, len(r.views))
	for i, planned := range r.views {
		view, memory := planned.View, f.memory[planned.base]
		view.Storage = memory.Storage
		view.Offset += memory.Origin / view.DType.Size()
		if planned.base == arenaBase {
			view.Storage = dense.Wrap(f.bytesOf(planned.block))
		} else if skew := memory.Origin % view.DType.Size(); skew != 0 {
			view.Storage = dense.Wrap(memory.Storage.Bytes()[skew:])
		}
		views[i] = view
	}
	err := r.attr.Run(&f.turn, views[:r.in:r.in], views[r.in:])
	if r.kept && err == nil {
		f.rewinds = append(f.rewinds, r.attr.Keep(views[r.in:]))
	}
	return err
}
