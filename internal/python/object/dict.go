package object

import (
	"iter"
	"slices"
)

// Dict is a Python dict. Lookups return nil for a missing key.
type Dict struct {
	Header
	entries []entry // in insertion order; a deleted one has no key
	table   []int32 // open addressing: one more than an index into entries; nil while the dict is small
	filled  int32   // the table's used places
	length  int32
	class   *Type // the class whose namespace this is
}

type entry struct {
	hash       int64
	key, value Value
}

// smallDict is the number of entries up to which scanning beats a table.
const smallDict = 8

// NewDict returns an empty dict.
func NewDict(t *Thread) *Dict { return &Dict{Header: t.Born()} }

// Type is dict.
func (*Dict) Type() *Type { return DictType }

// Len returns the number of items.
func (d *Dict) Len(t *Thread) int {
	t.Report(d, ReadLen, nil)
	return int(d.length)
}

// Get returns the value of key.
func (d *Dict) Get(t *Thread, key Value) (Value, error) {
	at, _, err := d.locate(t, key, ReadKey)
	if at < 0 {
		return nil, err
	}
	return d.entries[at].value, nil
}

// Lookup returns the value of a name.
func (d *Dict) Lookup(t *Thread, name *Str) Value {
	t.Report(d, ReadKey, name)
	if at := d.findText(name.text, name.Hash()); at >= 0 {
		return d.entries[at].value
	}
	return nil
}

// LookupNear is Lookup for an inline cache, which remembers in hint where the name was last time.
func (d *Dict) LookupNear(t *Thread, name *Str, hint *int32) Value {
	t.Report(d, ReadKey, name)
	if at := d.findNear(name, hint); at >= 0 {
		return d.entries[at].value
	}
	return nil
}

// StoreNear is Store for an inline cache.
func (d *Dict) StoreNear(t *Thread, name *Str, value Value, hint *int32) {
	t.Report(d, WriteKey, name)
	d.put(d.findNear(name, hint), entry{name.Hash(), name, value})
}

// Hinted returns the value of a name if it is at the hint, or else nil. It reports to no recorder.
func (d *Dict) Hinted(name *Str, hint int32) Value {
	if int(hint) < len(d.entries) {
		if key, _ := d.entries[hint].key.(*Str); key == name {
			return d.entries[hint].value
		}
	}
	return nil
}

func (d *Dict) findNear(name *Str, hint *int32) int {
	if d.Hinted(name, *hint) != nil {
		return int(*hint)
	}
	at := d.findText(name.text, name.Hash())
	if at >= 0 {
		if _, exact := d.entries[at].key.(*Str); exact {
			d.entries[at].key = name // an equal string, which the next lookup knows by its address
		}
		*hint = int32(at)
	}
	return at
}

// GetStr returns the value of a name given as Go text.
func (d *Dict) GetStr(t *Thread, name string) Value {
	if t != nil && t.Recorder != nil {
		return d.Lookup(t, NewStr(name))
	}
	if at := d.findText(name, hashText(name)); at >= 0 {
		return d.entries[at].value
	}
	return nil
}

// Set binds key to value.
func (d *Dict) Set(t *Thread, key, value Value) error {
	key = Plain(key)
	at, hash, err := d.locate(t, key, WriteKey)
	if err == nil {
		d.put(at, entry{hash, key, value})
	}
	return err
}

// Store binds a name to value.
func (d *Dict) Store(t *Thread, name *Str, value Value) {
	t.Report(d, WriteKey, name)
	hash := name.Hash()
	d.put(d.findText(name.text, hash), entry{hash, name, value})
}

// SetStr binds a name given as Go text.
func (d *Dict) SetStr(t *Thread, name string, value Value) { d.Store(t, NewStr(name), value) }

// Delete removes key and returns the value that it had.
func (d *Dict) Delete(t *Thread, key Value) (Value, error) {
	at, _, err := d.locate(t, key, ReadKey)
	if at < 0 {
		return nil, err
	}
	t.Report(d, DeleteKey, Plain(key))
	return d.remove(at).value, nil
}

// PopLast removes the newest item and returns it, or nils.
func (d *Dict) PopLast(t *Thread) (key, value Value) {
	t.Report(d, WriteAll, nil)
	if d.length == 0 {
		return nil, nil
	}
	last := d.remove(len(d.entries) - 1)
	return last.key, last.value
}

// Clear removes all items.
func (d *Dict) Clear(t *Thread) { d.Assign(t, &Dict{Header: t.Born()}) }

// Assign replaces all items with those of source.
func (d *Dict) Assign(t *Thread, source *Dict) {
	t.Report(source, ReadAll, nil)
	t.Report(d, WriteAll, nil)
	d.entries, d.table = slices.Clone(source.entries), slices.Clone(source.table)
	d.filled, d.length = source.filled, source.length
	d.changed()
}

// Copy returns a new dict with the same items.
func (d *Dict) Copy(t *Thread) *Dict {
	duplicate := NewDict(t)
	duplicate.Assign(t, d)
	return duplicate
}

