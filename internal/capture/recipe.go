package capture

import (
	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/backend"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/vm"
)

// recipe rebuilds what a segment leaves behind: the values that it made and that are still reachable,
// and its writes to older ones. It works on numbered registers, one for each value, so aliases and
// cycles come out as they were.
type recipe struct {
	constants []value // the registers' first contents
	loads     []load
	borrowed  []*layoutGuard // the old tensors whose storage new ones share
	numbers   []numberRecipe
	tensors   []tensorRecipe
	blanks    []blankRecipe
	writes    []write // new values first, and each after those that it holds
	result    register
	// makesException bars a replay under the caller's own handler, whose exception would be the context.
	makesException bool
}

// register is an index among a replay's values. The first one holds nil.
type register int

type load struct {
	into   register
	source *source
}

type numberRecipe struct {
	into   register
	number graph.Scalar
}

type tensorRecipe struct {
	into      register
	class     *object.Type
	layout    graph.Layout
	dynamic   bool
	unwatched bool
	storage   int  // among the program's outputs, or if negative the complement of an index into borrowed
	isView    bool // of the borrowed tensor
	base      int  // of a view of new storage: its index among the tensors, or -1 if it is gone
	// refusal is the recorded tensor's autograd.WriteRefusal.
	refusal string
}

type blankRecipe struct {
	into register
	make func(t *thread) value
}

// write puts values into a target, in one of several ways.
type write struct {
	apply  func(t *thread, target value, state contents) error
	target register
	facts  []any
	values []register
}

// replay is the state of one use of a segment.
type replay struct {
	t         *thread
	numbers   []int
	registers []value
	values    []value // of the write in hand
	inputs    []backend.Input
	borrowed  []*ops.Tensor
	outputs   []*dense.Storage
	tensors   []*ops.Tensor
	edited    []*dense.Storage
	run       *autograd.Run
	operands  Operands
}

// gather copies what the guards found.
func (p *recipe) gather(r *replay) {
	r.registers = append(r.registers, p.constants...)
	for _, l := range p.loads {
		r.registers[l.into] = l.source.value
	}
	for _, guard := range p.borrowed {
		r.borrowed = append(r.borrowed, guard.tensor)
	}
}

func (p *recipe) makeTensors(r *replay) {
	for _, x := range p.tensors {
		tensor := &ops.Tensor{Layout: x.layout, Unwatched: x.unwatched}
		if x.dynamic {
			tensor.Layout = x.layout.Eval(r.numbers)
		}
		if x.storage >= 0 {
			tensor.Storage = r.outputs[x.storage]
		} else if tensor.Storage = r.borrowed[^x.storage].Storage; x.isView {
			tensor.Base = baseOf(r.borrowed[^x.storage])
		}
		if x.refusal != "" {
			autograd.RefuseWrites(tensor, x.refusal)
		}
		r.tensors = append(r.tensors, tensor)
		r.registers[x.into] = pytensor.New(r.t, x.class, tensor)
	}
	for i, x := range p.tensors {
		if x.base >= 0 {
			r.tensors[i].Base = r.tensors[x.base]
		}
	}
}

// apply makes the values other than tensors, does the writes, and returns the result.
func (p *recipe) apply(r *replay) (value, error) {
	t, registers := r.t, r.registers
	for _, n := range p.numbers {
		registers[n.into] = pytensor.FromScalar(t, n.number.Eval(r.numbers))
	}
	for _, b := range p.blanks {
		registers[b.into] = b.make(t)
	}
	for _, w := range p.writes {
		r.values = r.values[:0]
		for _, from := range w.values {
			r.values = append(r.values, registers[from])
		}
		if err := w.apply(t, registers[w.target], contents{w.facts, r.values}); err != nil {
			return nil, err
		}
	}
	return registers[p.result], nil
}

// The ways to write, besides fill.

func setItems(t *thread, target value, state contents) error {
	for i, key := range state.facts {
		setItem(t, target, key.(value), state.values[i])
	}
	return nil
}

func appendItems(t *thread, target value, state contents) error {
	for _, item := range state.values {
		target.(*object.List).Append(t, item)
	}
	return nil
}

func recycleFrame(t *thread, target value, _ contents) error {
	target.(*vm.Frame).Recycle(t)
	return nil
}

func retainFrame(_ *thread, target value, _ contents) error {
	target.(*vm.Frame).Retain()
	return nil
}

func setParts(_ *thread, target value, state contents) error {
	for i, part := range target.(object.Attributed).Base().Parts() {
		*part, _ = state.values[i].(*object.Dict)
	}
	return nil
}
