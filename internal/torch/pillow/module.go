// Package pillow is PIL._imaging, the native half of PIL: it binds package imaging and its codecs.
package pillow

import (
	"errors"
	"image"

	"golang.org/x/image/colornames"

	"github.com/magneto/magneto/internal/imaging"
	"github.com/magneto/magneto/internal/python/object"
)

// Module is PIL._imaging. None of its natives is pure, so each breaks a graph.
var Module = &object.ModuleDef{Name: "PIL._imaging", Init: func(t *object.Thread, module *object.Module) error {
	module.Define(t, object.Members{
		"Raster":                 rasterType,
		"DecompressionBombError": bombError,
		"new":                    object.Func(newRaster),
		"open":                   object.Func(openFile),
		"encode":                 object.Func(encode),
		"read_directory":         object.Func(readDirectory),
		"named_colours":          object.Func0(namedColours),
	})
	return nil
}}

var bombError = object.NewType("PIL.Image.DecompressionBombError", object.ExceptionType)

// translate gives an error its Python class, which is otherwise the given one.
func translate(err error, otherwise *object.Type) error {
	var raised *object.Exception
	switch {
	case err == nil || errors.As(err, &raised):
		return err
	case errors.Is(err, imaging.ErrTooLarge):
		return bombError.Errorf("%s", err)
	}
	return otherwise.Errorf("%s", err)
}

func namedColours(t *object.Thread) (object.Value, error) {
	colours := object.NewDict(t)
	for _, name := range colornames.Names {
		c := colornames.Map[name]
		colours.SetStr(t, name, toPython([]int{int(c.R), int(c.G), int(c.B)}))
	}
	return colours, nil
}

// toPython converts a number, text, bytes, or a slice of numbers.
func toPython(value any) object.Value {
	switch v := value.(type) {
	case int:
		return object.Int(v)
	case float64:
		return object.Float(v)
	case string:
		return object.NewStr(v)
	case []byte:
		return object.Bytes(v)
	case []int:
		return object.TupleOf(v, func(n int) object.Int { return object.Int(n) })
	case []float64:
		return object.TupleOf(v, func(x float64) object.Float { return object.Float(x) })
	}
	return object.None
}

// collect converts each item of an iterable. If count is not zero, there must be that many.
func collect[T any](
	t *object.Thread, iterable object.Value, count int, convert func(*object.Thread, object.Value) (T, error),
) (all []T, err error) {
	err = object.Each(t, iterable, func(item object.Value) error {
		converted, err := convert(t, item)
		all = append(all, converted)
		return err
	})
	if err == nil && count != 0 && len(all) != count {
		err = object.TypeError.Errorf("argument must be a sequence of length %d, not %d", count, len(all))
	}
	return all, err
}

// The types below receive arguments.
type (
	floats    []float64
	ints      []int
	point     image.Point
	rectangle image.Rectangle
	region    imaging.Region
)

func (f *floats) Unpack(t *object.Thread, v object.Value) (err error) {
	*f, err = collect(t, v, 0, object.AsFloat)
	return err
}

func (n *ints) Unpack(t *object.Thread, v object.Value) (err error) {
	*n, err = collect(t, v, 0, object.Index)
	return err
}

// coordinate is an integer of 32 bits, so that sums of them do not overflow.
func coordinate(t *object.Thread, v object.Value) (int, error) {
	n, err := object.Index(t, v)
	if err == nil && n != int(int32(n)) {
		err = object.OverflowError.Errorf("the coordinate %d does not fit in 32 bits", n)
	}
	return n, err
}

func (p *point) Unpack(t *object.Thread, v object.Value) error {
	n, err := collect(t, v, 2, coordinate)
	if err == nil {
		*p = point{n[0], n[1]}
	}
	return err
}

func (r *rectangle) Unpack(t *object.Thread, v object.Value) error {
	n, err := collect(t, v, 4, coordinate)
	if err == nil {
		*r = rectangle{image.Pt(n[0], n[1]), image.Pt(n[2], n[3])}
	}
	return err
}

func (r *region) Unpack(t *object.Thread, v object.Value) error {
	x, err := collect(t, v, 4, object.AsFloat)
	if err == nil {
		*r = region{float32(x[0]), float32(x[1]), float32(x[2]), float32(x[3])}
	}
	return err
}
