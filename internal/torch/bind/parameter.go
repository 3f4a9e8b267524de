package bind

import (
	"slices"

	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/ops/schema"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/torch/meta"
)

// fit says how well a value suits a parameter.
type fit uint8

const (
	unfit fit = iota
	// throughData is a tensor in place of a number. It breaks a graph, so any overload that fits exactly wins.
	throughData
	exact
)

func fitIf(holds bool) fit {
	if holds {
		return exact
	}
	return unfit
}

// kind is how Python values become arguments of one type.
type kind struct {
	name    string
	fits    func(t *object.Thread, v object.Value) fit
	convert func(t *object.Thread, v object.Value) any
}

// element is a kind whose values can also be gathered in a list.
type element struct {
	kind
	convertAll func(t *object.Thread, items []object.Value) any
}

func elementOf[T any](
	name string, fits func(*object.Thread, object.Value) fit, convert func(*object.Thread, object.Value) T,
) element {
	return element{
		kind{name, fits, func(t *object.Thread, v object.Value) any { return convert(t, v) }},
		func(t *object.Thread, items []object.Value) any {
			list := make([]T, len(items))
			for i, item := range items {
				list[i] = convert(t, item)
			}
			return list
		},
	}
}

// recognised makes the element for values that need no conversion but a look inside.
func recognised[T any](name string, as func(object.Value) (T, bool)) element {
	return elementOf(name,
		func(_ *object.Thread, v object.Value) fit {
			_, ok := as(v)
			return fitIf(ok)
		},
		func(_ *object.Thread, v object.Value) T {
			value, _ := as(v)
			return value
		})
}

var elements = map[schema.Base]element{
	schema.Tensor:       elementOf("Tensor", fitsTensor, Operand),
	schema.Scalar:       elementOf("Number", fitsScalar, meta.Scalar),
	schema.SymInt:       elementOf("int", fitsInt, meta.Int),
	schema.Int:          elementOf("int", fitsInt, toInt),
	schema.Float:        elementOf("float", fitsFloat, toFloat),
	schema.Bool:         recognised("bool", asBool),
	schema.Str:          recognised("str", asString),
	schema.ScalarType:   recognised("torch.dtype", meta.AsDType),
	schema.MemoryFormat: recognised("torch.memory_format", meta.AsFormat),
	schema.Generator:    recognised("torch.Generator", meta.AsGenerator),
}

// kindOf gives the kind for a type. With numbers, a Python number may stand for a tensor.
func kindOf(typ schema.Type, numbers bool) kind {
	e := elements[typ.Base]
	switch {
	case typ.List:
		return listOf(e, typ)
	case typ.Base == schema.Tensor && numbers:
		e.fits = func(t *object.Thread, v object.Value) fit { return max(fitsTensor(t, v), fitIf(meta.IsNumber(v))) }
	}
	return e.kind
}

func listOf(e element, typ schema.Type) kind {
	fits := func(t *object.Thread, v object.Value) fit {
		items, ok := meta.Items(t, v)
		if !ok && typ.Length > 0 {
			return e.fits(t, v)
		}
		worst := fitIf(ok)
		for _, item := range items {
			if !typ.Holes || item != object.None {
				worst = min(worst, e.fitsInList(t, item))
			}
		}
		return worst
	}
	convert := func(t *object.Thread, v object.Value) any {
		items, ok := meta.Items(t, v)
		if !ok {
			items = slices.Repeat([]object.Value{v}, typ.Length)
		}
		return e.convertAll(t, items)
	}
	return kind{"tuple of " + e.name + "s", fits, convert}
}

// fitsInList is laxer with integers, as PyTorch is: any tensor of one will do.
func (e element) fitsInList(t *object.Thread, v object.Value) fit {
	if x, ok := v.(*pytensor.Tensor); ok && e.name == "int" {
		if tensor := x.Read(t); tensor.DType.IsInteger() && tensor.Numel().Is(1) {
			return throughData
		}
	}
	return e.fits(t, v)
}

func fitsTensor(_ *object.Thread, v object.Value) fit {
	_, ok := v.(*pytensor.Tensor)
	return fitIf(ok)
}

// Operand converts a tensor, a number that stands for one, or None.
func Operand(t *object.Thread, v object.Value) *ops.Tensor {
	if x, ok := v.(*pytensor.Tensor); ok {
		return x.Read(t)
	}
	if v == object.None {
		return nil
	}
	return ops.FromNumber(meta.Scalar(t, v))
}

// standsForNumber accepts a tensor without dimensions whose category is at most the given one,
// unless its gradient would be lost.
func standsForNumber(t *object.Thread, v object.Value, highest dense.Category) fit {
	if x, ok := v.(*pytensor.Tensor); ok {
		if tensor := x.Read(t); tensor.Rank() == 0 && tensor.DType.Category() <= highest &&
			!autograd.RequiresGrad(tensor) {
			return throughData
		}
	}
	return unfit
}

func fitsScalar(t *object.Thread, v object.Value) fit {
	if meta.IsNumber(v) {
		return exact
	}
	return standsForNumber(t, v, dense.Complex)
}

func fitsFloat(t *object.Thread, v object.Value) fit {
	if meta.IsNumber(v) {
		return fitIf(v.Type() != object.ComplexType)
	}
	return standsForNumber(t, v, dense.Floating)
}

func fitsInt(t *object.Thread, v object.Value) fit {
	switch v.(type) {
	case object.Int:
		return exact
	case *pytensor.Tensor:
		return standsForNumber(t, v, dense.Integral)
	}
	return fitIf(v.Type() != object.BoolType && object.HasIndex(t, v))
}

func toInt(t *object.Thread, v object.Value) int { return meta.Int(t, v).Value() }

func toFloat(t *object.Thread, v object.Value) float64 { return pytensor.Must(object.AsFloat(t, v)) }

func asBool(v object.Value) (bool, bool) {
	value, ok := v.(object.Bool)
	return bool(value), ok
}

func asString(v object.Value) (string, bool) {
	if text, ok := object.As[*object.Str](v); ok {
		return text.String(), true
	}
	return "", false
}

// Sizes reads a shape that is given as one sequence or as separate integers.
func Sizes(t *object.Thread, function string, values []object.Value) []graph.Int {
	if len(values) == 1 {
		if items, ok := meta.Items(t, values[0]); ok {
			values = items
		}
	}
	sizes := make([]graph.Int, len(values))
	for i, value := range values {
		if elements[schema.SymInt].fitsInList(t, value) == unfit {
			diag.Raise(diag.Type, "%s(): argument 'size' must be tuple of ints, but found element of type %s at pos %d",
				function, object.TypeName(value), i)
		}
		sizes[i] = meta.Int(t, value)
	}
	return sizes
}
