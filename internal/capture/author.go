package capture

import (
	"cmp"
	"slices"

	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/vm"
)

// author writes the recipe for the state that a recording has reached.
type author struct {
	*recorder
	recipe    recipe
	registers map[value]register
	tensors   []*ops.Tensor
	outputs   []*dense.Storage
	storages  map[*dense.Storage]int
	retained  map[*vm.Frame]bool // by new tracebacks

	obstacle *stop // why there can be no recipe
	// An iterator's position would be wrong in a table that is rebuilt with other gaps.
	iterated []value
	gapped   map[value]bool
}

func newAuthor(r *recorder) *author {
	return &author{
		recorder: r, recipe: recipe{constants: []value{nil}},
		registers: map[value]register{}, storages: map[*dense.Storage]int{}, gapped: map[value]bool{},
		retained: map[*vm.Frame]bool{},
	}
}

func (a *author) write(result value) *recipe {
	a.recipe.result = a.place(result)
	for _, s := range a.written {
		if !isFinishedFrame(s.value) && (!a.settings.SkipEffects || !s.isEffect()) {
			a.addEffect(s)
		}
	}
	a.addDeferredCalls()
	for _, s := range a.written {
		if isFinishedFrame(s.value) {
			a.addWrite(recycleFrame, a.place(s.value), contents{})
		}
	}
	a.linkViews()
	if slices.ContainsFunc(a.iterated, func(table value) bool { return a.gapped[table] }) {
		a.obstacle = obstacle(diag.LoopOverChanged, "a loop leaves the graph while it goes over a set or dict that it changed")
	}
	return &a.recipe
}

func isFinishedFrame(v value) bool {
	frame, isFrame := v.(*vm.Frame)
	return isFrame && frame.Finished()
}

// linkViews tells each new view which of the new tensors is its base.
func (a *author) linkViews() {
	places := map[*ops.Tensor]int{}
	for i, x := range a.tensors {
		places[x] = i
	}
	for i, x := range a.tensors {
		if base, found := places[baseOf(x)]; found && base != i {
			a.recipe.tensors[i].base = base
		}
	}
}

func (a *author) refuse(v value) {
	a.obstacle = obstacle(diag.LastingObject, "a '"+object.TypeName(v)+"' object that is made inside the graph outlives it")
}

func (a *author) allocate(constant value) register {
	a.recipe.constants = append(a.recipe.constants, constant)
	return register(len(a.recipe.constants) - 1)
}

// place returns the register that will hold v.
func (a *author) place(v value) register {
	if v == nil {
		return 0
	}
	if isConstant(v) {
		return a.allocate(v)
	}
	if known, ok := a.registers[v]; ok {
		return known
	}
	into := a.allocate(nil)
	a.registers[v] = into
	mutable, isMutable := v.(object.Mutable)
	traced, isTraced := v.(*object.Traced)
	switch s := a.sources[v]; {
	case s != nil:
		s.notes.used = true
		a.recipe.loads = append(a.recipe.loads, load{into, s})
	case isTraced:
		a.recipe.numbers = append(a.recipe.numbers, numberRecipe{into, traced.Expr.(graph.Scalar)})
	case isMutable && !a.t.IsNew(mutable):
		a.recipe.constants[into] = v // see sourceOf
	default:
		a.rebuild(v, into)
	}
	return into
}

func (a *author) placeAll(values []value) []register {
	registers := make([]register, len(values))
	for i, v := range values {
		registers[i] = a.place(v)
	}
	return registers
}

func (a *author) addWrite(apply func(*thread, value, contents) error, target register, state contents) {
	values := a.placeAll(state.values)
	a.recipe.writes = append(a.recipe.writes, write{apply, target, state.facts, values})
}

func (a *author) rebuild(v value, into register) {
	tensor, isTensor := v.(*pytensor.Tensor)
	if a.identified[v] || a.t.IsNew(v.Type()) || !isTensor && !isCompound(v) || a.quiet.Enter() != nil {
		a.refuse(v)
		return
	}
	defer a.quiet.Leave()
	if isTensor {
		a.rebuildTensor(tensor, into)
		if grad := gradOf(a.t, tensor); grad != object.None {
			a.addWrite(setItems, into, contents{[]any{GradKey}, []value{grad}})
		}
	} else {
		a.recipe.blanks = append(a.recipe.blanks, blankRecipe{into, blanks(a.quiet, v)})
		a.addFill(v, into)
	}
	switch v := v.(type) {
	case *vm.Frame:
		a.rebuildVariables(v, into)
	case *vm.Traceback:
		a.retain(v.Frame())
	case *object.Exception:
		if a.recipe.makesException = true; a.call.execution.Handling() != nil {
			a.refuse(v)
		}
		a.rebuildParts(v, into)
	case object.Attributed:
		a.rebuildParts(v, into)
	}
}

