// Package meta holds the Python objects that describe tensors: dtypes, devices, sizes, formats and random streams.
// Its conversions throw, as operators do.
package meta

import (
	"maps"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/python/object"
)

// constant is one of a fixed set of values that the torch module names, such as torch.float32.
type constant[T any] struct {
	class *object.Type
	name  string
	value T
}

func (c *constant[T]) Type() *object.Type { return c.class }

func constantType[T any](name string) *object.Type {
	return object.NewType(name, object.ObjectType).Final().Define(object.Pure(object.Members{
		"__repr__": object.Method0(func(_ *object.Thread, c *constant[T]) (object.Value, error) {
			return object.NewStr("torch." + c.name), nil
		}),
		// A string from __reduce__ tells pickle and copy that the value is a global.
		"__reduce__": object.Method0(func(_ *object.Thread, c *constant[T]) (object.Value, error) {
			return object.NewStr(c.name), nil
		}),
		"__module__": object.NewStr("torch"),
	}))
}

// layout is a way to store a tensor. Only the first is implemented, but programs compare with the others.
type layout struct{}

var (
	formatType = constantType[ops.MemoryFormat]("torch.memory_format")
	layoutType = constantType[layout]("torch.layout")

	// Strided is the layout of every tensor.
	Strided object.Value = &constant[layout]{class: layoutType, name: "strided"}

	formats = func() (all [ops.ChannelsLast3D + 1]object.Value) {
		all[ops.NoFormat] = object.None
		for format := ops.ContiguousFormat; format <= ops.ChannelsLast3D; format++ {
			all[format] = &constant[ops.MemoryFormat]{formatType, format.String(), format}
		}
		return all
	}()
)

// reduceLayout pickles a layout in the one form that PyTorch's restricted loader takes.
func reduceLayout(t *object.Thread, c *constant[layout]) (object.Value, error) {
	find, err := t.ImportFrom("torch.serialization", "_get_layout")
	return object.Result(object.NewTuple(find, object.NewTuple(object.NewStr("torch."+c.name))), err)
}

func init() { layoutType.Define(object.Members{"__reduce__": object.Method0(reduceLayout)}) }

// AsFormat reads a torch.memory_format.
func AsFormat(v object.Value) (ops.MemoryFormat, bool) {
	if c, ok := v.(*constant[ops.MemoryFormat]); ok {
		return c.value, true
	}
	return ops.NoFormat, false
}

// Format gives the torch.memory_format.
func Format(format ops.MemoryFormat) object.Value { return formats[format] }

// Members gives the types and constants of this package by their names in the torch module.
func Members() object.Members {
	members := object.Members{
		"dtype": dtypeType, "device": deviceType, "memory_format": formatType, "layout": layoutType,
		"Size": sizeType, "finfo": finfoType, "iinfo": iinfoType, "Generator": GeneratorType, "strided": Strided,
	}
	for _, name := range []string{"sparse_coo", "sparse_csr", "sparse_csc", "sparse_bsr", "sparse_bsc", "jagged"} {
		members[name] = &constant[layout]{class: layoutType, name: name}
	}
	for format := ops.ContiguousFormat; format <= ops.ChannelsLast3D; format++ {
		members[format.String()] = Format(format)
	}
	names := maps.Clone(dtypeAliases)
	for _, dtype := range dense.DTypes() {
		names[dtype.String()] = dtype
	}
	for name, dtype := range names {
		members[name] = DType(dtype)
	}
	return members
}
