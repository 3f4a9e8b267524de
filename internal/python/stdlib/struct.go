package stdlib

import (
	"slices"
	"strconv"
	"strings"

	"github.com/magneto/magneto/internal/python/builtin"
	"github.com/magneto/magneto/internal/python/object"
)

var (
	structError = object.NewType("struct.error", object.ExceptionType)
	layoutType  = object.NewType("struct.Struct", object.ObjectType)
)

var structModule = &object.ModuleDef{Name: "struct", Members: object.Pure(members{
	"error":  structError,
	"Struct": layoutType,
	"calcsize": withLayout(func(_ *thread, l *layout, _ object.Args) (value, error) {
		return object.Int(l.size), nil
	}),
	"pack":        withLayout(pack),
	"pack_into":   withLayout(packInto),
	"unpack":      withLayout(unpack),
	"unpack_from": withLayout(unpackFrom),
	"iter_unpack": withLayout(unpackAll),
})}

func init() {
	layoutType.Define(object.Pure(members{
		"__new__": object.Constructor(func(t *thread, _ *object.Type, args object.Args) (value, error) {
			l := &layout{}
			return object.Result(l, args.Unpack(t, "Struct(format)", l))
		}),
		"format":      object.Computed(func(l *layout) value { return object.NewStr(l.format) }),
		"size":        object.Computed(func(l *layout) value { return object.Int(l.size) }),
		"pack":        object.Method(pack),
		"pack_into":   object.Method(packInto),
		"unpack":      object.Method(unpack),
		"unpack_from": object.Method(unpackFrom),
		"iter_unpack": object.Method(unpackAll),
	}))
}

// withLayout turns a method of Struct into a function that takes the format first.
func withLayout(method func(t *thread, l *layout, args object.Args) (value, error)) *object.Builtin {
	return object.Method(func(t *thread, format value, args object.Args) (value, error) {
		l := &layout{}
		if err := l.Unpack(t, format); err != nil {
			return nil, err
		}
		return method(t, l, args)
	})
}

// A layout is a parsed format.
type layout struct {
	format       string
	runs         []run
	size, values int
}

// A run is some values of one kind in a row. Bytes ('s' and 'c') count as scalars of their length.
type run struct {
	builtin.Scalar
	offset, count int
}

func (r run) isBytes() bool { return r.Code == 's' || r.Code == 'c' }

func (*layout) Type() *object.Type { return layoutType }

// Unpack parses a format.
func (l *layout) Unpack(t *thread, v value) error {
	if s, ok := object.As[*object.Str](v); ok {
		l.format = s.String()
	} else if l.format, ok = builtin.AsBytes(t, v); !ok {
		return object.TypeError.Errorf("Struct() argument 1 must be a str or bytes object, not %s", object.TypeName(v))
	}
	rest, order := strings.Join(strings.Fields(l.format), ""), byte('@')
	if strings.IndexAny(rest, "@=<>!") == 0 {
		rest, order = rest[1:], rest[0]
	}
	for rest != "" {
		code, count := strings.TrimLeft(rest, "0123456789"), 1
		if code == "" {
			return structError.Errorf("repeat count given without format specifier")
		} else if code != rest {
			count, _ = strconv.Atoi(rest[:len(rest)-len(code)]) // too large a count saturates
		}
		if err := l.add(code[0], min(count, builtin.MaxBytes+1), order); err != nil {
			return err
		}
		rest = code[1:]
	}
	return nil
}

func (l *layout) add(code byte, count int, order byte) error {
	scalar, isNumber := builtin.LookupScalar(code)
	switch {
	case code == 's':
		scalar, count = builtin.Scalar{Code: code, Size: count}, 1
	case code == 'c' || code == 'x':
		scalar = builtin.Scalar{Code: code, Size: 1}
	case !isNumber:
		return structError.Errorf("bad char in struct format")
	case order == '@':
		l.size += -l.size & (scalar.Size - 1)
	case code == 'l' || code == 'L':
		scalar.Size = 4
	}
	scalar.BigEndian = order == '>' || order == '!'
	if code != 'x' {
		l.runs, l.values = append(l.runs, run{scalar, l.size, count}), l.values+count
	}
	if l.size += count * scalar.Size; l.size > builtin.MaxBytes {
		return structError.Errorf("total struct size too long")
	}
	return nil
}

