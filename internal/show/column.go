package show

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/magneto/magneto/internal/dense"
)

// column is the form that all of a tensor's numbers are written in, so that they line up.
type column struct {
	width      int
	precision  int
	scientific bool
	// whole is set if no number has a fraction.
	whole bool
}

// columns chooses the forms for the elements at the given offsets, and for their imaginary parts.
func (o Options) columns(view dense.View, offsets []int) (first, second column) {
	if view.DType.Category() < dense.Floating {
		first.width = 1
		for _, offset := range offsets {
			first.width = max(first.width, len(integerText(view, offset)))
		}
		return first, second
	}
	var reals, imaginaries []float64
	for _, offset := range offsets {
		z := view.Complex(offset)
		reals, imaginaries = append(reals, real(z)), append(imaginaries, imag(z))
	}
	return o.floatColumn(reals), o.floatColumn(imaginaries)
}

func (o Options) floatColumn(values []float64) column {
	values = slices.DeleteFunc(values, func(v float64) bool { return v == 0 || math.IsNaN(v) || math.IsInf(v, 0) })
	c := column{width: 1, precision: o.Precision, whole: true}
	if len(values) == 0 {
		return c
	}
	least, greatest := math.Inf(1), 0.0
	for _, v := range values {
		least, greatest = min(least, math.Abs(v)), max(greatest, math.Abs(v))
		c.whole = c.whole && v == math.Ceil(v)
	}
	wide := greatest/least > 1000 || greatest > 1e8 || least < 1e-4
	c.scientific = o.Notation == Scientific || o.Notation == Automatic && wide
	for _, v := range values {
		c.width = max(c.width, len(c.text(v)))
	}
	return c
}

func (c column) text(v float64) string {
	switch {
	case math.IsNaN(v):
		return "nan"
	case math.IsInf(v, 1):
		return "inf"
	case math.IsInf(v, -1):
		return "-inf"
	case c.scientific:
		return strconv.FormatFloat(v, 'e', c.precision, 64)
	case c.whole:
		return strconv.FormatFloat(v, 'f', 0, 64) + "."
	}
	return strconv.FormatFloat(v, 'f', c.precision, 64)
}

func (c column) pad(text string) string { return strings.Repeat(" ", max(c.width-len(text), 0)) + text }

func integerText(view dense.View, offset int) string {
	switch n := view.Int(offset); {
	case view.DType == dense.Uint64:
		return strconv.FormatUint(uint64(n), 10)
	case view.DType != dense.Bool:
		return strconv.FormatInt(n, 10)
	case n != 0:
		return "True"
	}
	return "False"
}
