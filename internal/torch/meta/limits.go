package meta

import (
	"fmt"
	"math"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

// limits is a torch.finfo or a torch.iinfo.
type limits struct{ dtype dense.DType }

var (
	finfoType = object.NewType("torch.finfo", object.ObjectType).Final()
	iinfoType = object.NewType("torch.iinfo", object.ObjectType).Final()
)

func (l *limits) Type() *object.Type {
	if l.dtype.IsInteger() {
		return iinfoType
	}
	return finfoType
}

// floatFormats give the bits of the fraction, the largest exponent, and the decimal digits that survive.
var floatFormats = map[dense.DType]struct{ fraction, exponent, digits int }{
	dense.Float16: {10, 15, 3}, dense.BFloat16: {7, 127, 2}, dense.Float32: {23, 127, 6}, dense.Float64: {52, 1023, 15},
}

func (l *limits) epsilon() float64    { return math.Ldexp(1, -floatFormats[l.dtype].fraction) }
func (l *limits) largest() float64    { return math.Ldexp(2-l.epsilon(), floatFormats[l.dtype].exponent) }
func (l *limits) lowest() float64     { return -l.largest() }
func (l *limits) tiny() float64       { return math.Ldexp(1, 1-floatFormats[l.dtype].exponent) }
func (l *limits) resolution() float64 { return math.Pow10(-floatFormats[l.dtype].digits) }

// IntegerRange gives the least and the greatest value of an integer dtype.
func IntegerRange(dtype dense.DType) (least int64, greatest uint64) {
	greatest = math.MaxUint64 >> (64 - 8*dtype.Size())
	if dtype.IsSigned() {
		return -int64(greatest>>1) - 1, greatest >> 1
	}
	return 0, greatest
}

func newFinfo(t *object.Thread, _ *object.Type, args object.Args) (object.Value, error) {
	wanted := DType(pytensor.Context(t).DefaultDType)
	if err := args.Unpack(t, "finfo(type?)", &wanted); err != nil {
		return nil, err
	}
	if dtype, _ := AsDType(wanted); dtype.Category() >= dense.Floating {
		return &limits{dtype.Part()}, nil
	}
	return nil, object.TypeError.Errorf(
		"torch.finfo() requires a floating point input type. Use torch.iinfo to handle '%s'",
		object.Describe(t, wanted))
}

func newIinfo(t *object.Thread, _ *object.Type, args object.Args) (object.Value, error) {
	var wanted object.Value
	if err := args.Unpack(t, "iinfo(type)", &wanted); err != nil {
		return nil, err
	}
	if dtype, _ := AsDType(wanted); dtype.IsInteger() {
		return &limits{dtype}, nil
	}
	return nil, object.TypeError.Errorf(
		"torch.iinfo() requires an integer input type. Use torch.finfo to handle '%s'", object.Describe(t, wanted))
}

func limitsRepr(_ *object.Thread, l *limits) (object.Value, error) {
	if l.dtype.IsInteger() {
		least, greatest := IntegerRange(l.dtype)
		return object.NewStr(fmt.Sprintf("iinfo(min=%.6g, max=%.6g, dtype=%v)",
			float64(least), float64(greatest), l.dtype)), nil
	}
	return object.NewStr(fmt.Sprintf(
		"finfo(resolution=%.6g, min=%.6g, max=%.6g, eps=%.6g, smallest_normal=%.6[5]g, tiny=%.6[5]g, dtype=%v)",
		l.resolution(), l.lowest(), l.largest(), l.epsilon(), l.tiny(), l.dtype)), nil
}

func limitsEqual(_ *object.Thread, l *limits, v object.Value) (object.Value, error) {
	other, ok := v.(*limits)
	return object.Bool(ok && *other == *l), nil
}

func floatLimit(read func(l *limits) float64) object.Value {
	return object.Computed(func(l *limits) object.Value { return object.Float(read(l)) })
}

func init() {
	shared := object.Pure(object.Members{
		"__repr__": object.Method0(limitsRepr),
		"__eq__":   object.Method1(limitsEqual),
		"bits":     object.Computed(func(l *limits) object.Value { return object.Int(8 * l.dtype.Size()) }),
		"dtype":    object.Computed(func(l *limits) object.Value { return object.NewStr(l.dtype.String()) }),
	})
	finfoType.Define(shared).Define(object.Pure(object.Members{
		"__new__":         object.Constructor(newFinfo),
		"eps":             floatLimit((*limits).epsilon),
		"max":             floatLimit((*limits).largest),
		"min":             floatLimit((*limits).lowest),
		"tiny":            floatLimit((*limits).tiny),
		"smallest_normal": floatLimit((*limits).tiny),
		"resolution":      floatLimit((*limits).resolution),
	}))
	iinfoType.Define(shared).Define(object.Pure(object.Members{
		"__new__": object.Constructor(newIinfo),
		"min": object.Computed(func(l *limits) object.Value {
			least, _ := IntegerRange(l.dtype)
			return object.Int(least)
		}),
		"max": object.Computed(func(l *limits) object.Value {
			_, greatest := IntegerRange(l.dtype)
			return unsigned(greatest)
		}),
	}))
}
