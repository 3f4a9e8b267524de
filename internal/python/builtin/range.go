package builtin

import (
	"fmt"

	"github.com/magneto/magneto/internal/python/object"
)

func init() {
	define(object.RangeType, equalities(equalRanges), members{
		"__new__":      object.Constructor(newRange),
		"__repr__":     object.Query(rangeRepr),
		"__len__":      object.Query(func(r *object.Range) value { return object.Int(r.Len()) }),
		"__getitem__":  object.Method1(rangeItem),
		"__contains__": object.Method1(rangeContains),
		"__iter__":     object.Method0(walkRange),
		"__reversed__": object.Method0(walkRangeBack),
		"__reduce__":   object.Query(func(r *object.Range) value { return object.NewTuple(r.Type(), rangeBounds(*r)) }),
		"index":        object.Method1(indexInRange),
		"count":        object.Method1(countInRange),
		"start":        object.Computed(func(r *object.Range) value { return object.Int(r.Start) }),
		"stop":         object.Computed(func(r *object.Range) value { return object.Int(r.Stop) }),
		"step":         object.Computed(func(r *object.Range) value { return object.Int(r.Step) }),
	})
	define(object.SliceType, object.Comparisons(compareSlices), members{
		"__new__":    object.Constructor(newSlice),
		"__repr__":   object.Method0(sliceRepr),
		"__reduce__": object.Query(func(s *object.Slice) value { return object.NewTuple(s.Type(), sliceBounds(s)) }),
		"indices":    object.Method1(sliceIndices),
		"start":      object.Computed(func(s *object.Slice) value { return s.Start }),
		"stop":       object.Computed(func(s *object.Slice) value { return s.Stop }),
		"step":       object.Computed(func(s *object.Slice) value { return s.Step }),
	})
}

// checkBoundCount checks the arguments of range() and slice().
func checkBoundCount(class *object.Type, args object.Args) error {
	switch count := len(args.Values); {
	case len(args.Names) > 0:
		return object.TypeError.Errorf("%s() takes no keyword arguments", class.Name)
	case count == 0:
		return object.TypeError.Errorf("%s expected at least 1 argument, got 0", class.Name)
	case count > 3:
		return object.TypeError.Errorf("%s expected at most 3 arguments, got %d", class.Name, count)
	}
	return nil
}

func newRange(t *thread, class *object.Type, args object.Args) (value, error) {
	err := checkBoundCount(class, args)
	bounds := [3]int{2: 1}
	for i := 0; err == nil && i < len(args.Values); i++ {
		bounds[i], err = object.Index(t, args.Values[i])
	}
	if len(args.Values) == 1 {
		bounds[0], bounds[1] = 0, bounds[0]
	}
	if err == nil && bounds[2] == 0 {
		err = object.ValueError.Errorf("range() arg 3 must not be zero")
	}
	return object.Result(&object.Range{Start: bounds[0], Stop: bounds[1], Step: bounds[2]}, err)
}

func rangeBounds(r object.Range) *object.Tuple {
	return object.NewTuple(object.Int(r.Start), object.Int(r.Stop), object.Int(r.Step))
}

func rangeRepr(r *object.Range) value {
	if r.Step == 1 {
		return object.NewStr(fmt.Sprintf("range(%d, %d)", r.Start, r.Stop))
	}
	return object.NewStr(fmt.Sprintf("range(%d, %d, %d)", r.Start, r.Stop, r.Step))
}

func equalRanges(_ *thread, a, b *object.Range) (bool, error) {
	length := a.Len()
	return length == b.Len() && (length < 1 || a.Start == b.Start) && (length < 2 || a.Step == b.Step), nil
}

func rangeItem(t *thread, r *object.Range, key value) (value, error) {
	span, sliced, err := subscript(t, key, r.Len(), "range object")
	if sliced {
		part := &object.Range{Start: r.At(span.Start), Stop: r.At(span.Stop), Step: r.Step * span.Step}
		return object.Result(part, err)
	}
	return object.Result(object.Int(r.At(span.Start)), err)
}

// rangeIndex returns the index of n in r, or -1.
func rangeIndex(r object.Range, n int) int {
	if i := (n - r.Start) / r.Step; i >= 0 && i < r.Len() && r.At(i) == n {
		return i
	}
	return -1
}

func findInRange(t *thread, r *object.Range, sought value) (int, error) {
	if n, ok := object.AsInt(sought); ok && sought.Type().IsNative() {
		return rangeIndex(*r, int(n)), nil
	}
	for i := range r.Len() {
		if same, err := object.Equal(t, object.Int(r.At(i)), sought); same || err != nil {
			return i, err
		}
	}
	return -1, nil
}

func rangeContains(t *thread, r *object.Range, sought value) (value, error) {
	at, err := findInRange(t, r, sought)
	return object.Flag(at >= 0, err)
}

func countInRange(t *thread, r *object.Range, sought value) (value, error) {
	at, err := findInRange(t, r, sought)
	return object.Result(object.Int(min(at+1, 1)), err)
}

func indexInRange(t *thread, r *object.Range, sought value) (value, error) {
	at, err := findInRange(t, r, sought)
	if at < 0 {
		return nil, object.ValueError.Errorf("%s is not in range", object.Describe(t, sought))
	}
	return object.Result(object.Int(at), err)
}

var rangeIteratorType = object.NewIteratorType("range_iterator")

type rangeIterator struct {
	object.Header
	next, step, left int
}

func walkRange(t *thread, r *object.Range) (value, error) {
	return &rangeIterator{t.Born(), r.Start, r.Step, r.Len()}, nil
}

func walkRangeBack(t *thread, r *object.Range) (value, error) {
	return &rangeIterator{t.Born(), r.At(r.Len() - 1), -r.Step, r.Len()}, nil
}

func (*rangeIterator) Type() *object.Type { return rangeIteratorType }

func (it *rangeIterator) Fields() []any { return []any{&it.next, &it.step, &it.left} }

func (it *rangeIterator) Next(t *thread) (value, error) {
	return it.Step(t), nil
}

func (it *rangeIterator) Step(t *thread) value {
	if t.Write(it); it.left == 0 {
		return nil
	}
	item := it.next
	it.next, it.left = item+it.step, it.left-1
	return t.Int(object.Int(item))
}

func newSlice(_ *thread, class *object.Type, args object.Args) (value, error) {
	bounds := [3]value{object.None, object.None, object.None}
	if copy(bounds[:], args.Values) == 1 {
		bounds[0], bounds[1] = object.None, bounds[0]
	}
	slice := &object.Slice{Start: bounds[0], Stop: bounds[1], Step: bounds[2]}
	return object.Result(slice, checkBoundCount(class, args))
}

func sliceBounds(s *object.Slice) *object.Tuple { return object.NewTuple(s.Start, s.Stop, s.Step) }

func sliceRepr(t *thread, s *object.Slice) (value, error) {
	return containerRepr(t, s, "slice(", sliceBounds(s).Items, ")")
}

func compareSlices(t *thread, op object.CompareOp, self *object.Slice, operand value) (value, error) {
	if other, ok := operand.(*object.Slice); ok {
		return tuples.compare(t, op, sliceBounds(self), sliceBounds(other))
	}
	return object.NotImplemented, nil
}

func sliceIndices(t *thread, s *object.Slice, argument value) (value, error) {
	length, err := object.Index(t, argument)
	if err != nil {
		return nil, err
	} else if length < 0 {
		return nil, object.ValueError.Errorf("length should not be negative")
	}
	span, err := s.Indices(t, length)
	return object.Result(rangeBounds(span), err)
}
