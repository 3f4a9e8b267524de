package builtin

import (
	"bytes"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/python/object"
)

// ByteArrayType is bytearray.
var ByteArrayType = object.NewType("bytearray", object.ObjectType)

// Writable is a buffer whose bytes may be changed in place.
type Writable interface {
	object.Buffer
	// EditBuffer returns the bytes, borrowed until Python next runs.
	EditBuffer(t *object.Thread) ([]byte, error)
}

// ByteArray is a Python bytearray.
type ByteArray struct {
	object.Header
	data []byte
}

// NewByteArray takes ownership of data.
func NewByteArray(t *object.Thread, data []byte) *ByteArray { return &ByteArray{t.Born(), data} }

// Type is bytearray.
func (*ByteArray) Type() *object.Type { return ByteArrayType }

// Buffer returns the bytes to read.
func (a *ByteArray) Buffer(t *object.Thread) []byte {
	t.Read(a)
	return a.data
}

// EditBuffer returns the bytes to write.
func (a *ByteArray) EditBuffer(t *object.Thread) ([]byte, error) { return *a.Edit(t), nil }

// Edit returns the bytes for any change. The pointer is borrowed until Python next runs.
func (a *ByteArray) Edit(t *object.Thread) *[]byte {
	t.Write(a)
	return &a.data
}

func init() {
	k := binaryKind(ByteArrayType, func(t *thread, s string) value { return NewByteArray(t, []byte(s)) })
	k.define(members{
		"__new__":  emptyConstructor(func(t *thread) value { return NewByteArray(t, nil) }),
		"__init__": object.Method(initByteArray),
		"__hash__": object.None,
		"__repr__": k.unary(func(_ *thread, s string) value {
			quoted := quoteBytes(s)
			if strings.HasSuffix(quoted, `"`) {
				quoted = strings.ReplaceAll(quoted, "'", `\'`) // as CPython does, needlessly
			}
			return object.NewStr("bytearray(" + quoted + ")")
		}),
		"__iter__":   walker(bytesIteratorType),
		"__reduce__": reducer(object.BytesType),
		"remove":     object.Method1(removeByte),
	})
	defineMutableSequence(mutableKind[*ByteArray, byte]{
		class:   ByteArrayType,
		limit:   MaxBytes,
		make:    NewByteArray,
		items:   (*ByteArray).Buffer,
		edit:    (*ByteArray).Edit,
		box:     func(b byte) value { return object.Int(b) },
		unbox:   toByte,
		collect: collectBytes,
	})
}

func initByteArray(t *thread, self *ByteArray, args object.Args) (value, error) {
	data, err := constructBytes(t, "bytearray", args)
	*self.Edit(t) = data
	return object.Done(err)
}

func removeByte(t *thread, self *ByteArray, item value) (value, error) {
	b, err := toByte(t, item)
	if err != nil {
		return nil, err
	}
	at := bytes.IndexByte(self.Buffer(t), b)
	if at < 0 {
		return nil, object.ValueError.Errorf("value not found in bytearray")
	}
	*self.Edit(t) = slices.Delete(self.data, at, at+1)
	return object.None, nil
}
