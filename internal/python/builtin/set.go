package builtin

import (
	"errors"

	"github.com/magneto/magneto/internal/python/object"
)

// A setUpdate changes a set by the items of an iterable.
type setUpdate func(t *thread, s *object.Set, iterable value) error

var (
	setOperators = []object.BinaryOp{object.Or, object.And, object.Sub, object.Xor}
	setUpdates   = map[object.BinaryOp]setUpdate{
		object.Or: unite, object.And: intersect, object.Sub: subtract, object.Xor: toggle,
	}
	setIteratorType = object.NewIteratorType("set_iterator")
)

func init() {
	for _, class := range []*object.Type{object.SetType, object.FrozenSetType} {
		define(class, object.Comparisons(compareSets), operators(combineSets, setOperators...), members{
			"__repr__":     object.Func1(setRepr),
			"__len__":      object.Method0(setLength),
			"__contains__": object.Method1(setContains),
			"__iter__":     object.Method0(walkSet),
			"__reduce__":   reducer(object.ListType),
			"copy": object.Func1(func(t *thread, self value) (value, error) {
				if s, _ := object.As[*object.Set](self); self.Type() != object.FrozenSetType {
					return copySet(t, s), nil
				}
				return self, nil
			}),
			"union":                setDeriver(unite),
			"intersection":         setDeriver(intersect),
			"difference":           setDeriver(subtract),
			"symmetric_difference": withOneOperand(setDeriver(toggle)),
			"issubset":             inclusionTest(object.Le),
			"issuperset":           inclusionTest(object.Ge),
			"isdisjoint":           object.Func2(isDisjoint),
		})
	}
	define(object.FrozenSetType, members{"__new__": object.Constructor(newFrozenSet)})
	define(object.SetType, members{
		"__new__":                     emptyConstructor(func(t *thread) value { return object.NewSet(t) }),
		"__init__":                    object.Method(initSet),
		"__ior__":                     setAssignment(unite),
		"__iand__":                    setAssignment(intersect),
		"__isub__":                    setAssignment(subtract),
		"__ixor__":                    setAssignment(toggle),
		"update":                      setMutator(unite),
		"intersection_update":         setMutator(intersect),
		"difference_update":           setMutator(subtract),
		"symmetric_difference_update": withOneOperand(setMutator(toggle)),
		"add":                         object.Method1(addToSet),
		"discard":                     object.Method1(discardFromSet),
		"remove":                      object.Method1(removeFromSet),
		"pop":                         object.Method0(popFromSet),
		"clear":                       clearer((*object.Set).Clear),
	})
}

func unite(t *thread, s *object.Set, iterable value) error {
	if other, ok := iterable.(*object.Set); ok {
		iterable = object.NewTuple(other.Keys(t)...) // comparing members may change it
	}
	defer t.Hold(s)()
	return object.Each(t, iterable, func(item value) error { return s.Add(t, item) })
}

func intersect(t *thread, s *object.Set, iterable value) error {
	common := object.NewSet(t)
	err := object.Each(t, iterable, func(item value) error {
		if has, err := s.Has(t, item); !has {
			return err
		}
		return common.Add(t, item)
	})
	if err == nil {
		s.Assign(t, common)
	}
	return err
}

func subtract(t *thread, s *object.Set, iterable value) error {
	items, err := object.Collect(t, iterable) // first, because the iterable may be s
	for i := 0; err == nil && i < len(items); i++ {
		_, err = s.Discard(t, items[i])
	}
	return err
}

func toggle(t *thread, s *object.Set, iterable value) error {
	distinct := object.NewSet(t)
	if err := unite(t, distinct, iterable); err != nil {
		return err
	}
	return object.Each(t, distinct, func(item value) error {
		if removed, err := s.Discard(t, item); removed || err != nil {
			return err
		}
		return s.Add(t, item)
	})
}

func (update setUpdate) apply(t *thread, s *object.Set, args object.Args) error {
	var iterables []value
	err := args.Unpack(t, "update(*others)", &iterables)
	for i := 0; err == nil && i < len(iterables); i++ {
		err = update(t, s, iterables[i])
	}
	return err
}

func copySet(t *thread, s *object.Set) *object.Set {
	duplicate := object.NewSet(t)
	if s.Frozen() {
		duplicate = object.NewFrozenSet(t)
	}
	duplicate.Assign(t, s)
	return duplicate
}

func setDeriver(update setUpdate) *object.Builtin {
	return object.Method(func(t *thread, s *object.Set, args object.Args) (value, error) {
		result := copySet(t, s)
		return object.Result(result, update.apply(t, result, args))
	})
}

func setMutator(update setUpdate) *object.Builtin {
	return object.Method(func(t *thread, s *object.Set, args object.Args) (value, error) {
		return object.Done(update.apply(t, s, args))
	})
}

func withOneOperand(method *object.Builtin) *object.Builtin {
	method.Pure()
	return object.Func2(func(t *thread, self, other value) (value, error) {
		return object.Call(t, method, self, other)
	})
}

func isSet(v value) bool {
	return object.HasType(v, object.SetType) || object.HasType(v, object.FrozenSetType)
}

func setAssignment(update setUpdate) *object.Builtin {
	return inPlace(func(t *thread, s *object.Set, other value) (value, error) {
		if !isSet(other) {
			return object.NotImplemented, nil
		}
		return object.Done(update(t, s, other))
	})
}

func combineSets(t *thread, op object.BinaryOp, a, b value) (value, error) {
	left, ok := object.As[*object.Set](a)
	if !ok || !isSet(b) {
		return object.NotImplemented, nil
	}
	result := copySet(t, left)
	return object.Result(result, setUpdates[op](t, result, b))
}