func (l *layout) encode(t *thread, values []value) ([]byte, error) {
	if len(values) != l.values {
		return nil, structError.Errorf("pack expected %d items for packing (got %d)", l.values, len(values))
	}
	data := make([]byte, l.size)
	for _, r := range l.runs {
		for i, v := range values[:r.count] {
			encoded, err := r.encode(t, v)
			if err != nil {
				return nil, err
			}
			copy(data[r.offset+i*r.Size:][:r.Size], encoded)
		}
		values = values[r.count:]
	}
	return data, nil
}

func (r run) encode(t *thread, v value) ([]byte, error) {
	if r.isBytes() {
		if data, ok := builtin.AsBytes(t, v); ok {
			return []byte(data), nil
		}
		return nil, structError.Errorf("argument for '%c' must be a bytes object", r.Code)
	}
	data, err := r.Encode(t, v)
	if object.Matches(err, object.TypeError) || object.Matches(err, object.ValueError) {
		err = object.NewException(structError, object.AsException(t, err).Args.Items...)
	}
	return data, err
}

func (l *layout) decode(data []byte) value {
	values := make([]value, 0, l.values)
	for _, r := range l.runs {
		for i := range r.count {
			if field := data[r.offset+i*r.Size:][:r.Size]; r.isBytes() {
				values = append(values, object.Bytes(field))
			} else {
				values = append(values, r.Load(field))
			}
		}
	}
	return object.NewTuple(values...)
}

// window returns the part of a buffer that a record at an offset takes.
func (l *layout) window(data []byte, offset int) ([]byte, error) {
	if offset < 0 {
		offset += len(data)
	}
	if offset < 0 || offset > len(data)-l.size {
		return nil, structError.Errorf(
			"a buffer of %d bytes cannot hold %d bytes at offset %d", len(data), l.size, offset)
	}
	return data[offset:][:l.size], nil
}

func pack(t *thread, l *layout, args object.Args) (value, error) {
	data, err := l.encode(t, args.Values)
	return object.Result(object.Bytes(data), err)
}

func packInto(t *thread, l *layout, args object.Args) (value, error) {
	var target builtin.Writable
	var offset int
	var values []value
	if err := args.Unpack(t, "pack_into(buffer, offset, /, *values)", &target, &offset, &values); err != nil {
		return nil, err
	}
	encoded, err := l.encode(t, values)
	if err != nil {
		return nil, err
	}
	data, err := target.EditBuffer(t)
	if err == nil {
		data, err = l.window(data, offset)
	}
	copy(data, encoded)
	return object.Done(err)
}

func unpack(t *thread, l *layout, args object.Args) (value, error) {
	var data []byte
	if err := args.Unpack(t, "unpack(buffer, /)", &data); err != nil {
		return nil, err
	} else if len(data) != l.size {
		return nil, structError.Errorf("unpack requires a buffer of %d bytes", l.size)
	}
	return l.decode(data), nil
}

func unpackFrom(t *thread, l *layout, args object.Args) (value, error) {
	var data []byte
	var offset int
	err := args.Unpack(t, "unpack_from(buffer, offset?)", &data, &offset)
	if err == nil {
		data, err = l.window(data, offset)
	}
	if err != nil {
		return nil, err
	}
	return l.decode(data), nil
}

func unpackAll(t *thread, l *layout, args object.Args) (value, error) {
	var data []byte
	if err := args.Unpack(t, "iter_unpack(buffer, /)", &data); err != nil {
		return nil, err
	} else if l.size == 0 || len(data)%l.size != 0 {
		return nil, structError.Errorf("iterative unpacking requires a buffer of a multiple of %d bytes", l.size)
	}
	return object.Iter(t, object.TupleOf(slices.Collect(slices.Chunk(data, l.size)), l.decode))
}
