package numpy

import (
	"math"
	"math/big"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/python/number"
	"github.com/magneto/magneto/internal/python/object"
)

// cell is a real number whose type is known from elsewhere: a float64's bits, or an integer widened to 64.
// Scalars and small arrays are computed on cells, which costs less than finding a kernel.
type cell uint64

// fewElements is the most that are computed so.
const fewElements = 128

func floatCell(f float64) cell { return cell(math.Float64bits(f)) }
func (c cell) float() float64  { return math.Float64frombits(uint64(c)) }

func flag[T int64 | uint64 | float64 | cell](holds bool) T {
	if holds {
		return 1
	}
	return 0
}

func load(view *dense.View, offset int) cell {
	switch view.DType {
	case dense.Float64, dense.Int64:
		return dense.Elements[cell](view.Storage)[offset]
	case dense.Float32, dense.Float16:
		return floatCell(view.Float(offset))
	}
	return cell(view.Int(offset))
}

// store writes a cell that has been narrowed to the view's type.
func store(view *dense.View, offset int, c cell) {
	switch view.DType {
	case dense.Float64, dense.Int64:
		dense.Elements[cell](view.Storage)[offset] = c
	case dense.Float32, dense.Float16:
		view.SetFloat(offset, c.float())
	default:
		view.SetInt(offset, int64(c))
	}
}

// narrow rounds or wraps to what the type can hold.
func (c cell) narrow(to dense.DType) cell {
	switch spare := 64 - 8*to.Size(); {
	case spare == 0:
		return c
	case to == dense.Float32:
		return floatCell(float64(float32(c.float())))
	case to == dense.Float16:
		return floatCell(number.FromHalf(number.ToHalf(c.float())))
	case to == dense.Bool:
		return flag[cell](c != 0)
	case to.IsSigned():
		return cell(int64(c) << spare >> spare)
	default:
		return c << spare >> spare
	}
}

// convert casts as C does.
func (c cell) convert(from, to dense.DType) cell {
	switch {
	case from == to:
		return c
	case from.IsFloat() && to == dense.Bool:
		return flag[cell](c.float() != 0)
	case from.IsFloat() && to == dense.Uint64 && c.float() >= 1<<63:
		return cell(c.float())
	case from.IsFloat() && !to.IsFloat():
		c = cell(int64(c.float()))
	case from == dense.Uint64 && to.IsFloat():
		c = floatCell(float64(c))
	case !from.IsFloat() && to.IsFloat():
		c = floatCell(float64(int64(c)))
	}
	return c.narrow(to)
}

// plain gives the Python number.
func (c cell) plain(of dense.DType) value {
	switch {
	case of.IsFloat():
		return object.Float(c.float())
	case of == dense.Bool:
		return object.Bool(c != 0)
	case of == dense.Uint64 && int64(c) < 0:
		return object.NewBigInt(new(big.Int).SetUint64(uint64(c)))
	}
	return object.Int(c)
}

// cellOf converts a Python value. Unlike a cast, it refuses an integer that does not fit.
func cellOf(t *thread, v value, to dense.DType) cell {
	if s, ok := asScalar(v); ok && (!to.IsInteger() || !s.elem.IsFloat() || number.IsFinite(s.cell.float())) {
		return s.cell.convert(s.elem, to)
	}
	switch {
	case to == dense.Bool:
		return flag[cell](toBool(t, v))
	case to.IsFloat():
		return floatCell(floatOf(t, v)).narrow(to)
	}
	if _, isInt := v.(object.Int); !isInt {
		v = must(object.Call(t, object.IntType, v))
	}
	c, fits := integerCell(v, to)
	if _, huge := v.(*object.BigInt); !fits && huge {
		fail(object.OverflowError, "Python int too large to convert to C long")
	} else if !fits {
		fail(object.OverflowError, "Python integer %s out of bounds for %s", object.Describe(t, v), to)
	}
	return c
}

func integerCell(v value, to dense.DType) (c cell, fits bool) {
	if huge, ok := v.(*object.BigInt); ok {
		return cell(huge.Big().Uint64()), to == dense.Uint64 && huge.Big().IsUint64()
	}
	n, _ := object.AsInt(v)
	return cell(n), cell(n).narrow(to) == cell(n) && (n >= 0 || to.IsSigned())
}

func floatOf(t *thread, v value) float64 {
	switch v := v.(type) {
	case object.Float:
		return float64(v)
	case object.Int:
		return float64(v)
	}
	if v == object.None {
		return math.NaN()
	}
	return toFloat(t, must(object.Call(t, object.FloatType, v)))
}

// visit calls a function with each element's place in the storage, in row-major order.
func visit(sizes, strides []graph.Int, offset int, each func(offset int)) {
	if len(sizes) == 0 {
		each(offset)
		return
	}
	stride := strides[0].Value()
	for range sizes[0].Value() {
		if len(sizes) == 1 {
			each(offset)
		} else {
			visit(sizes[1:], strides[1:], offset, each)
		}
		offset += stride
	}
}

// walk is visit for an array's elements, which must have been computed.
func (a array) walk(each func(view *dense.View, offset int)) {
	view, l := a.elements(), a.layout()
	if !l.IsEmpty() {
		visit(l.Sizes, l.Strides, l.Offset.Value(), func(offset int) { each(&view, offset) })
	}
}

// cells reads the elements of an array of real numbers, converted to a type.
func (a array) cells(to dense.DType) []cell {
	if a.dtype.kind == 'c' {
		a = a.cast(numeric(to))
	}
	cells := make([]cell, 0, a.listable())
	a.walk(func(view *dense.View, offset int) { cells = append(cells, load(view, offset).convert(view.DType, to)) })
	return cells
}

// listable gives the count of elements, and refuses one that would exhaust memory as a slice.
func (a array) listable() int {
	if a.count() > object.MaxItems {
		fail(object.MemoryError, "an array of shape %s is too large for this operation", a.sizes())
	}
	return a.count()
}

func (a array) floats() []float64 { return ops.Map(a.numbers().cells(dense.Float64), cell.float) }

func (a array) ints() []int {
	return ops.Map(a.numbers().cells(dense.Int64), func(c cell) int { return int(c) })
}

// numbers gives the array itself, or as floats if it holds Python objects.
func (a array) numbers() array {
	if a.dtype.isBoxed() {
		return a.cast(float64s)
	}
	return a
}

// isFew reports whether an array is best computed on cells.
func (a array) isFew() bool {
	return !recording(a.t) && a.count() <= fewElements && a.dtype.kind != 'c'
}

// generate makes an array of the cells that a function gives, in row-major order.
func generate(t *thread, sizes shape, d dtype, at func(i int) cell) array {
	return build(t, sizes, d, func(view *dense.View) {
		for i := range sizes.count() {
			store(view, i, at(i))
		}
	})
}

func fromFloats(t *thread, floats []float64) array {
	return generate(t, dims(len(floats)), float64s, func(i int) cell { return floatCell(floats[i]) })
}

func fromInts(t *thread, ints []int) array {
	return generate(t, dims(len(ints)), int64Type, func(i int) cell { return cell(ints[i]) })
}
