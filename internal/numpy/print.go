package numpy

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/python/object"
)

// printOptions are those of np.set_printoptions. Each runtime has its own.
type printOptions struct {
	precision, threshold, edgeItems, lineWidth int
	suppress                                   bool
	nan, inf, sign, floatMode                  string
	formatter                                  value
}

func optionsOf(t *thread) *printOptions {
	o := object.State[printOptions](t)
	if o.formatter == nil {
		*o = printOptions{8, 1000, 3, 75, false, "nan", "inf", "-", "maxprec", object.None}
	}
	return o
}

func (o *printOptions) fields() map[string]any {
	return map[string]any{
		"precision": &o.precision, "threshold": &o.threshold, "edgeitems": &o.edgeItems, "linewidth": &o.lineWidth,
		"suppress": &o.suppress, "nanstr": &o.nan, "infstr": &o.inf, "sign": &o.sign, "floatmode": &o.floatMode,
		"formatter": &o.formatter,
	}
}

// with gives the options after the changes in a dict, in which None changes nothing but the formatter.
func (o printOptions) with(t *thread, changes value) printOptions {
	must(object.EachItem(t, changes, func(key, v value) error {
		switch field := o.fields()[toString(t, key)].(type) {
		case *value:
			*field = v
		case *int:
			if v != object.None {
				*field = int(max(min(toFloat(t, v), 1<<53), 0))
			}
		case *bool:
			*field = v == object.None && *field || toBool(t, v)
		case *string:
			if v != object.None {
				*field = toString(t, v)
			}
		}
		return nil
	}))
	return o
}

func (o *printOptions) dict(t *thread) value {
	dict, fields := object.NewDict(t), o.fields()
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		dict.SetStr(t, name, toValue(t, reflect.ValueOf(fields[name]).Elem().Interface()))
	}
	return dict
}

// printer lays an array out as text.
type printer struct {
	printOptions
	separator string
	// texts are the elements that are still to be placed, of those that are shown.
	texts      []string
	sizes      []int
	summarised bool
}

func (a array) text(o printOptions, separator, prefix, suffix string) string {
	a.elements()
	if a.isEmpty() {
		return "[]"
	}
	p := printer{printOptions: o, separator: separator, sizes: graph.Values(a.sizes()), summarised: a.count() > o.threshold}
	for axis := range a.rank() {
		if p.skips(axis) {
			edges := append(count(o.edgeItems), count(a.size(axis))[a.size(axis)-o.edgeItems:]...)
			a = a.on(axis, fromInts(a.t, edges))
		}
	}
	p.texts = o.formatElements(a)
	return p.block(0, strings.Repeat(" ", len(prefix)+1), o.lineWidth-len(suffix))
}

func (p *printer) skips(axis int) bool { return p.summarised && p.sizes[axis] > 2*p.edgeItems }

// entries gives the text of each entry along an axis, with dots for those that are skipped.
func (p *printer) entries(axis int, indent string, width int) (entries []string) {
	shown := p.sizes[axis]
	if p.skips(axis) {
		shown = 2 * p.edgeItems
	}
	for range shown {
		entries = append(entries, p.block(axis+1, indent+" ", width-1))
	}
	if p.skips(axis) {
		return slices.Insert(entries, p.edgeItems, "...")
	}
	return entries
}

func (p *printer) block(axis int, indent string, width int) string {
	if axis == len(p.sizes) {
		text := p.texts[0]
		p.texts = p.texts[1:]
		return text
	}
	entries, comma := p.entries(axis, indent, width), strings.TrimRight(p.separator, " ")
	if below := len(p.sizes) - axis - 1; below > 0 {
		return "[" + strings.Join(entries, comma+strings.Repeat("\n", below)+indent) + "]"
	}

	var lines []string
	line := indent
	for i, word := range entries {
		if utf8.RuneCountInString(line+word) > width-max(len(comma), 1) && len(line) > len(indent) {
			lines, line = append(lines, strings.TrimRight(line, " ")), indent
		}
		if line += word; i < len(entries)-1 {
			line += p.separator
		}
	}
	return "[" + strings.Join(append(lines, line), "\n")[len(indent):] + "]"
}

func (a array) str() string {
	if a.rank() == 0 {
		return must(object.ToStr(a.t, a.scalarAt(a.tensor().Offset.Value())))
	}
	return a.text(*optionsOf(a.t), " ", "", "")
}

func (a array) repr() string {
	o, prefix := *optionsOf(a.t), a.Type().Name+"("
	if a.Type() == arrayType {
		prefix = "array("
	}
	text := prefix + a.text(o, ", ", prefix, ")")

	var extras []string
	if a.isEmpty() && a.rank() != 1 || a.count() > o.threshold {
		extras = append(extras, "shape="+object.Describe(a.t, toValue(a.t, a.sizes())))
	}
	implied := []dtype{bool8, int64Type, float64s, numeric(dense.Complex128)}
	if name := a.dtype.String(); a.dtype.swapped || a.dtype.is("US") {
		extras = append(extras, "dtype='"+name+"'")
	} else if a.isEmpty() || !slices.Contains(implied, a.dtype) {
		extras = append(extras, "dtype="+name)
	}
	if len(extras) == 0 {
		return text + ")"
	}
	tail, gap := strings.Join(extras, ", ")+")", " "
	if lastLine := text[strings.LastIndexByte(text, '\n')+1:]; utf8.RuneCountInString(lastLine)+len(tail)+2 > o.lineWidth {
		gap = "\n" + strings.Repeat(" ", len(prefix))
	}
	return text + "," + gap + tail
}

func init() {
	later(func() {
		define(impure, table{
			"get_printoptions()":         func(t *thread) value { return optionsOf(t).dict(t) },
			"_set_printoptions(changes)": func(t *thread, changes value) { *optionsOf(t) = optionsOf(t).with(t, changes) },
			"_array2string(a, changes, separator, prefix, suffix)": func(
				a array, changes value, separator, prefix, suffix string,
			) string {
				return a.text(optionsOf(a.t).with(a.t, changes), separator, prefix, suffix)
			},
			"array_repr(arr)": array.repr,
			"array_str(a)":    array.str,
		})
	})
}
