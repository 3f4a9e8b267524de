package object

import "slices"

// Set is a Python set or frozenset. Its table is probed and grown as CPython's is, because programs
// print sets of small ints and expect the familiar order.
type Set struct {
	Header
	table  []member
	filled int // members and tombstones
	length int
	finger int // where Pop resumes
	frozen bool
}

// member is a place in the table. One with no key is free, or a tombstone if its hash is -1.
type member struct {
	hash int64
	key  Value
}

const (
	minSetTable = 8
	linearRun   = 9
	tombstone   = -1
)

// NewSet returns an empty set.
func NewSet(t *Thread) *Set { return &Set{Header: t.Born()} }

// NewFrozenSet returns an empty frozenset, to be filled before Python sees it.
func NewFrozenSet(t *Thread) *Set { return &Set{Header: t.Born(), frozen: true} }

// Type is set or frozenset.
func (s *Set) Type() *Type {
	if s.frozen {
		return FrozenSetType
	}
	return SetType
}

// Frozen reports whether s is a frozenset.
func (s *Set) Frozen() bool { return s.frozen }

// Len returns the number of members.
func (s *Set) Len(t *Thread) int {
	t.Report(s, ReadAll, nil)
	return s.length
}

// Has reports whether key is a member.
func (s *Set) Has(t *Thread, key Value) (bool, error) {
	_, _, found, err := s.locate(t, key, ReadAll)
	return found, err
}

// Add makes key a member.
func (s *Set) Add(t *Thread, key Value) error {
	at, hash, found, err := s.locate(t, key, WriteAll)
	if found || err != nil {
		return err
	}
	if s.table[at].hash != tombstone {
		s.filled++
	}
	s.table[at] = member{hash, Plain(key)}
	s.length++
	s.version++
	if s.filled*5 >= (len(s.table)-1)*3 {
		s.grow()
	}
	return nil
}

// Discard removes key, and reports whether it was a member.
func (s *Set) Discard(t *Thread, key Value) (bool, error) {
	at, _, found, err := s.locate(t, key, WriteAll)
	if found {
		s.remove(at)
	}
	return found, err
}

// Pop removes and returns some member, or nil.
func (s *Set) Pop(t *Thread) Value {
	t.Report(s, WriteAll, nil)
	if s.length == 0 {
		return nil
	}
	for ; ; s.finger++ {
		at := s.finger & (len(s.table) - 1)
		if key := s.table[at].key; key != nil {
			s.remove(at)
			return key
		}
	}
}

// Clear removes all members.
func (s *Set) Clear(t *Thread) { s.Assign(t, NewSet(t)) }

// Assign replaces all members with those of source.
func (s *Set) Assign(t *Thread, source *Set) {
	t.Report(source, ReadAll, nil)
	t.Report(s, WriteAll, nil)
	s.table, s.filled, s.length = slices.Clone(source.table), source.filled, source.length
	s.version++
}

// Next returns the first member at or after a position, or nil, and the position after it.
func (s *Set) Next(t *Thread, position int) (key Value, next int) {
	t.Report(s, ReadAll, nil)
	for ; position < len(s.table); position++ {
		if key := s.table[position].key; key != nil {
			return key, position + 1
		}
	}
	return nil, position
}

// Keys returns the members in a new slice.
func (s *Set) Keys(t *Thread) []Value {
	keys := make([]Value, 0, s.length)
	for key, at := s.Next(t, 0); key != nil; key, at = s.Next(t, at) {
		keys = append(keys, key)
	}
	return keys
}

func (s *Set) remove(at int) {
	s.table[at] = member{hash: tombstone}
	s.length--
	s.version++
}

// locate returns the place of key, or the place where it belongs.
func (s *Set) locate(t *Thread, key Value, access Access) (at int, hash int64, found bool, err error) {
	if hash, err = Hash(t, key); err != nil {
		return 0, 0, false, err
	}
	t.Report(s, access, nil)
	if s.table == nil {
		s.table = make([]member, minSetTable)
	}
	reusable, version := -1, s.version
	for probe := newSetProbe(hash, len(s.table)); ; {
		at = probe.next()
		switch m := s.table[at]; {
		case m.key == nil && m.hash == tombstone:
			reusable = at
		case m.key == nil && reusable >= 0:
			return reusable, hash, false, nil
		case m.key == nil:
			return at, hash, false, nil
		case m.hash == hash:
			found, err = Equal(t, m.key, key)
			if err == nil && version != s.version { // __eq__ changed the set
				return s.locate(t, key, access)
			}
			if found || err != nil {
				return at, hash, found, err
			}
		}
	}
}

func (s *Set) grow() {
	wanted := 4 * s.length
	if s.length > 50000 {
		wanted = 2 * s.length
	}
	size := minSetTable
	for size <= wanted {
		size *= 2
	}
	old := s.table
	s.table, s.filled = make([]member, size), s.length
	for _, m := range old {
		if m.key == nil {
			continue
		}
		probe := newSetProbe(m.hash, size)
		at := probe.next()
		for s.table[at].key != nil {
			at = probe.next()
		}
		s.table[at] = m
	}
}

// setProbe visits short runs of neighbours, with jumps between them that use up the hash's high bits.
type setProbe struct {
	start, step, mask, rest uint64
}

func newSetProbe(hash int64, size int) setProbe {
	mask := uint64(size - 1)
	return setProbe{start: uint64(hash) & mask, mask: mask, rest: uint64(hash)}
}

func (p *setProbe) next() int {
	if p.step > linearRun || p.step > 0 && p.start+linearRun > p.mask {
		p.rest >>= 5
		p.start, p.step = (p.start*5+1+p.rest)&p.mask, 0
	}
	p.step++
	return int(p.start + p.step - 1)
}
