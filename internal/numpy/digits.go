package numpy

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/python/number"
	"github.com/magneto/magneto/internal/python/object"
)

// shortest writes a float with the fewest digits that tell it from its neighbours in a type, in a style of strconv's.
func shortest(f float64, style byte, elem dense.DType) string {
	if elem != dense.Float16 {
		return strconv.FormatFloat(f, style, -1, 8*elem.Size())
	}
	for digits := 0; ; digits++ {
		near, _ := strconv.ParseFloat(strconv.FormatFloat(f, 'e', digits, 64), 64)
		if number.ToHalf(near) == number.ToHalf(f) || digits > 17 {
			return strconv.FormatFloat(near, style, -1, 64)
		}
	}
}

// scientificFrom is the size from which a type's floats have too few digits to be written in full.
var scientificFrom = map[dense.DType]float64{dense.Float16: 1e3, dense.Float32: 1e6, dense.Float64: 1e16}

// floatText is str of a scalar.
func floatText(f float64, elem dense.DType) string {
	if !number.IsFinite(f) {
		return number.NonFinite(f)
	}
	if size := math.Abs(f); size != 0 && (size < 1e-4 || size >= scientificFrom[elem]) {
		return shortest(f, 'e', elem)
	}
	text := shortest(f, 'f', elem)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}

func complexText(z complex128, part dense.DType) string {
	re, im := strings.TrimSuffix(floatText(real(z), part), ".0"), strings.TrimSuffix(floatText(imag(z), part), ".0")
	if re == "0" {
		return im + "j"
	}
	if im[0] != '-' {
		im = "+" + im
	}
	return "(" + re + im + "j)"
}

// formatterKeys lists, for each kind, the entries of the formatter option that apply to it, best first.
var formatterKeys = map[byte]string{
	'b': "bool", 'i': "int int_kind", 'u': "int int_kind", 'f': "float float_kind", 'c': "complexfloat complex_kind",
	'U': "numpystr str_kind", 'S': "numpystr str_kind", 'O': "object",
}

// formatElements gives the text of each element. Numbers are padded to one width.
func (o printOptions) formatElements(a array) []string {
	t := a.t
	for key := range strings.FieldsSeq(formatterKeys[a.dtype.kind] + " all") {
		if o.formatter == object.None {
			break
		}
		if format := must(object.CallMethod(t, o.formatter, "get", str(key))); format != object.None {
			return ops.Map(a.scalars(), func(v value) string { return toString(t, must(object.Call(t, format, v))) })
		}
	}

	switch a.dtype.kind {
	case 'f':
		return o.formatFloats(a.floats(), a.dtype.elem)
	case 'c':
		texts := o.formatElements(a.real())
		o.sign = "+"
		for i, im := range o.formatElements(a.imag()) {
			digits := strings.TrimRight(im, " ")
			texts[i] += digits + "j" + im[len(digits):]
		}
		return texts
	}
	texts := ops.Map(a.items(), func(item value) string {
		if item.Type() == object.ListType {
			return "list(" + must(object.Repr(t, item)) + ")"
		}
		return must(object.Repr(t, item))
	})
	switch {
	case a.dtype.is("iu"):
		texts = o.signed(texts)
		return padded(texts, widest(texts))
	case a.dtype.kind == 'b' && a.rank() > 0:
		return padded(texts, len("False"))
	}
	return texts
}

// signed marks the numbers that are not negative as the sign option says.
func (o printOptions) signed(texts []string) []string {
	isNegative := func(text string) bool { return text[0] == '-' }
	if o.sign == "-" || o.sign == " " && slices.ContainsFunc(texts, isNegative) {
		return texts
	}
	return ops.Map(texts, func(text string) string {
		if isNegative(text) {
			return text
		}
		return o.sign + text
	})
}

func widest(texts []string) (width int) {
	for _, text := range texts {
		width = max(width, len(text))
	}
	return width
}

func padded(texts []string, width int) []string {
	return ops.Map(texts, func(text string) string { return fmt.Sprintf("%*s", width, text) })
}

// style chooses between positional and scientific notation for finite floats.
func (o printOptions) style(floats []float64, elem dense.DType) byte {
	least, most := math.Inf(1), 0.0
	for _, f := range floats {
		if f != 0 {
			least, most = min(least, math.Abs(f)), max(most, math.Abs(f))
		}
	}
	inType := func(f float64) float64 { return floatCell(f).narrow(elem).float() }
	if most >= min(scientificFrom[elem], 1e8) || !o.suppress && (least < inType(1e-4) || inType(most/least) > 1000) {
		return 'e'
	}
	return 'f'
}

// digits splits a float at its point and its exponent. Fixed is the number of decimals, or -1 for as few as will do.
func (o printOptions) digits(f float64, style byte, elem dense.DType, fixed int) (whole, fraction, exponent string) {
	split := func(text string) {
		text, exponent, _ = strings.Cut(text, "e")
		whole, fraction, _ = strings.Cut(text, ".")
	}
	switch split(shortest(f, style, elem)); {
	case fixed >= 0 && (len(fraction) != fixed):
		split(strconv.FormatFloat(f, style, fixed, 64))
	case fixed < 0 && len(fraction) > o.precision && o.floatMode != "unique":
		split(strconv.FormatFloat(f, style, o.precision, 64))
		fraction = strings.TrimRight(fraction, "0")
	}
	return whole, fraction, exponent
}

func (o printOptions) formatFloats(floats []float64, elem dense.DType) []string {
	finite := slices.DeleteFunc(slices.Clone(floats), func(f float64) bool { return !number.IsFinite(f) })
	style := o.style(finite, elem)
	wholes, fractions, exponents := make([]string, len(finite)), make([]string, len(finite)), make([]string, len(finite))
	write := func(fixed int) {
		for i, f := range finite {
			wholes[i], fractions[i], exponents[i] = o.digits(f, style, elem, fixed)
		}
	}
	if write(-1); o.floatMode == "fixed" {
		write(o.precision)
	} else if style == 'e' || o.floatMode == "maxprec_equal" {
		write(widest(fractions))
	}

	wholes = o.signed(wholes)
	decimals, powers := widest(fractions), widest(exponents)
	texts := make([]string, len(floats))
	for i, next := 0, 0; i < len(floats); i++ {
		if f := floats[i]; !number.IsFinite(f) {
			texts[i] = o.signed([]string{map[string]string{"nan": o.nan, "inf": o.inf, "-inf": "-" + o.inf}[number.NonFinite(f)]})[0]
			continue
		}
		texts[i] = fmt.Sprintf("%s.%-*s", wholes[next], decimals, fractions[next])
		if exponent := exponents[next]; style == 'e' {
			texts[i] += "e" + exponent[:1] + strings.Repeat("0", powers-len(exponent)) + exponent[1:]
		}
		next++
	}
	if len(finite) < len(floats) {
		return padded(texts, max(widest(texts), len(o.nan)))
	}
	return padded(texts, widest(texts))
}
