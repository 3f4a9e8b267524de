package numpy

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/host"
	"github.com/magneto/magneto/internal/python/number"
	"github.com/magneto/magneto/internal/python/object"
)

// Tables of numbers as text.

func percent(t *thread, format string, v value) string {
	return toString(t, must(object.Binary(t, object.Mod, str(format), v)))
}

// decoded gives the text of a str, or of bytes in an encoding. The default is UTF-8.
func decoded(t *thread, v value, encoding string) string {
	if data, ok := v.(object.Bytes); ok {
		v = must(object.CallMethod(t, data, "decode", str(cmp.Or(encoding, "utf-8"))))
	}
	return strings.TrimPrefix(toString(t, v), "\ufeff")
}

func (f pythonFile) text(encoding string) string { return decoded(f.t, f.call("read"), encoding) }

// writeText serves files of either mode.
func (f pythonFile) writeText(text string) {
	if _, err := object.CallMethod(f.t, f.object, "write", str(text)); object.Matches(err, object.TypeError) {
		f.write([]byte(text))
	} else {
		pytensor.Check(err)
	}
}

// withTextFile is withFile, through gzip or bz2 if a path ends so.
func withTextFile(t *thread, v value, mode string, use func(f pythonFile)) {
	if path, err := host.FSPath(t, v); err == nil {
		for suffix, module := range map[string]string{".gz": "gzip", ".bz2": "bz2"} {
			if strings.HasSuffix(must(object.ToStr(t, path)), suffix) {
				v = callPython(t, module, "open", path, str(mode))
				defer pythonFile{t, v}.call("close")
			}
		}
	}
	withFile(t, v, mode, use)
}

func readLines(t *thread, source value, encoding string) (lines []string) {
	if _, err := host.FSPath(t, source); err != nil && must(object.LookupAttr(t, source, "read")) == nil {
		return each(t, toItems(t, source), func(t *thread, line value) string {
			return strings.TrimRight(decoded(t, line, encoding), "\r\n")
		})
	}
	withTextFile(t, source, "rb", func(f pythonFile) {
		lines = strings.Split(
			strings.TrimSuffix(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(f.text(encoding)), "\n"),
			"\n",
		)
	})
	return lines
}

// textTable says how to find the fields of a table in lines of text.
type textTable struct {
	t                *thread
	dtype            dtype
	comments         []string
	delimiter, quote string
	columns          axes
	converters       value
	maxRows          optionalInt
	// filler, if set, takes the place of a field that is no number.
	filler value
}

// split cuts a line into fields, up to a comment.
func (tt *textTable) split(line string) (fields []string) {
	var field strings.Builder
	quoted, begun := false, false
	for i := 0; i < len(line); i++ {
		at := func(mark string) bool { return mark != "" && strings.HasPrefix(line[i:], mark) }
		switch {
		case quoted && at(tt.quote+tt.quote):
			field.WriteString(tt.quote)
			i += 2*len(tt.quote) - 1
		case at(tt.quote) && (quoted || field.Len() == 0):
			quoted, begun, i = !quoted, true, i+len(tt.quote)-1
		case !quoted && slices.ContainsFunc(tt.comments, at):
			i = len(line)
		case quoted || !at(tt.delimiter) && (tt.delimiter != "" || line[i] != ' ' && line[i] != '\t'):
			field.WriteByte(line[i])
			begun = true
		case begun || tt.delimiter != "":
			fields, begun, i = append(fields, field.String()), tt.delimiter != "", i+max(len(tt.delimiter), 1)-1
			field.Reset()
		}
	}
	if begun && (len(fields) > 0 || strings.TrimSpace(field.String()) != "") {
		fields = append(fields, field.String())
	}
	return fields
}

// parseField gives the value of a field, or nil if it is none of the dtype.
func parseField(t *thread, field string, d dtype) value {
	trimmed := strings.TrimSpace(field)
	switch d.kind {
	case 'f':
		if f, ok := number.ParseFloat(trimmed); ok {
			return t.Float(object.Float(f))
		}
	case 'c':
		if z, ok := number.ParseComplex(strings.Replace(trimmed, "+-", "-", 1)); ok {
			return object.Complex(z)
		}
	case 'b', 'i', 'u':
		if n, ok := number.ParseInt(trimmed, 10); ok && (d.kind == 'b' || fits(object.NewBigInt(n), d)) {
			return object.NewBigInt(n)
		}
	default:
		return str(field)
	}
	return nil
}

func (tt *textTable) convert(field string, row, column int) value {
	t, converter := tt.t, tt.converters
	if object.HasType(converter, object.DictType) {
		converter = must(object.CallMethod(t, converter, "get", object.Int(column)))
	}
	if converter != object.None {
		return must(object.Call(t, converter, str(field)))
	}
	v := cmp.Or(parseField(t, field, tt.dtype), tt.filler)
	if v == nil {
		fail(
			object.ValueError,
			"could not convert string %s to %s at row %d, column %d.",
			object.Describe(t, str(field)),
			tt.dtype,
			row,
			column+1,
		)
	}
	return v
}

