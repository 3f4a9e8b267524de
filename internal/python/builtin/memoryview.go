package builtin

import (
	"fmt"

	"github.com/magneto/magneto/internal/python/object"
)

// MemoryViewType is memoryview.
var MemoryViewType = object.NewType("memoryview", object.ObjectType).Final()

// A memoryView is a contiguous, one-dimensional window on another value's bytes.
type memoryView struct {
	source      object.Buffer
	start, size int // in bytes
	item        Scalar
	readOnly    bool
}

func init() {
	k := &stringKind{read: AsBytes}
	define(MemoryViewType, members{
		"__new__": object.Constructor(newMemoryView),
		"__repr__": object.Query(func(m *memoryView) value {
			return object.NewStr(fmt.Sprintf("<memory at %p>", m))
		}),
		"__len__":     object.Query(func(m *memoryView) value { return object.Int(m.length()) }),
		"__getitem__": object.Method1(memoryItem),
		"__setitem__": object.Method2(setMemoryItem),
		"__iter__":    walker(bytesIteratorType),
		"__eq__": object.Func2(func(t *thread, a, b value) (value, error) {
			return k.compare(t, object.Eq, a, b)
		}),
		"__hash__":  object.Method0(hashMemory),
		"__enter__": unwrapped(),
		"__exit__":  object.Func(func(*thread, object.Args) (value, error) { return object.None, nil }),
		"release":   constant(object.None), // a view pins nothing
		"tobytes":   k.unary(func(_ *thread, data string) value { return object.Bytes(data) }),
		"hex":       k.method(toHex),
		"tolist": object.Func1(func(t *thread, self value) (value, error) {
			return object.Call(t, object.ListType, self)
		}),
		"cast": object.Method(castMemory),
		"toreadonly": object.Query(func(m *memoryView) value {
			return &memoryView{m.source, m.start, m.size, m.item, true}
		}),
		"obj":          object.Computed(func(m *memoryView) value { return m.source }),
		"nbytes":       object.Computed(func(m *memoryView) value { return object.Int(m.size) }),
		"itemsize":     object.Computed(func(m *memoryView) value { return object.Int(m.item.Size) }),
		"format":       object.Computed(func(m *memoryView) value { return object.NewStr(string(m.item.Code)) }),
		"readonly":     object.Computed(func(m *memoryView) value { return object.Bool(m.readOnly) }),
		"shape":        object.Computed(func(m *memoryView) value { return object.NewTuple(object.Int(m.length())) }),
		"strides":      object.Computed(func(m *memoryView) value { return object.NewTuple(object.Int(m.item.Size)) }),
		"contiguous":   object.True,
		"c_contiguous": object.True,
		"f_contiguous": object.True,
		"suboffsets":   object.EmptyTuple,
		"ndim":         object.Computed(func(*memoryView) value { return object.Int(1) }),
	})
}

func newMemoryView(t *thread, _ *object.Type, args object.Args) (value, error) {
	var v value
	if err := args.Unpack(t, "memoryview(object)", &v); err != nil {
		return nil, err
	}
	buffer, _ := object.AsBuffer(t, v)
	switch source := buffer.(type) {
	case *memoryView:
		return source, nil
	case object.Buffer:
		_, writable := source.(Writable)
		return &memoryView{source, 0, len(source.Buffer(t)), Scalar{Code: 'B', Size: 1}, !writable}, nil
	}
	return nil, object.TypeError.Errorf("memoryview: a bytes-like object is required, not '%s'", object.TypeName(v))
}

func (*memoryView) Type() *object.Type { return MemoryViewType }

func (m *memoryView) length() int { return m.size / m.item.Size }

func hashMemory(t *thread, m *memoryView) (value, error) {
	if !m.readOnly {
		return nil, object.ValueError.Errorf("cannot hash writable memoryview object")
	} else if m.item.Size != 1 {
		return nil, object.ValueError.Errorf("memoryview: hashing is restricted to formats 'B', 'b' or 'c'")
	}
	if _, err := object.Hash(t, m.source); err != nil { // a read-only view's source may still change
		return nil, err
	}
	hash, err := object.Hash(t, object.Bytes(m.Buffer(t)))
	return object.Int(hash), err
}

// clip copes with a source that has shrunk since the view was made.
func clip[T ~string | ~[]byte](data T, start, size int) T {
	return data[min(start, len(data)):min(start+size, len(data))]
}

func (m *memoryView) Buffer(t *thread) []byte {
	if data, ok := m.source.(object.Bytes); ok {
		return []byte(clip(data, m.start, m.size))
	}
	return clip(m.source.Buffer(t), m.start, m.size)
}

func (m *memoryView) EditBuffer(t *thread) ([]byte, error) {
	source, ok := m.source.(Writable)
	if !ok || m.readOnly {
		return nil, object.TypeError.Errorf("cannot modify read-only memory")
	}
	data, err := source.EditBuffer(t)
	return clip(data, m.start, m.size), err
}

// part returns the view of what a subscript picks.
func (m *memoryView) part(t *thread, key value) (part *memoryView, sliced bool, err error) {
	span, sliced, err := subscript(t, key, m.length(), "memoryview")
	if err != nil {
		return nil, false, err
	} else if span.Step != 1 {
		return nil, false, object.NotImplementedError.Errorf("memoryview slices with a step are not supported")
	}
	start, size := m.start+span.Start*m.item.Size, span.Len()*m.item.Size
	return &memoryView{m.source, start, size, m.item, m.readOnly}, sliced, nil
}

func memoryItem(t *thread, m *memoryView, key value) (value, error) {
	part, sliced, err := m.part(t, key)
	if sliced || err != nil {
		return object.Result(part, err)
	}
	return m.item.Load(part.Buffer(t)), nil
}

func setMemoryItem(t *thread, m *memoryView, key, v value) (value, error) {
	part, sliced, err := m.part(t, key)
	var data []byte
	if err == nil && sliced {
		data, err = collectBytes(t, v)
	} else if err == nil {
		data, err = m.item.Encode(t, v)
	}
	if err != nil {
		return nil, err
	} else if len(data) != part.size {
		return nil, object.ValueError.Errorf("memoryview assignment: lvalue and rvalue have different structures")
	}
	target, err := part.EditBuffer(t)
	copy(target, data)
	return object.Done(err)
}

func castMemory(t *thread, m *memoryView, args object.Args) (value, error) {
	var code string
	if err := args.Unpack(t, "cast(format)", &code); err != nil {
		return nil, err
	}
	item, known := LookupScalar((code + " ")[0])
	if !known || len(code) != 1 {
		return nil, object.ValueError.Errorf("memoryview: destination format must be a native single character format")
	} else if m.size%item.Size != 0 {
		return nil, object.TypeError.Errorf("memoryview: length is not a multiple of itemsize")
	}
	return &memoryView{m.source, m.start, m.size, item, m.readOnly}, nil
}
