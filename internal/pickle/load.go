package pickle

import (
	"cmp"
	"io"
)

// Container is a kind of collection.
type Container uint8

// The containers. The items of a dict are keys and values in turn.
const (
	TupleOf Container = iota
	ListOf
	DictOf
	SetOf
	FrozenSetOf
)

// Builder makes the values of a pickle. The slices that it is given are borrowed.
type Builder[V any] interface {
	// Literal is given nil, or a bool, int64, *big.Int, float64, string, OldString, []byte or ByteArray.
	Literal(value any) (V, error)
	Collect(kind Container, items []V) (V, error)
	// Extend adds to a value that acts as a list, a dict or a set.
	Extend(kind Container, target V, items []V) error
	Global(module, name V) (V, error)
	Call(function, args V) (V, error)
	// New calls the class's __new__. It is given the class, a tuple and perhaps a dict of keywords.
	New(operands []V) (V, error)
	SetState(target, state V) error
	Persistent(id V) (V, error)
}

// machine is pickle's stack machine.
type machine[V any] struct {
	scanner
	builder Builder[V]
	stack   []V
	marks   []int
	memo    map[int]V
}

// Load reads one pickle, and nothing after it. It gives io.EOF if the source is empty.
// Pickles that were written with one memo are read with one, which may otherwise be nil.
func Load[V any](source io.Reader, builder Builder[V], memo map[int]V) (result V, err error) {
	var first [1]byte
	if _, err := io.ReadFull(source, first[:]); err != nil {
		return result, err
	}
	if memo == nil {
		memo = map[int]V{}
	}
	m := &machine[V]{scanner: scanner{source: source}, builder: builder, memo: memo}
	m.frame.Reset(first[:])
	for in := m.next(); m.err == nil && in.opcode != Stop; in = m.next() {
		m.execute(in)
	}
	if top := m.pop(1); m.err == nil {
		result = top[0]
	}
	return result, m.err
}

func (m *machine[V]) execute(in instruction) {
	if in.literal != nil || in.opcode == None {
		m.push(m.builder.Literal(in.literal))
	} else if !m.rearrange(in) && !m.gather(in.opcode) && !m.construct(in) {
		m.fail("invalid load key, %q.", rune(in.opcode))
	}
}

// rearrange executes an instruction that only moves values.
func (m *machine[V]) rearrange(in instruction) bool {
	switch in.opcode {
	case opProtocol, opFrame:
	case Mark:
		m.marks = append(m.marks, len(m.stack))
	case PopMark:
		m.popToMark()
	case Pop:
		if len(m.marks) > 0 && m.floor() == len(m.stack) {
			m.popToMark()
		} else {
			m.pop(1)
		}
	case opDuplicate:
		m.push(m.top(), nil)
	case opPutText, opPut1, opPut4:
		m.memo[in.index] = m.top()
	case opMemoize:
		m.memo[len(m.memo)] = m.top()
	case opGetText, opGet1, opGet4:
		value, ok := m.memo[in.index]
		if !ok {
			m.fail("Memo value not found at index %d", in.index)
		}
		m.push(value, nil)
	default:
		return false
	}
	return true
}

// toMark stands for all the values since the last mark.
const toMark = -1

// gatherings are the instructions that make a container of some values, or add them to the one below.
var gatherings = map[Opcode]struct {
	kind    Container
	count   int
	extends bool
}{
	EmptyTuple: {TupleOf, 0, false}, Tuple1: {TupleOf, 1, false}, Tuple2: {TupleOf, 2, false},
	Tuple3: {TupleOf, 3, false}, Tuple: {TupleOf, toMark, false},
	EmptyList: {ListOf, 0, false}, opList: {ListOf, toMark, false},
	opAppend: {ListOf, 1, true}, Appends: {ListOf, toMark, true},
	EmptyDict: {DictOf, 0, false}, opDict: {DictOf, toMark, false},
	opSetItem: {DictOf, 2, true}, SetItems: {DictOf, toMark, true},
	EmptySet: {SetOf, 0, false}, AddItems: {SetOf, toMark, true}, FrozenSet: {FrozenSetOf, toMark, false},
}

func (m *machine[V]) gather(opcode Opcode) bool {
	g, ok := gatherings[opcode]
	if !ok {
		return false
	}
	items := m.pop(g.count)
	if g.kind == DictOf && len(items)%2 != 0 {
		m.fail("odd number of items for a dict")
	}
	if g.extends {
		if target := m.top(); m.err == nil {
			m.err = m.builder.Extend(g.kind, target, items)
		}
	} else if m.err == nil {
		m.push(m.builder.Collect(g.kind, items))
	}
	return true
}

// construct executes an instruction that names or makes an object.
func (m *machine[V]) construct(in instruction) bool {
	b := m.builder
	switch in.opcode {
	case opGlobal:
		m.pushTexts(in.lines[:]...)
		fallthrough
	case opStackGlobal:
		m.apply(2, func(v []V) (V, error) { return b.Global(v[0], v[1]) })
	case Reduce:
		m.apply(2, func(v []V) (V, error) { return b.Call(v[0], v[1]) })
	case NewObject:
		m.apply(2, b.New)
	case opNewObjectEx:
		m.apply(3, b.New)
	case Build:
		m.apply(2, func(v []V) (V, error) { return v[0], b.SetState(v[0], v[1]) })
	case opPersistentText:
		m.pushTexts(in.lines[0])
		fallthrough
	case PersistentID:
		m.apply(1, func(v []V) (V, error) { return b.Persistent(v[0]) })
	case opInstance, opObject:
		m.fail("instances of Python 2's old-style classes are not supported")
	default:
		return false
	}
	return true
}

func (m *machine[V]) apply(count int, operation func(operands []V) (V, error)) {
	if operands := m.pop(count); m.err == nil {
		m.push(operation(operands))
	}
}

func (m *machine[V]) pushTexts(texts ...string) {
	for _, text := range texts {
		m.push(m.builder.Literal(text))
	}
}

func (m *machine[V]) push(value V, err error) {
	m.stack, m.err = append(m.stack, value), cmp.Or(m.err, err)
}

func (m *machine[V]) floor() int {
	if len(m.marks) == 0 {
		return 0
	}
	return m.marks[len(m.marks)-1]
}

func (m *machine[V]) pop(count int) []V {
	if count == toMark {
		return m.popToMark()
	}
	start := len(m.stack) - count
	if start < m.floor() {
		m.fail("unpickling stack underflow")
		return nil
	}
	popped := m.stack[start:]
	m.stack = m.stack[:start]
	return popped
}

func (m *machine[V]) popToMark() []V {
	if len(m.marks) == 0 {
		m.fail("could not find MARK")
		return nil
	}
	popped := m.pop(len(m.stack) - m.floor())
	m.marks = m.marks[:len(m.marks)-1]
	return popped
}

func (m *machine[V]) top() (value V) {
	if popped := m.pop(1); popped != nil {
		value = popped[0]
		m.stack = append(m.stack, value)
	}
	return value
}
