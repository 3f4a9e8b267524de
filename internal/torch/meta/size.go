package meta

import (
	"slices"

	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

var sizeType = object.NewType("torch.Size", object.TupleType).Final()

// Size gives the torch.Size.
func Size(t *object.Thread, sizes []graph.Int) object.Value {
	return object.NewInstance(t, sizeType, pytensor.FromInts(t, sizes))
}

// IsSize reports whether v is a torch.Size.
func IsSize(v object.Value) bool { return v.Type() == sizeType }

func sizeOf(t *object.Thread, items []object.Value) (object.Value, error) {
	items = slices.Clone(items)
	for i, item := range items {
		if item.Type() == object.IntType {
			continue
		}
		if !object.HasIndex(t, item) {
			return nil, object.TypeError.Errorf("torch.Size() takes an iterable of 'int' (item %d is '%s')",
				i, object.TypeName(item))
		}
		var err error
		if items[i], err = object.IndexValue(t, item); err != nil {
			return nil, err
		}
	}
	return object.NewInstance(t, sizeType, object.NewTuple(items...)), nil
}

func newSize(t *object.Thread, _ *object.Type, args object.Args) (object.Value, error) {
	var iterable object.Value = object.EmptyTuple
	if err := args.Unpack(t, "Size(iterable?, /)", &iterable); err != nil {
		return nil, err
	}
	items, err := object.Collect(t, iterable)
	if err != nil {
		return nil, err
	}
	return sizeOf(t, items)
}

// keepingSize makes a method that does to the plain tuple what operate does, and turns a new tuple into a Size.
func keepingSize(operate func(t *object.Thread, self, other object.Value) (object.Value, error)) object.Value {
	return object.Method1(func(t *object.Thread, self *object.Tuple, other object.Value) (object.Value, error) {
		result, err := operate(t, self, other)
		if tuple, ok := result.(*object.Tuple); ok {
			return sizeOf(t, tuple.Items)
		}
		return result, err
	})
}

func concatenate(_ *object.Thread, a, b object.Value) (object.Value, error) {
	left, leftOK := object.As[*object.Tuple](a)
	right, rightOK := object.As[*object.Tuple](b)
	if !leftOK || !rightOK {
		return object.NotImplemented, nil
	}
	return object.NewTuple(slices.Concat(left.Items, right.Items)...), nil
}

func repeat(t *object.Thread, tuple, count object.Value) (object.Value, error) {
	return object.Binary(t, object.Mul, tuple, count)
}

func sizeRepr(t *object.Thread, self *object.Tuple) (object.Value, error) {
	items, err := object.Repr(t, object.NewList(t, self.Items))
	return object.Text("torch.Size("+items+")", err)
}

func sizeNumel(t *object.Thread, self *object.Tuple) (product object.Value, err error) {
	product = object.Int(1)
	for _, item := range self.Items {
		if product, err = object.Binary(t, object.Mul, product, item); err != nil {
			return nil, err
		}
	}
	return product, nil
}

func init() {
	sizeType.Define(object.Pure(object.Members{
		"__new__":     object.Constructor(newSize),
		"__repr__":    object.Method0(sizeRepr),
		"numel":       object.Method0(sizeNumel),
		"__getitem__": keepingSize(object.GetItem),
		"__mul__":     keepingSize(repeat),
		"__rmul__":    keepingSize(repeat),
		"__add__":     keepingSize(concatenate),
		"__radd__": keepingSize(func(t *object.Thread, self, other object.Value) (object.Value, error) {
			return concatenate(t, other, self)
		}),
		"__reduce__": object.Method0(func(_ *object.Thread, self *object.Tuple) (object.Value, error) {
			return object.NewTuple(sizeType, object.NewTuple(self)), nil
		}),
	}))
}
