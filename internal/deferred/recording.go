// Package deferred compiles Go functions on tensors.
//
// Go code cannot be guarded, so the function runs on every call. Its operators are only noted in a Recording, which
// costs a look-up of their results' layouts each. The notes then find their program in the function's Cache.
// Only operators that write to none of their arguments may be noted.
package deferred

import (
	"errors"
	"fmt"
	"slices"

	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/ops"
)

// Recording is one call of a function. It is for one goroutine at a time, and fails by throwing.
type Recording struct {
	cache *Cache
	// transient holds the storage that is known not to outlast the call. Any other is taken for weights.
	transient map[*dense.Storage]bool
	segment
}

// segment is what has been noted and not yet run.
type segment struct {
	steps  []step
	inputs []input
	// places and sharers give the position of a tensor among the inputs, and of the first that has some storage.
	places  map[*ops.Tensor]int
	sharers map[*dense.Storage]int
	// structure tells the segment from any that needs another program, but for its floats.
	structure key
	floats    []int
	promises  int
}

type step struct {
	// label starts the message of an error.
	label   string
	op      *ops.Op
	args    []any
	results []*ops.Tensor
}

// input is a tensor from outside, with the count of writes to it when it was first used.
type input struct {
	*ops.Tensor
	edits int
}

// promise is the Owner of a tensor that stands for a result, and has a layout but no storage.
type promise struct {
	number       int
	requiresGrad bool
	// Once its step has run, one of these is set.
	value *ops.Tensor
	err   error
}

// Resolve gives the tensor that t stands for, or the error in computing it. It gives t itself if that is a plain
// tensor or if its step has not run.
func Resolve(t *ops.Tensor) (*ops.Tensor, error) {
	if p := promiseOf(t); p != nil && (p.value != nil || p.err != nil) {
		return p.value, p.err
	}
	return t, nil
}

func promiseOf(t *ops.Tensor) *promise {
	if t.Storage != nil {
		return nil
	}
	p, _ := t.Owner.(*promise)
	return p
}

// IsPromised reports whether t stands for a result.
func IsPromised(t *ops.Tensor) bool { return promiseOf(t) != nil }

// RequiresGrad is autograd.RequiresGrad for a tensor that may stand for a result.
func RequiresGrad(t *ops.Tensor) bool {
	if p := promiseOf(t); p != nil {
		return p.requiresGrad
	}
	return autograd.RequiresGrad(t)
}

// Begin starts a call.
func (c *Cache) Begin() *Recording {
	return &Recording{cache: c, transient: map[*dense.Storage]bool{}, segment: newSegment()}
}

func newSegment() segment {
	return segment{places: map[*ops.Tensor]int{}, sharers: map[*dense.Storage]int{}}
}

// MarkTransient says that a tensor is not a weight: the next call will have another in its place.
func (r *Recording) MarkTransient(t *ops.Tensor) {
	if t.Storage != nil {
		r.transient[t.Storage] = true
	}
}

// Call notes an operator, and gives tensors that stand for its results. One whose results' sizes
// depend on data runs at once, after all that was noted before.
func (r *Recording) Call(e *dispatch.Engine, label string, op *ops.Op, args []any) []*ops.Tensor {
	args = resolved(args)
	outline := r.cache.outlineOf(e, op, args)
	s := step{label: label, op: op, args: args}
	for _, result := range outline.results {
		s.results = append(s.results, &ops.Tensor{
			Layout: result.Layout, Owner: &promise{number: r.promises, requiresGrad: result.requiresGrad},
		})
		r.promises++
	}
	if outline.needsData {
		r.Settle(e)
		return r.runStep(e.NewContext(), s)
	}

	r.structure.add(outline.id)
	for t := range ops.Tensors(args) {
		r.use(t)
	}
	r.floats = appendFloats(r.floats, args)
	r.steps = append(r.steps, s)
	return s.results
}

// use adds to the structure where a tensor comes from.
func (r *Recording) use(t *ops.Tensor) {
	if t.Number != nil {
		return
	}
	if p := promiseOf(t); p != nil {
		r.structure.add(-1 - p.number)
		return
	}
	if place, known := r.places[t]; known {
		r.structure.add(place)
		return
	}

	place := len(r.inputs)
	r.places[t], r.inputs = place, append(r.inputs, input{t, t.Storage.Edits})
	first, shared := r.sharers[t.Storage]
	if !shared {
		r.sharers[t.Storage], first = place, place
	}
	r.structure.add(place, first, originOf(t)-originOf(r.inputs[first].Tensor), bit(r.isWeight(t.Storage)))
}

func (r *Recording) isWeight(s *dense.Storage) bool { return !r.transient[s] && !s.Borrowed() }

func originOf(t *ops.Tensor) int { return t.Offset.Value() * t.DType.Size() }

var errOverwritten = errors.New("an operand was overwritten before the compiled function ended: " +
	"call Assign outside the function")

// Settle runs what has been noted one operator at a time, so that every promise has its value or its error.
func (r *Recording) Settle(e *dispatch.Engine) {
	c := e.NewContext()
	for _, s := range r.steps {
		var values []*ops.Tensor
		err := r.obstacle(s)
		if err == nil {
			if err = diag.Try(func() { values = r.runStep(c, s) }); err != nil {
				err = fmt.Errorf("%s: %w", s.label, err)
			}
		}
		for i, result := range s.results {
			p := promiseOf(result)
			if p.err = err; err == nil {
				p.value = values[i]
			}
		}
	}
	r.segment = newSegment()
}

// obstacle gives the error of a step's operand, if one has any.
func (r *Recording) obstacle(s step) error {
	for t := range ops.Tensors(s.args) {
		if _, err := Resolve(t); err != nil {
			return err
		}
		if place, isInput := r.places[t]; isInput && r.inputs[place].isOverwritten() {
			return fmt.Errorf("%s: %w", s.label, errOverwritten)
		}
	}
	return nil
}

func (in input) isOverwritten() bool { return in.Storage.Edits != in.edits }

func resolved(args []any) []any {
	return ops.MapTensors(args, func(t *ops.Tensor) *ops.Tensor {
		value, err := Resolve(t)
		if err != nil {
			diag.Throw(err)
		}
		return value
	})
}

func (r *Recording) runStep(c *dispatch.Context, s step) []*ops.Tensor {
	values := slices.Collect(ops.Tensors(c.Call(s.op, resolved(s.args))))
	if !s.op.ReturnsView() {
		for _, value := range values {
			r.MarkTransient(value)
		}
	}
	return values
}

// Finish keeps the promises among the wanted tensors, by one compiled program. If that cannot be made or fails, it
// settles instead, which finds the step that is at fault.
func (r *Recording) Finish(e *dispatch.Engine, wanted []*ops.Tensor) {
	var outputs []*promise
	r.structure.add(endOfSteps)
	for _, t := range wanted {
		if p := promiseOf(t); p != nil && p.value == nil && p.err == nil && !slices.Contains(outputs, p) {
			outputs = append(outputs, p)
			r.structure.add(p.number)
		}
	}

	if len(outputs) > 0 && (slices.ContainsFunc(r.inputs, input.isOverwritten) || r.runCompiled(e, outputs) != nil) {
		r.Settle(e)
	}
	r.segment, r.transient = segment{}, nil
}

// endOfSteps is the id of no outline.
const endOfSteps = 0

func (r *Recording) runCompiled(e *dispatch.Engine, outputs []*promise) (err error) {
	defer diag.Catch(&err)
	for i, value := range r.cache.programFor(e, r, outputs).run(r) {
		outputs[i].value = value
	}
	return nil
}
