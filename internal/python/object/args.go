package object

import (
	"reflect"
	"slices"
	"strings"
)

// Args are the arguments of a call: the positional ones, then one value for each keyword in Names.
// Both slices are borrowed for the call. Clone what must outlive it.
type Args struct {
	Values []Value
	Names  []string
}

// Positional returns the arguments that have no keyword.
func (a Args) Positional() []Value { return a.Values[:len(a.Values)-len(a.Names)] }

// Keywords returns the values that go with Names.
func (a Args) Keywords() []Value { return a.Values[len(a.Values)-len(a.Names):] }

// Keyword returns one keyword argument, or nil.
func (a Args) Keyword(name string) Value {
	if i := slices.Index(a.Names, name); i >= 0 {
		return a.Keywords()[i]
	}
	return nil
}

// KeywordDict returns the keyword arguments as a new dict.
func (a Args) KeywordDict(t *Thread) *Dict {
	dict := NewDict(t)
	for i, value := range a.Keywords() {
		dict.SetStr(t, a.Names[i], value)
	}
	return dict
}

// Rest drops the first positional argument.
func (a Args) Rest() Args { return Args{a.Values[1:], a.Names} }

// Prepend returns a copy with one more positional argument in front.
func (a Args) Prepend(first Value) Args {
	values := make([]Value, len(a.Values)+1)
	values[0] = first
	copy(values[1:], a.Values)
	return Args{values, a.Names}
}

// ArgsFrom returns the arguments of f(*positional, **keywords). The dict may be nil.
func ArgsFrom(t *Thread, positional []Value, keywords *Dict) (Args, error) {
	args := Args{Values: slices.Clip(positional)}
	if keywords == nil || keywords.Len(t) == 0 {
		return args, nil
	}
	args.Values = append(make([]Value, 0, len(positional)+keywords.Len(t)), positional...)
	args.Names = make([]string, 0, keywords.Len(t))
	for key, value := range keywords.All(t) {
		name, ok := As[*Str](key)
		if !ok {
			return Args{}, TypeError.Errorf("keywords must be strings")
		}
		args.Values, args.Names = append(args.Values, value), append(args.Names, name.text)
	}
	return args, nil
}

// Unpacker is a target of [Args.Unpack] that converts the argument itself.
type Unpacker interface {
	Unpack(t *Thread, v Value) error
}

// Unpack binds the arguments to a signature and stores them in targets, one for each parameter:
//
//	args.Unpack(t, "sorted(iterable, /, *, key?, reverse?)", &iterable, &key, &reverse)
//
// The target of a parameter marked "?" keeps its value if the argument is left out, and with "??" also
// if it is None. "*rest" takes a *[]Value (borrowed) and "**rest" a **Dict. Any other target points to a
// Value, string, []byte, int, int64, float64, bool, or Go type of value such as *List, or is an [Unpacker].
func (a Args) Unpack(t *Thread, signature string, targets ...any) error {
	if a.unpackPlainly(t, signature, targets) {
		return nil
	}
	function, list, _ := strings.Cut(signature[:len(signature)-1], "(")
	binder := binder{args: a, function: function, byName: !strings.Contains(list, "/"), byPosition: true}
	for list != "" {
		var parameter string
		parameter, list, _ = strings.Cut(list, ", ")
		switch parameter {
		case "/":
			binder.byName = true
		case "*":
			binder.byPosition = false
		default:
			if err := binder.bind(t, parameter, targets[0]); err != nil {
				return err
			}
			targets = targets[1:]
		}
	}
	return binder.finish()
}

// unpackPlainly serves the usual call, which gives some parameters by position, without taking the signature apart.
// It reports false, having run no Python, if the call is of any other kind or is wrong.
func (a Args) unpackPlainly(t *Thread, signature string, targets []any) bool {
	if len(a.Names) > 0 || len(a.Values) > len(targets) {
		return false
	}
	index := 0
	for i := strings.IndexByte(signature, '(') + 1; i < len(signature); i++ {
		switch c := signature[i]; {
		case c == '*':
			return false
		case c != ',' && c != ')' || signature[i-1] == '/' || signature[i-1] == '(':
		case index >= len(a.Values):
			return signature[i-1] == '?' && strings.IndexByte(signature[i:], '*') < 0
		case storePlainly(t, a.Values[index], targets[index]):
			index++
		default:
			return false
		}
	}
	return true
}