func fillSet(t *thread, s *object.Set, args object.Args) error {
	var iterable value = object.EmptyTuple
	if err := args.Unpack(t, s.Type().Name+"(iterable?, /)", &iterable); err != nil {
		return err
	}
	return unite(t, s, iterable)
}

func newFrozenSet(t *thread, class *object.Type, args object.Args) (value, error) {
	if len(args.Values) == 1 && len(args.Names) == 0 && class == object.FrozenSetType && args.Values[0].Type() == class {
		return args.Values[0], nil
	}
	s := object.NewFrozenSet(t)
	return object.Result(s, fillSet(t, s, ownArguments(t, class, args)))
}

func initSet(t *thread, s *object.Set, args object.Args) (value, error) {
	s.Clear(t)
	return object.Done(fillSet(t, s, args))
}

func setRepr(t *thread, self value) (value, error) {
	s, _ := object.As[*object.Set](self)
	name := object.TypeName(self)
	if !t.EnterRepr(s) {
		return object.NewStr(name + "(...)"), nil
	}
	t.LeaveRepr()
	switch {
	case s.Len(t) == 0:
		return object.NewStr(name + "()"), nil
	case self.Type() != object.SetType:
		return containerRepr(t, s, name+"({", s.Keys(t), "})")
	}
	return containerRepr(t, s, "{", s.Keys(t), "}")
}

func setLength(t *thread, s *object.Set) (value, error) { return object.Int(s.Len(t)), nil }

// searchable lets a set be looked up, though it has no hash, as the frozenset that equals it.
func searchable(t *thread, key value) value {
	s, ok := object.As[*object.Set](key)
	if !ok || key.Type().Slot(t, object.SlotHash) != object.None {
		return key
	}
	frozen := object.NewFrozenSet(t)
	frozen.Assign(t, s)
	return frozen
}

func setContains(t *thread, s *object.Set, key value) (value, error) {
	return object.Flag(s.Has(t, searchable(t, key)))
}

func addToSet(t *thread, s *object.Set, key value) (value, error) { return object.Done(s.Add(t, key)) }

func discardFromSet(t *thread, s *object.Set, key value) (value, error) {
	_, err := s.Discard(t, searchable(t, key))
	return object.Done(err)
}

func removeFromSet(t *thread, s *object.Set, key value) (value, error) {
	if removed, err := s.Discard(t, searchable(t, key)); removed || err != nil {
		return object.Done(err)
	}
	return orKeyError(key, nil, nil)
}

func popFromSet(t *thread, s *object.Set) (value, error) {
	return orKeyError(object.NewStr("pop from an empty set"), s.Pop(t), nil)
}

// errFound ends a search through Each.
var errFound = errors.New("found")

// exists reports whether a test has the wanted outcome for some item of an iterable.
func exists(t *thread, iterable value, wanted bool, test func(item value) (bool, error)) (bool, error) {
	err := object.Each(t, iterable, func(item value) error {
		outcome, err := test(item)
		if err == nil && outcome == wanted {
			return errFound
		}
		return err
	})
	if errors.Is(err, errFound) {
		return true, nil
	}
	return false, err
}

func isDisjoint(t *thread, self, iterable value) (value, error) {
	shared, err := exists(t, iterable, true, func(item value) (bool, error) { return object.Contains(t, self, item) })
	return object.Flag(!shared, err)
}

// setLikeSize returns the size of a set or of a dict's keys or items, and -1 for anything else.
func setLikeSize(t *thread, v value) int {
	switch v := object.Unwrap(v).(type) {
	case *object.Set:
		return v.Len(t)
	case *dictView:
		if v.aspect != values {
			return v.dict.Len(t)
		}
	}
	return -1
}

func compareSets(t *thread, op object.CompareOp, a, b value) (value, error) {
	sizeA, sizeB := setLikeSize(t, a), setLikeSize(t, b)
	switch {
	case sizeB < 0:
		return object.NotImplemented, nil
	case op == object.Gt || op == object.Ge:
		return compareSets(t, op.Swapped(), b, a)
	case op == object.Ne:
		equal, err := compareSets(t, object.Eq, a, b)
		return object.Flag(equal == object.False, err)
	case !bool(object.Ordered(op, sizeA, sizeB)):
		return object.False, nil
	}
	a, b = object.Unwrap(a), object.Unwrap(b)
	outside, err := exists(t, a, false, func(item value) (bool, error) { return object.Contains(t, b, item) })
	return object.Flag(!outside, err)
}

func inclusionTest(op object.CompareOp) *object.Builtin {
	return object.Func2(func(t *thread, self, iterable value) (value, error) {
		other := object.NewSet(t)
		if err := unite(t, other, iterable); err != nil {
			return nil, err
		}
		return compareSets(t, op, self, other)
	})
}

type setIterator struct {
	object.Header
	set                   *object.Set // nil at the end
	position, size, given int
}

func walkSet(t *thread, s *object.Set) (value, error) {
	return &setIterator{Header: t.Born(), set: s, size: s.Len(t)}, nil
}

func (*setIterator) Type() *object.Type { return setIteratorType }

func (it *setIterator) Fields() []any { return []any{&it.set, &it.position, &it.size, &it.given} }

func (it *setIterator) Next(t *thread) (key value, err error) {
	t.Write(it)
	if it.set == nil {
		return nil, nil
	}
	if it.set.Len(t) != it.size {
		return nil, object.RuntimeError.Errorf("Set changed size during iteration")
	}
	if key, it.position = it.set.Next(t, it.position); key == nil {
		it.set = nil
	}
	it.given++
	return key, nil
}
