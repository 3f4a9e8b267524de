package pickling

import (
	"cmp"
	"slices"

	"github.com/magneto/magneto/internal/pickle"
	"github.com/magneto/magneto/internal/python/object"
)

// encoder walks Python values. After its first error it writes nothing more.
type encoder struct {
	*pickle.Writer
	t        *object.Thread
	protocol int
	pickler  object.Value
	// persistentID is the pickler's method of that name, if it has one.
	persistentID object.Value
	memo         map[object.Value]int
	err          error
}

func encode(t *object.Thread, args object.Args) (object.Value, error) {
	e := &encoder{t: t, memo: map[object.Value]int{}}
	var root object.Value
	err := args.Unpack(t, "encode(pickler, obj, protocol, persistent_id??)",
		&e.pickler, &root, &e.protocol, &e.persistentID)
	if err != nil {
		return nil, err
	}

	e.Writer = pickle.NewWriter(e.protocol)
	e.save(root)
	return object.Result(object.Bytes(e.Finish()), e.err)
}

func (e *encoder) save(v object.Value) {
	if e.err != nil {
		return
	}
	if e.err = e.t.Enter(); e.err != nil {
		return
	}
	defer e.t.Leave()

	id := object.None
	if e.persistentID != nil {
		id, e.err = object.Call(e.t, e.persistentID, v)
	}
	if object.IsNone(id) {
		e.saveValue(object.Plain(v))
		return
	}
	e.saveValue(id)
	e.Op(pickle.PersistentID)
}

func (e *encoder) saveValue(v object.Value) {
	if e.err != nil || e.saveAtom(v) || e.recall(v) {
		return
	}
	switch v := v.(type) {
	case *object.Str:
		e.String(v.String())
		e.remember(v)
	case *object.Tuple:
		e.saveTuple(v)
	case *object.List:
		e.Op(pickle.EmptyList)
		e.remember(v)
		e.saveBatches(slices.Clone(v.Items(e.t)), pickle.Appends)
	case *object.Dict:
		e.Op(pickle.EmptyDict)
		e.remember(v)
		var items []object.Value
		for key, value := range v.All(e.t) {
			items = append(items, key, value)
		}
		e.saveBatches(items, pickle.SetItems)
	default:
		e.saveReduced(v)
	}
}

// saveAtom writes a value that has no identity.
func (e *encoder) saveAtom(v object.Value) bool {
	switch v := v.(type) {
	case object.Int:
		e.Int(int64(v))
	case *object.BigInt:
		e.BigInt(v.Big())
	case object.Float:
		e.Float(float64(v))
	case object.Bytes:
		e.Bytes(string(v))
	default:
		opcode, ok := singletons[v]
		if ok {
			e.Op(opcode)
		}
		return ok
	}
	return true
}

var singletons = map[object.Value]pickle.Opcode{
	object.None: pickle.None, object.True: pickle.True, object.False: pickle.False,
	object.EmptyTuple: pickle.EmptyTuple,
}

func (e *encoder) recall(v object.Value) bool {
	index, known := e.memo[v]
	if known {
		e.Get(index)
	}
	return known
}

// remember notes the value just written. If it was met again inside itself, the earlier copy takes its place.
func (e *encoder) remember(v object.Value) {
	if _, known := e.memo[v]; known {
		e.Op(pickle.Pop)
		e.recall(v)
		return
	}
	if v.Type() != object.ComplexType { // a number has no identity
		e.Put(len(e.memo))
		e.memo[v] = len(e.memo)
	}
}

func (e *encoder) saveTuple(tuple *object.Tuple) {
	closing := pickle.Tuple
	if count := len(tuple.Items); count >= 1 && count <= 3 && !e.IsText() {
		closing = pickle.Tuple1 + pickle.Opcode(count-1)
	} else {
		e.Op(pickle.Mark)
	}
	for _, item := range tuple.Items {
		e.save(item)
	}
	e.Op(closing)
	e.remember(tuple)
}

// batchSize bounds the reader's stack. It is even, so that no key is parted from its value.
const batchSize = 2000

func (e *encoder) saveBatches(items []object.Value, closing pickle.Opcode) {
	size := batchSize
	if e.IsText() {
		size = map[pickle.Opcode]int{pickle.Appends: 1, pickle.SetItems: 2}[closing]
	}
	for batch := range slices.Chunk(items, size) {
		if !e.IsText() {
			e.Op(pickle.Mark)
		}
		for _, item := range batch {
			e.save(item)
		}
		e.Op(closing)
		e.err = cmp.Or(e.err, e.t.Poll())
	}
}

// saveReduced writes any other object from the pickler's description of it, which is either (module, name)
// or (callable, args, is_new, state, list items, keys and values).
func (e *encoder) saveReduced(v object.Value) {
	var answer object.Value
	if answer, e.err = object.CallMethod(e.t, e.pickler, "_describe", v); e.err != nil {
		return
	}
	var parts object.Args
	if parts.Values, e.err = object.Collect(e.t, answer); len(parts.Values) == 2 {
		var module, name string
		e.err = parts.Unpack(e.t, "global(module, name)", &module, &name)
		e.Global(module, name)
		e.remember(v)
		return
	}

	const signature = "reduce(callable, args, is_new, state??, items, pairs)"
	var callable, args, state object.Value
	var isNew bool
	var items, pairs *object.Tuple
	if e.err = parts.Unpack(e.t, signature, &callable, &args, &isNew, &state, &items, &pairs); e.err != nil {
		return
	}
	e.save(callable)
	e.save(args)
	if isNew {
		e.Op(pickle.NewObject)
	} else {
		e.Op(pickle.Reduce)
	}
	e.remember(v)
	e.saveBatches(items.Items, pickle.Appends)
	e.saveBatches(pairs.Items, pickle.SetItems)
	if state != nil {
		e.save(state)
		e.Op(pickle.Build)
	}
}
