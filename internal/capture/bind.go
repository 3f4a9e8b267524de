package capture

import (
	"fmt"
	"reflect"

	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/vm"
)

// notes are what a recording knows of a source, besides its guards.
type notes struct {
	history *history
	stable  bool // it is state of a module, closure or global scope, and no argument
	used    bool // something relies on it

	known  *object.Dict // the keys that are guarded or written
	set    *object.Dict // those that the journal sets, and has not deleted since
	before value        // a copy from before the first write, against which later reads are guarded
	effect *journal
	past   past
}

// route is where a value was found.
type route struct {
	parent *source
	step   string
	// traceable is set if a traced number may take the place of a plain one there.
	traceable        bool
	fromData, stable bool
}

func (r *recorder) historyOf(at route) *history {
	if at.parent == nil {
		return r.history.child(at.step)
	}
	return at.parent.notes.history.child(at.step)
}

// bind starts to follow a value. It returns the guard on it, and the value for the recording to use,
// in which changing numbers are traced.
func (r *recorder) bind(v value, at route) (expectation, value) {
	switch v.(type) {
	case object.Int, object.Float:
		if at.traceable && r.varies(v, at) {
			s := r.newSource(v, at)
			return expectation{source: s, step: at.step}, r.traceSource(s, at.fromData)
		}
	}
	if _, isClass := v.(*object.Type); isClass || isConstant(v) {
		return expectation{constant: v, step: at.step}, v
	}
	if _, mutable := v.(object.Mutable); mutable && r.sources[v] != nil {
		return expectation{source: r.alias(r.sources[v], at), step: at.step}, v
	}
	s := r.newSource(v, at)
	return expectation{source: s, step: at.step}, r.follow(s, at.traceable)
}

func (r *recorder) newSource(v value, at route) *source {
	s := &source{
		header: &unchanging, dirty: true, value: v, class: v.Type(), goType: reflect.TypeOf(v),
		parent: at.parent, step: at.step,
		notes: &notes{history: r.historyOf(at), stable: at.stable || at.parent != nil && at.parent.notes.stable},
	}
	r.guards.sources = append(r.guards.sources, s)
	return s
}

// alias guards that a second path leads to the same object.
func (r *recorder) alias(first *source, at route) *source {
	second := r.newSource(first.value, at)
	second.class, second.notes.used = nil, true
	first.notes.used = true
	r.guards.aliases = append(r.guards.aliases, [2]*source{second, first})
	return second
}

// follow guards the fields of a new source that the interpreter reads without a report.
func (r *recorder) follow(s *source, traceable bool) value {
	if err := r.quiet.Enter(); err != nil {
		r.Break(nil, "a value is nested too deeply")
	}
	defer r.quiet.Leave()

	v := s.value
	r.sources[v] = s
	_, s.unique = v.(object.Mutable)
	s.notes.stable = s.notes.stable || r.holdsState(v)
	if _, ok := v.(object.Attributed); ok {
		for i, step := range []string{".__dict__", ".__slots__"} {
			if part := partOf(v, i); part != nil {
				guard, _ := r.bind(part, route{parent: s, step: step})
				s.parts[i] = guard.source
			}
		}
	}
	switch v := v.(type) {
	case *pytensor.Tensor, *object.Module:
	case *vm.Frame:
		s.volatile = true
	case *object.Instance:
		if v.Payload() != nil {
			r.readWhole(s)
		}
	case *object.Function, *object.Exception:
		r.readWhole(s)
	default:
		if !isCompound(v) {
			s.pinned = v
		} else if !s.unique {
			return r.readImmutable(s, traceable)
		}
	}
	return v
}

// holdsState reports whether the tensors under v are likely to be the same on each call.
func (r *recorder) holdsState(v value) bool {
	switch v := v.(type) {
	case *object.Function, *object.Module:
		return true
	case *object.Dict:
		return v.GetStr(r.quiet, "__name__") != nil // a frame's globals
	case *object.Instance:
		return v.Dict() != nil && v.Dict().GetStr(r.quiet, "_parameters") != nil
	}
	return false
}

// sourceOf returns the source of an old value. One that no reported read led to was reached through
// something that is guarded by identity, such as a class, so it is the same object in every run.
func (r *recorder) sourceOf(v value) *source {
	s := r.sources[v]
	if s == nil {
		name := fmt.Sprintf("<%s %#x>", object.TypeName(v), object.ID(r.quiet, v))
		s = r.newSource(v, route{step: name})
		s.pinned, s.notes.stable = v, true
		r.follow(s, false)
	}
	s.notes.used = true
	return s
}

// readImmutable guards a tuple or the like. If a number in it is traced, a copy takes its place.
func (r *recorder) readImmutable(s *source, traceable bool) value {
	state, replaced := r.guardWhole(s, s.value, traceable)
	if !replaced {
		return s.value
	}
	duplicate := blanks(r.quiet, s.value)(r.quiet)
	_ = fill(r.quiet, duplicate, state) // it has no keys
	r.sources[duplicate] = s
	return duplicate
}

