package builtin

import (
	"cmp"
	"encoding/hex"
	"strings"

	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/text"
)

func init() {
	k := binaryKind(object.BytesType, func(_ *thread, s string) value { return object.Bytes(s) })
	k.define(members{
		"__new__":        object.Constructor(newBytes),
		"__repr__":       object.Query(func(b object.Bytes) value { return object.NewStr(quoteBytes(string(b))) }),
		"__len__":        object.Query(func(b object.Bytes) value { return object.Int(len(b)) }),
		"__getitem__":    object.Method1(bytesItem),
		"__iter__":       walker(bytesIteratorType),
		"__bytes__":      unwrapped(),
		"__getnewargs__": newArguments(),
	})
}

// binaryKind gives a type the methods that bytes and bytearray share, and str lacks.
func binaryKind(class *object.Type, wrap func(t *thread, s string) value) *stringKind {
	k := &stringKind{class: class, alphabet: text.Bytes, read: AsBytes, wrap: wrap}
	define(class, members{
		"decode":    k.method(decodeMethod),
		"hex":       k.method(toHex),
		"fromhex":   object.ClassMethod(fromHex),
		"translate": k.method(k.translateBytes),
		"maketrans": object.Func(bytesMakeTrans).Static(),
	})
	return k
}

// AsBytes returns the contents of a bytes-like value.
func AsBytes(t *object.Thread, v object.Value) (string, bool) {
	if data, ok := object.As[object.Bytes](v); ok {
		return string(data), true
	} else if buffer, ok := object.AsBuffer(t, v); ok {
		return string(buffer.Buffer(t)), true
	}
	return "", false
}

func quoteBytes(data string) string { return "b" + text.Bytes.Quote(data) }

func toByte(t *thread, v value) (byte, error) {
	var n object.Clamped
	err := n.Unpack(t, v)
	if err == nil && n != object.Clamped(byte(n)) {
		err = object.ValueError.Errorf("byte must be in range(0, 256)")
	}
	return byte(n), err
}

// collectBytes copies a buffer, or the numbers of an iterable.
func collectBytes(t *thread, source value) ([]byte, error) {
	if data, ok := AsBytes(t, source); ok {
		return []byte(data), nil
	}
	if !object.IsIterable(t, source) || object.HasType(source, object.StrType) {
		return nil, object.TypeError.Errorf("cannot convert '%s' object to bytes", object.TypeName(source))
	}
	var data []byte
	err := object.Each(t, source, func(item value) error {
		b, err := toByte(t, item)
		if object.Matches(err, object.ValueError) && item.Type() == object.IntType {
			err = object.ValueError.Errorf("bytes must be in range(0, 256)")
		}
		data = append(data, b)
		return err
	})
	return data, err
}

// constructBytes reads the arguments of bytes() and bytearray().
func constructBytes(t *thread, name string, args object.Args) ([]byte, error) {
	var source value = object.Bytes("")
	var encoding, handler string
	if err := args.Unpack(t, name+"(source?, encoding?, errors?)", &source, &encoding, &handler); err != nil {
		return nil, err
	}
	converts := source.Type().Lookup(t, object.NewStr("__bytes__")) != nil
	switch s, isText := readStr(t, source); {
	case converts && encoding == "" && handler == "":
	case isText && encoding == "":
		return nil, object.TypeError.Errorf("string argument without an encoding")
	case isText:
		data, err := encode(t, s, encoding, handler)
		return []byte(data), err
	case encoding != "":
		return nil, object.TypeError.Errorf("encoding without a string argument")
	case handler != "":
		return nil, object.TypeError.Errorf("errors without a string argument")
	case object.HasIndex(t, source) && !object.IsIterable(t, source):
		return zeroBytes(t, source)
	}
	return convertToBytes(t, source)
}

// convertToBytes is collectBytes, after __bytes__.
func convertToBytes(t *thread, source value) ([]byte, error) {
	converted, err := object.CallSpecial(t, source, "__bytes__")
	if err != nil {
		return nil, err
	} else if converted != nil && !object.HasType(converted, object.BytesType) {
		return nil, object.TypeError.Errorf("__bytes__ returned non-bytes (type %s)", object.TypeName(converted))
	} else if converted != nil {
		source = converted
	}
	return collectBytes(t, source)
}