// retain keeps a traceback's frame. The last state of an old one then matters even if it has finished.
func (a *author) retain(f *vm.Frame) {
	if a.retained[f] {
		return
	}
	a.retained[f] = true
	a.addWrite(retainFrame, a.place(f), contents{})
	if s := a.sources[f]; s != nil && s.notes.effect != nil && f.Finished() {
		a.addEffect(s)
	}
}

func (a *author) addFill(v value, target register) {
	state := open(a.quiet, v, contents{})
	switch v.(type) {
	case *object.Dict, *object.Set:
		a.gapped[v] = len(state.facts) > 0
	}
	if isNativeIterator(v) {
		a.iterated = append(a.iterated, state.values...)
	}
	a.addWrite(fill, target, state)
}

func (a *author) rebuildVariables(f *vm.Frame, into register) {
	var state contents
	for slot := range f.Code().Locals {
		if v := f.Local(a.quiet, slot); v != nil {
			state.facts, state.values = append(state.facts, object.Int(slot)), append(state.values, v)
		}
	}
	a.addWrite(setItems, into, state)
}

func (a *author) rebuildParts(v object.Attributed, into register) {
	parts := make([]value, 2)
	for i, part := range v.Base().Parts() {
		if *part != nil {
			parts[i] = *part
		}
	}
	if parts[0] != nil || parts[1] != nil {
		a.addWrite(setParts, into, contents{values: parts})
	}
}

func (a *author) rebuildTensor(tensor *pytensor.Tensor, into register) {
	x := tensor.Peek()
	index, known := a.storages[x.Storage]
	viewed := a.bases[baseOf(x)]
	switch guard := cmp.Or(viewed, a.recorder.storages[x.Storage]); {
	case known && index >= 0:
	case x.Storage.Pending():
		index, a.outputs = len(a.outputs), append(a.outputs, x.Storage)
	case guard != nil:
		index, a.recipe.borrowed = ^len(a.recipe.borrowed), append(a.recipe.borrowed, guard)
	default:
		a.obstacle = obstacle(diag.LastingObject, "a tensor shares memory that is neither an input of the graph nor made by it")
	}
	a.storages[x.Storage] = index
	a.tensors = append(a.tensors, x)
	a.recipe.tensors = append(a.recipe.tensors, tensorRecipe{
		into: into, class: tensor.Type(), layout: x.Layout, dynamic: !x.Same(x.Eval(a.guards.symbols.Hints)),
		unwatched: x.Unwatched, storage: index, isView: viewed != nil, base: -1, refusal: autograd.WriteRefusal(x),
	})
}

func (a *author) addEffect(s *source) {
	effect := s.notes.effect
	_, isFrame := s.value.(*vm.Frame)
	if effect.whole && (effect.start.values == nil && effect.start.facts == nil ||
		!effect.start.equal(open(a.quiet, s.value, contents{}))) {
		a.addFill(s.value, a.place(s.value))
	}
	if effect.whole && !isFrame {
		return
	}
	if list, ok := s.value.(*object.List); ok {
		items := list.Items(a.quiet)
		a.addWrite(appendItems, a.place(list), contents{values: items[len(items)-effect.appended:]})
		return
	}
	a.addWrite(setItems, a.place(s.value), a.keyWrites(s.value, effect.keys))
}

// keyWrites pairs each key with its last value. Earlier writes are kept for the order that they give.
func (a *author) keyWrites(container value, writes []keyWrite) (state contents) {
	_, isFrame := container.(*vm.Frame)
	for _, w := range writes {
		var item value
		if !w.deleted {
			if item = itemOf(a.quiet, container, w.key); !isFrame {
				item = object.OrNone(item)
			}
		}
		state.facts, state.values = append(state.facts, w.key), append(state.values, item)
	}
	return state
}