// Next returns the first item at or after a position, and the position after it. Positions start at
// zero, and key is nil at the end.
func (d *Dict) Next(t *Thread, position int) (key, value Value, next int) {
	t.Report(d, ReadAll, nil)
	for ; position < len(d.entries); position++ {
		if e := &d.entries[position]; e.key != nil {
			return e.key, e.value, position + 1
		}
	}
	return nil, nil, position
}

// All ranges over the items in order.
func (d *Dict) All(t *Thread) iter.Seq2[Value, Value] {
	return func(yield func(key, value Value) bool) {
		key, value, position := d.Next(t, 0)
		for key != nil && yield(key, value) {
			key, value, position = d.Next(t, position)
		}
	}
}

// Keys returns the keys in a new slice.
func (d *Dict) Keys(t *Thread) []Value {
	keys := make([]Value, 0, d.length)
	for key := range d.All(t) {
		keys = append(keys, key)
	}
	return keys
}

// locate reports an access to key, and returns the index of its entry or -1.
func (d *Dict) locate(t *Thread, key Value, access Access) (at int, hash int64, err error) {
	if name, ok := key.(*Str); ok {
		t.Report(d, access, key)
		hash = name.Hash()
		return d.findText(name.text, hash), hash, nil
	}
	key = Plain(key)
	if n, ok := key.(Int); ok && uint64(n) < hashModulus {
		hash = int64(n)
	} else if hash, err = Hash(t, key); err != nil {
		return -1, 0, err
	}
	t.Report(d, access, key)
	for probe := d.probe(hash); ; {
		if at = probe.next(d); at < 0 {
			return -1, hash, nil
		}
		if n, ok := d.entries[at].key.(Int); ok && key == Value(n) {
			return at, hash, nil
		}
		version := d.version
		equal, err := Equal(t, d.entries[at].key, key)
		switch {
		case err != nil:
			return -1, 0, err
		case version != d.version: // __eq__ changed the dict
			probe = d.probe(hash)
		case equal:
			return at, hash, nil
		}
	}
}

func (d *Dict) findText(text string, hash int64) int {
	for probe := d.probe(hash); ; {
		at := probe.next(d)
		if at < 0 {
			return -1
		}
		if key, ok := Unwrap(d.entries[at].key).(*Str); ok && key.text == text {
			return at
		}
	}
}

// dictProbe visits the entries that have one hash.
type dictProbe struct {
	hash  int64
	place int
}

func (d *Dict) probe(hash int64) dictProbe {
	if d.table == nil {
		return dictProbe{hash: hash}
	}
	const goldenRatio = 0x9E3779B97F4A7C15 // spreads the hashes of ints, which are the ints themselves
	return dictProbe{hash, int(uint64(hash) * goldenRatio >> 33)}
}

func (p *dictProbe) next(d *Dict) int {
	for {
		at := p.place
		if d.table != nil {
			at = int(d.table[at&(len(d.table)-1)]) - 1
		} else if at >= len(d.entries) {
			return -1
		}
		p.place++
		if at < 0 || at < len(d.entries) && d.entries[at].hash == p.hash && d.entries[at].key != nil {
			return at
		}
	}
}

// put overwrites the value at an index, or adds an entry if that is negative.
func (d *Dict) put(at int, e entry) {
	d.changed()
	if at >= 0 {
		d.entries[at].value = e.value
		return
	}
	if d.entries == nil {
		d.entries = make([]entry, 0, smallDict/2)
	}
	d.entries = append(d.entries, e)
	d.length++
	switch {
	case d.table != nil && int(d.filled)*2 < len(d.table):
		d.index(len(d.entries) - 1)
	case d.table != nil || len(d.entries) > smallDict:
		d.rebuild()
	}
}

func (d *Dict) remove(at int) entry {
	d.changed()
	removed := d.entries[at]
	d.entries[at] = entry{}
	d.length--
	for len(d.entries) > 0 && d.entries[len(d.entries)-1].key == nil {
		d.entries = d.entries[:len(d.entries)-1]
	}
	return removed
}

func (d *Dict) changed() {
	d.version++
	if d.class != nil {
		d.class.invalidate()
	}
}

// rebuild drops deleted entries and makes a table with room to grow.
func (d *Dict) rebuild() {
	d.entries = slices.DeleteFunc(d.entries, func(e entry) bool { return e.key == nil })
	size := 4 * smallDict
	for size < 3*len(d.entries) {
		size *= 2
	}
	d.table, d.filled = make([]int32, size), 0
	for at := range d.entries {
		d.index(at)
	}
}

func (d *Dict) index(at int) {
	mask := len(d.table) - 1
	place := d.probe(d.entries[at].hash).place
	for d.table[place&mask] != 0 {
		place++
	}
	d.table[place&mask] = int32(at + 1)
	d.filled++
}

// Update adds the items of a mapping: a dict, or anything with keys() and __getitem__.
// It reports false if source is neither.
func (d *Dict) Update(t *Thread, source Value) (bool, error) {
	return EachItem(t, source, func(key, value Value) error { return d.Set(t, key, value) })
}
