package object

import (
	"math"
	"slices"
)

// Tuple is a Python tuple. Items must not be written once Python can see it.
type Tuple struct{ Items []Value }

// EmptyTuple is ().
var EmptyTuple = &Tuple{}

// NewTuple takes ownership of items.
func NewTuple(items ...Value) *Tuple {
	if len(items) == 0 {
		return EmptyTuple
	}
	return &Tuple{items}
}

// CopyTuple returns a tuple of borrowed items. A short one takes a single allocation.
func CopyTuple(items ...Value) *Tuple {
	const short = 2
	if len(items) == 0 || len(items) > short {
		return NewTuple(slices.Clone(items)...)
	}
	whole := &struct {
		tuple Tuple
		items [short]Value
	}{}
	whole.items[0], whole.items[len(items)-1] = items[0], items[len(items)-1]
	whole.tuple.Items = whole.items[:len(items):len(items)]
	return &whole.tuple
}

// TupleOf converts Go items one by one.
func TupleOf[T any, V Value](items []T, convert func(T) V) *Tuple {
	values := make([]Value, len(items))
	for i, item := range items {
		values[i] = convert(item)
	}
	return NewTuple(values...)
}

// Type is tuple.
func (*Tuple) Type() *Type { return TupleType }

// List is a Python list.
type List struct {
	Header
	items []Value
}

// NewList takes ownership of items.
func NewList(t *Thread, items []Value) *List { return &List{Header: t.Born(), items: items} }

// Type is list.
func (*List) Type() *Type { return ListType }

// Len returns the number of items.
func (l *List) Len(t *Thread) int {
	t.Report(l, ReadLen, nil)
	return len(l.items)
}

// At returns the item at i, which counts from the end if negative, or nil if there is none.
func (l *List) At(t *Thread, i int) Value {
	if t != nil && t.Recorder != nil {
		t.observe(l, ReadKey, Int(i))
	}
	if i < 0 {
		i += len(l.items)
	}
	if uint(i) < uint(len(l.items)) {
		return l.items[i]
	}
	return nil
}

// Items returns the items. The slice is borrowed until Python next runs, and must not be written.
func (l *List) Items(t *Thread) []Value {
	t.Report(l, ReadAll, nil)
	return l.items
}

// firstCapacity spares a new list the copies of growing from one item to two, and to four.
const firstCapacity = 4

// Append adds an item at the end.
func (l *List) Append(t *Thread, item Value) {
	t.Report(l, WriteEnd, nil)
	l.version++
	if l.items == nil {
		l.items = make([]Value, 0, firstCapacity)
	}
	l.items = append(l.items, item)
}

// Edit returns the items for any change. The pointer is borrowed until Python next runs.
func (l *List) Edit(t *Thread) *[]Value {
	t.Report(l, WriteAll, nil)
	l.version++
	return &l.items
}

// Slice is a Python slice. A bound that was left out is None.
type Slice struct{ Start, Stop, Step Value }

// Type is slice.
func (*Slice) Type() *Type { return SliceType }

// Indices returns the indexes that the slice picks from a sequence of this length.
func (s *Slice) Indices(t *Thread, length int) (Range, error) {
	step, err := sliceBound(t, s.Step, 1)
	if err != nil {
		return Range{}, err
	}
	if step == 0 {
		return Range{}, ValueError.Errorf("slice step cannot be zero")
	}
	first, last := math.MinInt, math.MaxInt
	low, high := 0, length
	if step < 0 {
		first, last = last, first
		low, high = -1, length-1
	}
	start, err := sliceBound(t, s.Start, first)
	if err != nil {
		return Range{}, err
	}
	stop, err := sliceBound(t, s.Stop, last)
	clamp := func(i int) int {
		if i < 0 {
			i += length
		}
		return min(max(i, low), high)
	}
	return Range{clamp(start), clamp(stop), step}, err
}

func sliceBound(t *Thread, bound Value, fallback int) (int, error) {
	if n, ok := bound.(Int); ok {
		return max(int(n), -math.MaxInt), nil
	} else if bound == None {
		return fallback, nil
	}
	if !HasIndex(t, bound) {
		return 0, TypeError.Errorf("slice indices must be integers or None or have an __index__ method")
	}
	index, err := IndexValue(t, bound)
	if err != nil {
		return 0, err
	}
	if huge, ok := index.(*BigInt); ok {
		return huge.n.Sign() * math.MaxInt, nil
	}
	return max(int(index.(Int)), -math.MaxInt), nil
}

// Range is a Python range whose bounds fit in 64 bits. The value is a *Range.
type Range struct{ Start, Stop, Step int }

// Type is range.
func (*Range) Type() *Type { return RangeType }

// Len returns the number of items, or math.MaxInt if there are more.
func (r Range) Len() int {
	low, high, step := r.Start, r.Stop, r.Step
	if step < 0 {
		low, high, step = high, low, -step
	}
	if low >= high {
		return 0
	}
	return int(min((uint(high-low)-1)/uint(step)+1, math.MaxInt))
}

// At returns the item at index i.
func (r Range) At(i int) int { return r.Start + i*r.Step }