// readWhole guards all of a mutable value, as it was when the segment began.
func (r *recorder) readWhole(s *source) {
	switch {
	case s.whole != nil:
	case s.notes.before != nil:
		r.guardWhole(s, s.notes.before, false)
	default:
		if state, replaced := r.guardWhole(s, s.value, true); replaced {
			r.substitute(s, state)
		}
	}
}

// substitute puts traced numbers in a mutable value for the length of the recording.
func (r *recorder) substitute(s *source, state contents) {
	dict, isDict := s.value.(*object.Dict)
	if r.preserve(s); !isDict {
		_ = fill(r.quiet, s.value, state) // numbers in a set are never replaced, so it has no keys
		return
	}
	for i := 0; i < len(state.values); i += 2 {
		_ = dict.Set(r.quiet, state.values[i], state.values[i+1]) // the key has been hashed before
	}
}

func (r *recorder) guardWhole(s *source, v value, traceable bool) (state contents, replaced bool) {
	state = open(r.quiet, v, contents{})
	s.whole = &wholeGuard{facts: state.facts}
	for i, item := range state.values {
		at := route{parent: s, step: r.stepTo(v, state, i), traceable: traceable && mayTrace(v, i, item)}
		at.fromData = r.call.afterData && v == value(r.call.execution.Top()) && r.steps == 0 && i == len(state.values)-1
		guard, used := r.bind(item, at)
		s.whole.values = append(s.whole.values, guard)
		if _, isFloat := used.(object.Float); used != item && !isFloat {
			state.values[i], replaced = used, true
		}
	}
	return state, replaced
}

// mayTrace reports whether all who read item i of a container are ready for a traced number.
func mayTrace(container value, i int, item value) bool {
	switch container.(type) {
	case *object.Tuple, *object.Slice, *object.List, *object.Cell, *vm.Frame:
		return true
	case *object.Dict:
		return i%2 == 1
	case *object.Instance, *object.Exception:
		_, isTuple := item.(*object.Tuple)
		return isTuple
	}
	return false
}

func (r *recorder) stepTo(container value, state contents, i int) string {
	switch container := container.(type) {
	case *object.Dict:
		if i%2 == 1 && isPlainKey(state.values[i-1]) {
			return r.keyStep(container, state.values[i-1])
		}
	case *object.Cell:
		return ".cell_contents"
	case *vm.Frame:
		switch state.values[i].(type) {
		case *vm.Frame, *object.Function:
		default:
			return fmt.Sprintf(".<temporary%d>", i)
		}
	case *object.Function:
		if cell := i - 2; cell >= 0 && cell < len(container.Closure) {
			return fmt.Sprintf(".__closure__[%d]", cell)
		} else if i < 2 {
			return [...]string{".__code__", ".__globals__"}[i]
		}
	}
	return fmt.Sprintf("[%d]", i)
}

func (r *recorder) keyStep(container, key value) string {
	if frame, ok := container.(*vm.Frame); ok {
		return "." + frame.Code().Locals[key.(object.Int)].Name
	}
	if key == value(GradKey) {
		return ".grad"
	}
	switch key := key.(type) {
	case *object.Str:
		return "['" + key.String() + "']"
	case *object.Type:
		return "[" + key.Name + "]"
	}
	return "[" + object.Describe(r.quiet, key) + "]"
}

// learn adds a plain key to a set of keys, which it makes if need be, and reports whether the key is new.
func (r *recorder) learn(keys **object.Dict, key value) bool {
	if *keys == nil {
		*keys = object.NewDict(r.quiet)
	}
	size := (*keys).Len(r.quiet)
	setItem(r.quiet, *keys, key, object.None)
	return (*keys).Len(r.quiet) > size
}

// readKey guards one entry of a dict, list or frame, or its absence.
func (r *recorder) readKey(s *source, key value) {
	_, isFrame := s.value.(*vm.Frame)
	if s.whole != nil && !isFrame || !r.learn(&s.notes.known, key) {
		return
	}
	item := itemOf(r.quiet, s.value, key)
	if _, traced := item.(*object.Traced); traced || r.isCopy(item) {
		r.readWhole(s) // a negative index has met what a positive one put there
		return
	}
	guard, used := r.bind(item, route{parent: s, step: r.keyStep(s.value, key), traceable: true})
	s.keys = append(s.keys, keyGuard{key, guard})
	if _, isFloat := used.(object.Float); used != item && !isFloat {
		r.preserveKey(s, key)
		setItem(r.quiet, s.value, key, used)
	}
}

// isCopy reports whether v is what readImmutable put in the place of a source's value.
func (r *recorder) isCopy(v value) bool {
	s := r.sources[v]
	return s != nil && s.value != v
}
