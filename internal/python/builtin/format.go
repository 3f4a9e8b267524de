package builtin

import (
	"strconv"
	"strings"

	"github.com/magneto/magneto/internal/python/format"
	"github.com/magneto/magneto/internal/python/object"
)

// asValueError raises the errors of package format.
func asValueError[T any](result T, err error) (T, error) {
	if err != nil {
		err = object.ValueError.Errorf("%v", err)
	}
	return result, err
}

// formatter makes a __format__ method. An empty specification means str(self).
func formatter(apply func(t *thread, self value, spec format.Spec) (string, error)) *object.Builtin {
	return object.Func2(func(t *thread, self, argument value) (value, error) {
		source, ok := object.As[*object.Str](argument)
		if !ok {
			return nil, object.TypeError.Errorf("__format__() argument must be str, not %s", object.TypeName(argument))
		}
		if source.Len() == 0 {
			return object.Text(object.ToStr(t, self))
		}
		spec, err := asValueError(format.Parse(source.String(), object.TypeName(self)))
		if err != nil {
			return nil, err
		}
		return object.Text(apply(t, self, spec))
	})
}

func formatInt(t *thread, self value, spec format.Spec) (string, error) {
	if spec.WantsFloat() {
		f, err := toFloat(t, self)
		if err != nil {
			return "", err
		}
		return formatFloat(t, f, spec)
	}
	if code, ok := object.AsInt(self); spec.Type == 'c' && (!ok || !isCodePoint(int(code))) {
		return "", object.OverflowError.Errorf("%%c arg not in range(0x110000)")
	}
	return asValueError(spec.Int(mustBig(self), object.TypeName(self)))
}

var conversions = map[string]func(*thread, value) (string, error){
	"s": object.ToStr, "r": object.Repr, "a": object.ASCII,
}

// A template fills the fields of one call of str.format.
type template struct {
	positional []value
	named      value
	automatic  int // how many fields have had no number
	manual     bool
	byNameOnly bool
}

func strFormat(t *thread, self *object.Str, args object.Args) (value, error) {
	filler := template{positional: args.Positional(), named: args.KeywordDict(t)}
	return object.Text(filler.expand(t, self.String(), 0))
}

func strFormatMap(t *thread, self *object.Str, mapping value) (value, error) {
	filler := template{named: mapping, byNameOnly: true}
	return object.Text(filler.expand(t, self.String(), 0))
}

func (f *template) expand(t *thread, source string, depth int) (string, error) {
	var out strings.Builder
	for {
		at := strings.IndexAny(source, "{}")
		if at < 0 {
			return out.String() + source, nil
		}
		brace, rest := source[at:at+1], source[at+1:]
		out.WriteString(source[:at])
		end := closing(rest, '{', '}')
		switch {
		case strings.HasPrefix(rest, brace):
			out.WriteString(brace)
			source = rest[1:]
			continue
		case brace == "}" || rest == "":
			return "", object.ValueError.Errorf("Single '%s' encountered in format string", brace)
		case end < 0:
			return "", object.ValueError.Errorf("expected '}' before end of string")
		case depth > 1:
			return "", object.ValueError.Errorf("Max string recursion exceeded")
		}
		filled, err := f.fill(t, rest[:end], depth)
		if err == nil {
			err = t.Reserve(out.Len() + len(filled))
		}
		if err != nil {
			return "", err
		}
		out.WriteString(filled)
		source = rest[end+1:]
	}
}

// closing returns the offset of the bracket that ends one which is already open, or -1.
func closing(source string, opener, closer byte) int {
	open := 1
	for i := range len(source) {
		switch source[i] {
		case opener:
			open++
		case closer:
			if open--; open == 0 {
				return i
			}
		}
	}
	return -1
}

// cutBefore splits ahead of the first of some characters, or at the end.
func cutBefore(s, characters string) (before, rest string) {
	if at := strings.IndexAny(s, characters); at >= 0 {
		return s[:at], s[at:]
	}
	return s, ""
}

// fill formats one field: name[.attribute][[key]][!conversion][:specification].
func (f *template) fill(t *thread, field string, depth int) (string, error) {
	name, rest := cutBefore(field, ".[!:")
	v, err := f.argument(t, name)
	for err == nil && rest != "" && rest[0] != ':' {
		v, rest, err = followAccessor(t, v, rest)
	}
	if err != nil {
		return "", err
	}
	spec, err := f.expand(t, strings.TrimPrefix(rest, ":"), depth+1)
	if err != nil {
		return "", err
	}
	return object.Format(t, v, spec)
}

// followAccessor applies the attribute, key or conversion at the start of path.
func followAccessor(t *thread, v value, path string) (result value, rest string, err error) {
	switch path[0] {
	case '.':
		name, rest := cutBefore(path[1:], ".[!:")
		result, err = object.GetAttr(t, v, name)
		return result, rest, err
	case '[':
		name, rest, _ := strings.Cut(path[1:], "]")
		var key value = object.NewStr(name)
		if index, err := strconv.ParseUint(name, 10, 63); err == nil {
			key = object.Int(index)
		}
		result, err = object.GetItem(t, v, key)
		return result, rest, err
	case '!':
		letter, rest := cutBefore(path[1:], ":")
		convert, ok := conversions[letter]
		if !ok {
			return nil, "", object.ValueError.Errorf("Unknown conversion specifier %s", letter)
		}
		result, err = object.Text(convert(t, v))
		return result, rest, err
	}
	return nil, "", object.ValueError.Errorf("Only '.' or '[' may follow ']' in format field specifier")
}

func (f *template) argument(t *thread, name string) (value, error) {
	const automatic, manual = "automatic field numbering", "manual field specification"
	index, err := strconv.ParseUint(name, 10, 63)
	switch {
	case name == "" && f.manual:
		return nil, object.ValueError.Errorf("cannot switch from %s to %s", manual, automatic)
	case name == "":
		index = uint64(f.automatic)
		f.automatic++
	case err != nil:
		return object.GetItem(t, f.named, object.NewStr(name))
	case f.automatic > 0:
		return nil, object.ValueError.Errorf("cannot switch from %s to %s", automatic, manual)
	default:
		f.manual = true
	}
	if f.byNameOnly {
		return nil, object.ValueError.Errorf("Format string contains positional fields")
	} else if index >= uint64(len(f.positional)) {
		return nil, object.IndexError.Errorf("Replacement index %d out of range for positional args tuple", index)
	}
	return f.positional[index], nil
}