func (tt *textTable) read(lines []string, transposed bool, leastRank int) array {
	var items []value
	rows, columns := 0, tt.columns
	for _, line := range lines {
		fields := tt.split(line)
		if len(fields) == 0 || rows == tt.maxRows.Or(-1) {
			continue
		}
		if columns == nil {
			columns = count(len(fields))
		}
		require(tt.columns != nil || len(fields) == len(columns), "the number of columns changed from %d to %d at row %d; "+
			"use `usecols` to select a subset and avoid this error", len(columns), len(fields), rows+1)
		for _, column := range columns {
			require(
				column >= -len(fields) && column < len(fields),
				"invalid column index %d at row %d with %d columns",
				column,
				rows+1,
				len(fields),
			)
			column = (column + len(fields)) % len(fields)
			items = append(items, tt.convert(fields[column], rows, column))
		}
		rows++
	}

	require(leastRank >= 0 && leastRank <= 2, "Illegal value of ndmin keyword: %d", leastRank)
	a := fromItems(tt.t, dims(rows, max(len(columns), 1)), items, tt.dtype)
	if leastRank < 2 {
		a = a.squeeze(nil).atLeast(leastRank)
	}
	if transposed {
		return a.transposed()
	}
	return a
}

func commentMarks(t *thread, v value) []string {
	if v == object.None {
		return nil
	}
	return each(t, oneOrMany(t, v), toString)
}

func loadText(t *thread, source value, d dtype, comments value, delimiter string, converters value, skipped int,
	columns axes, transposed bool, leastRank int, encoding string, maxRows optionalInt, quote string,
) array {
	tt := textTable{t, d.or(float64s), commentMarks(t, comments), delimiter, quote, columns, converters, maxRows, nil}
	lines := readLines(t, source, encoding)
	return tt.read(lines[min(max(skipped, 0), len(lines)):], transposed, leastRank)
}

func generateFromText(
	t *thread,
	source, spec, comments value,
	delimiter string,
	header, footer int,
	converters, filler value,
	columns axes,
	names value,
	transposed bool,
	maxRows optionalInt,
	encoding string,
	leastRank int,
) array {
	if names != object.None || spec == object.None {
		missing("genfromtxt with names or dtype=None, which gives a structured array,")
	}
	d := toDType(t, spec)
	if filler == object.None {
		filler = map[bool]value{true: object.Float(math.NaN()), false: object.Int(-1)}[d.is("fc")]
	}
	tt := textTable{t, d, commentMarks(t, comments), delimiter, "", columns, converters, maxRows, filler}
	lines := readLines(t, source, encoding)
	lines = slices.DeleteFunc(
		lines[min(max(header, 0), len(lines)):],
		func(line string) bool { return tt.split(line) == nil },
	)
	return tt.read(lines[:max(len(lines)-max(footer, 0), 0)], transposed, leastRank)
}

func fromString(t *thread, text string, d dtype, wanted int, separator string) array {
	require(separator != "", "The binary mode of fromstring is removed, use frombuffer instead")
	if separator = strings.TrimSpace(separator); separator != "" {
		text = strings.ReplaceAll(text, separator, " ")
	}
	fields := strings.Fields(text)
	if d = d.or(float64s); wanted >= 0 {
		fields = fields[:min(wanted, len(fields))]
	}
	return fromItems(t, dims(len(fields)), ops.Map(fields, func(field string) value {
		v := parseField(t, field, d)
		require(v != nil, "string or file could not be read to its end due to unmatched data")
		return v
	}), d)
}

func saveText(
	t *thread,
	file value,
	a array,
	formats value,
	delimiter, newline, header, footer, comments, encoding string,
) {
	require(a.rank() == 1 || a.rank() == 2, "Expected 1D or 2D array, got %dD array instead", a.rank())
	if a = a.asColumn(); a.dtype.kind == 'c' {
		missing("savetxt of complex numbers")
	}
	parts := each(t, oneOrMany(t, formats), toString)
	if len(parts) == 1 && strings.Count(parts[0], "%") == 1 {
		parts = slices.Repeat(parts, a.size(1))
	}
	format := strings.Join(parts, delimiter)

	var text strings.Builder
	remark := func(lines string) {
		if lines != "" {
			text.WriteString(comments + strings.ReplaceAll(lines, "\n", "\n"+comments) + newline)
		}
	}
	remark(header)
	for row := range slices.Chunk(a.scalars(), max(a.size(1), 1)) {
		text.WriteString(percent(t, format, object.NewTuple(row...)) + newline)
	}
	remark(footer)
	withTextFile(t, file, "wb", func(f pythonFile) {
		if encoding == "" || f.object == file {
			f.writeText(text.String())
		} else {
			f.call("write", must(object.CallMethod(t, str(text.String()), "encode", str(encoding))))
		}
	})
}

func init() {
	later(func() {
		define(impure|keepsRank, table{
			"loadtxt(fname, dtype=None, comments='#', delimiter=None, converters=None, skiprows=0, usecols=None, " +
				"unpack=False, ndmin=0, encoding=None, max_rows=None, *, quotechar=None)": loadText,
			"genfromtxt(fname, dtype='float', comments='#', delimiter=None, skip_header=0, skip_footer=0, converters=None, " +
				"*, filling_values=None, usecols=None, names=None, unpack=False, max_rows=None, encoding=None, ndmin=0)": generateFromText,
			"savetxt(fname, X, fmt='%.18e', delimiter=' ', newline='\n', header='', footer='', comments='# ', encoding=None)": saveText,
			"fromstring(string, dtype=None, count=-1, sep='')":                                                                fromString,
		})
	})
}