func storePlainly(t *Thread, v Value, target any) bool {
	switch v.(type) {
	case Int, Float, *Str:
		wanted, err := store(t, v, target)
		return wanted == "" && err == nil
	}
	plain, ok := target.(*Value)
	if ok = ok && v != None; ok {
		*plain = v
	}
	return ok
}

// binder hands out arguments to the parameters of a native, in order.
type binder struct {
	args               Args
	function           string
	byName, byPosition bool // how the next parameter may be given
	position           int
	taken              []string // the keywords used so far
}

func (b *binder) bind(t *Thread, parameter string, target any) error {
	if parameter[0] == '*' {
		b.bindRest(t, target)
		return nil
	}
	name := strings.TrimRight(parameter, "?")
	marks := len(parameter) - len(name)
	value, err := b.take(name)
	switch {
	case err != nil:
		return err
	case value == nil && marks == 0:
		return TypeError.Errorf("%s() missing required argument '%s' (pos %d)", b.function, name, b.position)
	case value == nil, value == None && marks == 2:
		return nil
	}
	wanted, err := store(t, value, target)
	if wanted != "" {
		return TypeError.Errorf("%s() argument '%s' must be %s, not %s", b.function, name, wanted, TypeName(value))
	}
	return err
}

func (b *binder) take(name string) (Value, error) {
	var value Value
	if b.byPosition {
		if positional := b.args.Positional(); b.position < len(positional) {
			value = positional[b.position]
		}
		b.position++
	}
	keyword := b.args.Keyword(name)
	if keyword == nil || !b.byName {
		return value, nil
	}
	if value != nil {
		return nil, TypeError.Errorf("argument for %s() given by name ('%s') and position (%d)",
			b.function, name, b.position)
	}
	b.taken = append(b.taken, name)
	return keyword, nil
}

func (b *binder) bindRest(t *Thread, target any) {
	switch target := target.(type) {
	case *[]Value:
		positional := b.args.Positional()
		*target = positional[min(b.position, len(positional)):]
		b.position, b.byPosition = len(positional), false
	case **Dict:
		*target = NewDict(t)
		for i, name := range b.args.Names {
			if !slices.Contains(b.taken, name) {
				(*target).SetStr(t, name, b.args.Keywords()[i])
			}
		}
		b.taken = b.args.Names
	}
}

func (b *binder) finish() error {
	if given := len(b.args.Positional()); given > b.position {
		return TypeError.Errorf("%s() takes at most %d positional argument%s (%d given)",
			b.function, b.position, Plural(b.position), given)
	}
	for _, name := range b.args.Names {
		if !slices.Contains(b.taken, name) {
			return TypeError.Errorf("%s() got an unexpected keyword argument '%s'", b.function, name)
		}
	}
	return nil
}

// Plural is the ending of an English noun that is counted n times.
func Plural(n int) string {
	if n == 1 {
		return ""
	}
	return "s"
}

// store converts v into target. If v has the wrong type, it says which was wanted.
func store(t *Thread, v Value, target any) (wanted string, err error) {
	switch target := target.(type) {
	case *Value:
		*target = v
	case *int:
		*target, err = Index(t, v)
	case *int64:
		var n int
		n, err = Index(t, v)
		*target = int64(n)
	case *float64:
		*target, err = AsFloat(t, v)
	case *bool:
		*target, err = Truth(t, v)
	case *string:
		s, ok := As[*Str](v)
		if !ok {
			return "str", nil
		}
		*target = s.text
	case *[]byte:
		buffer, ok := AsBuffer(t, v)
		if !ok {
			return "a bytes-like object", nil
		}
		*target = buffer.Buffer(t)
	case Unpacker:
		err = target.Unpack(t, v)
	default:
		return storeNative(v, reflect.ValueOf(target).Elem()), nil
	}
	return "", err
}

func storeNative(v Value, target reflect.Value) (wanted string) {
	for _, candidate := range [...]Value{v, Unwrap(v)} {
		if value := reflect.ValueOf(candidate); value.Type().AssignableTo(target.Type()) {
			target.Set(value)
			return ""
		}
	}
	name := target.Type().String()
	return strings.ToLower(name[strings.LastIndexByte(name, '.')+1:])
}