func zeroBytes(t *thread, size value) ([]byte, error) {
	count, err := object.Index(t, size)
	if err != nil {
		return nil, err
	} else if count < 0 {
		return nil, object.ValueError.Errorf("negative count")
	} else if err := checkSize(t, count, 1, MaxBytes); err != nil {
		return nil, err
	}
	return make([]byte, count), nil
}

func newBytes(t *thread, _ *object.Type, args object.Args) (value, error) {
	data, err := constructBytes(t, "bytes", args)
	return object.Result(object.Bytes(data), err)
}

func bytesItem(t *thread, data object.Bytes, key value) (value, error) {
	span, sliced, err := subscript(t, key, len(data), "byte")
	switch {
	case err != nil:
		return nil, err
	case !sliced:
		return object.Int(data[span.Start]), nil
	case span.Step == 1:
		return data[span.Start:max(span.Start, span.Stop)], nil
	}
	return object.Bytes(pick([]byte(data), span)), nil
}

func toHex(t *thread, data string, args object.Args) (value, error) {
	var given value
	group := 1
	if err := args.Unpack(t, "hex(sep?, bytes_per_sep?)", &given, &group); err != nil {
		return nil, err
	}
	separator, ok := numericText(t, cmp.Or(given, value(object.Bytes(""))))
	if !ok {
		return nil, object.TypeError.Errorf("sep must be str or bytes.")
	} else if given != nil && (len(separator) != 1 || !text.IsASCII(separator)) {
		return nil, object.ValueError.Errorf("sep must be one ASCII character")
	}
	var out []byte
	for i := range len(data) {
		if i > 0 && (group > 0 && (len(data)-i)%group == 0 || group < 0 && i%group == 0) {
			out = append(out, separator...)
		}
		out = hex.AppendEncode(out, []byte{data[i]})
	}
	return object.NewStr(string(out)), nil
}

func fromHex(t *thread, class *object.Type, args object.Args) (value, error) {
	var digits string
	if err := args.Unpack(t, "fromhex(string, /)", &digits); err != nil {
		return nil, err
	}
	var data []byte
	for at := 0; at < len(digits); at++ {
		if strings.IndexByte(" \t\n\r\v\f", digits[at]) >= 0 {
			continue
		}
		pair := digits[at:min(at+2, len(digits))]
		var err error
		if data, err = hex.AppendDecode(data, []byte(pair)); err != nil {
			at += len(pair) - len(strings.TrimLeft(pair, "0123456789abcdefABCDEF"))
			return nil, object.ValueError.Errorf("non-hexadecimal number found in fromhex() arg at position %d", at)
		}
		at++
	}
	return object.Call(t, class, object.Bytes(data))
}

const byteValues = 256

func identityTable() []byte {
	table := make([]byte, byteValues)
	for i := range table {
		table[i] = byte(i)
	}
	return table
}

func bytesMakeTrans(t *thread, args object.Args) (value, error) {
	var from, to []byte
	if err := args.Unpack(t, "maketrans(frm, to, /)", &from, &to); err != nil {
		return nil, err
	} else if len(from) != len(to) {
		return nil, object.ValueError.Errorf("maketrans arguments must have same length")
	}
	table := identityTable()
	for i, b := range from {
		table[b] = to[i]
	}
	return object.Bytes(table), nil
}

func (k *stringKind) translateBytes(t *thread, data string, args object.Args) (value, error) {
	table, dropped := identityTable(), operand{kind: k}
	if len(args.Positional()) == 0 {
		return nil, object.TypeError.Errorf("translate() takes at least 1 positional argument (0 given)")
	} else if err := args.Unpack(t, "translate(table??, /, delete?)", &table, &dropped); err != nil {
		return nil, err
	} else if len(table) != byteValues {
		return nil, object.ValueError.Errorf("translation table must be 256 characters long")
	}
	var out []byte
	for i := range len(data) {
		if strings.IndexByte(dropped.text, data[i]) < 0 {
			out = append(out, table[data[i]])
		}
	}
	return k.wrap(t, string(out)), nil
}
