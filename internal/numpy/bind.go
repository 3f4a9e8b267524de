package numpy

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

// table maps Python signatures to Go functions, whose parameters say how the arguments are converted:
//
//	"clip(a, min=None, max=None, out=None, ~order)": func(a array, low, high value) array
//
// A function may take the thread first. It never sees "out", which is filled from its result, nor a parameter marked
// "~", which is accepted and has no effect. "*rest" takes a slice. Several names may share a signature: "max|amax(a)".
type table map[string]any

// manner is how a function's results and its place in a graph differ from the usual.
type manner uint8

const (
	// keepsRank leaves a result without dimensions an array, where most functions give a scalar.
	keepsRank manner = 1 << iota
	// impure breaks the graph.
	impure
)

// members binds each function of the table.
func (functions table) members(module string, how manner) object.Members {
	members := object.Members{}
	for signature, body := range functions {
		names, parameters, _ := strings.Cut(signature[:len(signature)-1], "(")
		for name := range strings.SplitSeq(names, "|") {
			f := &function{name: name, text: parameters, body: reflect.ValueOf(body), manner: how}
			native := object.Func(f.call).Named(name)
			if native.Module = module; how&impure == 0 {
				native.Pure()
			}
			members[name] = native
		}
	}
	return members
}

// define adds functions to the module numpy.
func define(how manner, functions table) { defineIn(mainModule, how, functions) }

func defineIn(module string, how manner, functions table) {
	maps.Copy(namespaces[module], functions.members(module, how))
}

type function struct {
	name, text string
	body       reflect.Value
	manner     manner

	once        sync.Once
	parameters  []parameter
	positional  int
	takesThread bool
}

type parameter struct {
	name     string
	fallback value // nil if it is required
	rest     bool
	// convert is nil for a parameter that the Go function does not have.
	convert func(t *thread, v value) any
	goType  reflect.Type
}

func (f *function) parse() {
	goType, next := f.body.Type(), 0
	if f.takesThread = goType.NumIn() > 0 && goType.In(0) == reflect.TypeFor[*thread](); f.takesThread {
		next++
	}
	byPosition := true
	for text := range strings.SplitSeq(f.text, ", ") {
		name, fallback, _ := strings.Cut(text, "=")
		p := parameter{
			name:     strings.TrimLeft(name, "*~"),
			fallback: parseDefault(fallback),
			rest:     strings.HasPrefix(name, "*"),
		}
		byPosition = byPosition && !p.rest
		switch {
		case p.name == "":
			continue
		case name[0] == '~' || name == "out":
			p.fallback = object.None
		default:
			p.goType = goType.In(next)
			p.convert = converters[p.goType]
			next++
		}
		if f.parameters = append(f.parameters, p); byPosition {
			f.positional++
		}
	}
}

func parseDefault(text string) value {
	if constant, ok := map[string]value{"": nil, "None": object.None, "True": object.True, "False": object.False}[text]; ok {
		return constant
	}
	if n, err := strconv.Atoi(text); err == nil {
		return object.Int(n)
	}
	if f, err := strconv.ParseFloat(text, 64); err == nil {
		return object.Float(f)
	}
	return str(strings.Trim(text, "'"))
}

func (f *function) call(t *thread, args object.Args) (value, error) {
	f.once.Do(f.parse)
	return run(t, f.name, func() value {
		if result := f.fold(t, args); result != nil {
			return result
		}
		return f.invoke(t, args)
	})
}

// fold computes a scalar from constants while a graph is recorded, so that np.prod(x.shape) is a number there too.
func (f *function) fold(t *thread, args object.Args) value {
	if f.manner != 0 || !recording(t) ||
		slices.ContainsFunc(args.Values, func(v value) bool { return !isLiteral(t, v, 2) }) {
		return nil
	}
	defer t.Recorder.Suspend()()
	if result := f.invoke(t, args); isScalar(result) {
		return result
	}
	return nil
}

// isLiteral reports whether v holds no array or tensor, looking no deeper than it is told.
func isLiteral(t *thread, v value, depth int) bool {
	if items, ok := listItems(t, v); ok {
		return depth > 0 && !slices.ContainsFunc(items, func(item value) bool { return !isLiteral(t, item, depth-1) })
	}
	_, isClass := v.(*object.Type)
	return isClass || v == object.None || leafType(t, v).given()
}

func (f *function) invoke(t *thread, args object.Args) value {
	in := make([]reflect.Value, 0, len(f.parameters)+1)
	if f.takesThread {
		in = append(in, reflect.ValueOf(t))
	}
	f.checkArguments(args)

	var out value
	for i := range f.parameters {
		p := &f.parameters[i]
		switch v := f.argument(i, args); {
		case p.convert == nil && p.name == "out":
			out = v
		case p.convert == nil:
		case v == object.None && p.fallback == object.None && p.goType.Kind() != reflect.Interface:
			in = append(in, reflect.Zero(p.goType))
		default:
			in = append(in, reflect.ValueOf(p.convert(t, v)))
		}
	}

	switch results := f.body.Call(in); {
	case len(results) == 0:
		return object.None
	case !object.IsNone(out):
		return deliver(f.name, asArray(t, toValue(t, results[0].Interface())), out)
	case len(results) == 1:
		return f.result(t, results[0].Interface())
	default:
		return object.TupleOf(results, func(r reflect.Value) value { return f.result(t, r.Interface()) })
	}
}

func (f *function) checkArguments(args object.Args) {
	takesRest := f.positional < len(f.parameters) && f.parameters[f.positional].rest
	if given := len(args.Positional()); given > f.positional && !takesRest {
		fail(object.TypeError, "%s() takes at most %d positional arguments (%d given)", f.name, f.positional, given)
	}
	for _, name := range args.Names {
		switch at := slices.IndexFunc(f.parameters, func(p parameter) bool { return p.name == name }); {
		case at < 0:
			fail(object.TypeError, "%s() got an unexpected keyword argument '%s'", f.name, name)
		case at < min(f.positional, len(args.Positional())):
			fail(object.TypeError, "%s() got multiple values for argument '%s'", f.name, name)
		}
	}
}

func (f *function) argument(i int, args object.Args) value {
	p, positional := &f.parameters[i], args.Positional()
	if p.rest {
		return object.CopyTuple(positional[min(i, len(positional)):]...)
	}
	if i < f.positional && i < len(positional) {
		return positional[i]
	}
	if v := args.Keyword(p.name); v != nil {
		return v
	}
	if p.fallback == nil {
		fail(object.TypeError, "%s() missing required argument '%s' (pos %d)", f.name, p.name, i)
	}
	return p.fallback
}

// deliver stores a result in the array that was given as out.
func deliver(name string, result array, out value) value {
	if items, ok := listItems(result.t, out); ok && len(items) == 1 {
		out = items[0]
	}
	target, ok := out.(*NDArray)
	if !ok {
		fail(object.TypeError, "%s: out must be an array, not %s", name, object.TypeName(out))
	}
	a := use(result.t, target)
	if !canCast(result.dtype, a.dtype, "same_kind") {
		fail(castError, "Cannot cast ufunc '%s' output from %s to %s with casting rule 'same_kind'",
			name, result.dtype.repr(), a.dtype.repr())
	}
	require(graph.Equal(broadcastShapes(result.sizes(), a.sizes()), a.sizes()),
		"non-broadcastable output operand with shape %s doesn't match the broadcast shape %s", a.sizes(), result.sizes())
	a.assign(result)
	return target
}

// arrayList is a result that Python gets as a list. A plain slice of arrays becomes a tuple.
type arrayList []array

func (f *function) result(t *thread, result any) value {
	switch result := result.(type) {
	case array:
		if f.manner&keepsRank != 0 {
			return result.NDArray
		}
		return result.result()
	case []array:
		return object.TupleOf(result, func(a array) value { return f.result(t, a) })
	case arrayList:
		return object.ListOf(t, result, func(a array) value { return a.NDArray })
	}
	return toValue(t, result)
}

// toValue gives Python's form of an array or of a plain Go value.
func toValue(t *thread, v any) value {
	switch v := v.(type) {
	case array:
		return v.NDArray
	case int:
		return object.Int(v)
	case float64:
		return object.Float(v)
	case bool:
		return object.Bool(v)
	case string:
		return str(v)
	case graph.Int:
		return pytensor.FromInt(t, v)
	case shape:
		return pytensor.FromInts(t, v)
	case nil:
		return object.None
	}
	return v.(value)
}

// axes is an int or a sequence of them. Nil stands for None.
type axes []int

type optionalInt = ops.Option[int]

func some(n int) optionalInt { return optionalInt{Value: n, Given: true} }

var converters = map[reflect.Type]func(t *thread, v value) any{}

func converts[T any](convert func(t *thread, v value) T) {
	converters[reflect.TypeFor[T]()] = func(t *thread, v value) any { return convert(t, v) }
}

func toInt(t *thread, v value) int       { return must(object.Index(t, v)) }
func toFloat(t *thread, v value) float64 { return must(object.AsFloat(t, v)) }
func toBool(t *thread, v value) bool     { return must(object.Truth(t, v)) }
func toItems(t *thread, v value) []value { return must(object.Collect(t, v)) }

func toString(_ *thread, v value) string {
	text, ok := object.As[*object.Str](v)
	if !ok {
		fail(object.TypeError, "expected a str, not %s", object.TypeName(v))
	}
	return text.String()
}

// toSize converts whatever has __index__. A traced int stays symbolic.
func toSize(t *thread, v value) graph.Int {
	if traced, ok := v.(*object.Traced); ok && traced.Type() == object.IntType {
		n, _ := pytensor.ToScalar(v)
		return n.Int()
	}
	return graph.N(toInt(t, v))
}

// oneOrMany gives the items of a sequence, or else the value alone.
func oneOrMany(t *thread, v value) []value {
	if items, ok := listItems(t, v); ok {
		return items
	}
	if a, ok := v.(*NDArray); ok && use(t, a).rank() > 0 || v.Type() == object.RangeType {
		return toItems(t, v)
	}
	return []value{v}
}

func each[T any](t *thread, items []value, convert func(*thread, value) T) []T {
	return ops.Map(items, func(item value) T { return convert(t, item) })
}

func toAxes(t *thread, v value) axes   { return each(t, oneOrMany(t, v), toInt) }
func toShape(t *thread, v value) shape { return each(t, oneOrMany(t, v), toSize) }

func init() {
	later(func() {
		converts(func(_ *thread, v value) value { return v })
		converts(func(t *thread, v value) optionalInt { return some(toInt(t, v)) })
		converts(func(t *thread, v value) []array { return each(t, toItems(t, v), asArray) })
		convertsNative[*ufunc]("ufunc")
		converts(asArray)
		converts(toDType)
		converts(toInt)
		converts(toFloat)
		converts(toBool)
		converts(toItems)
		converts(toString)
		converts(toSize)
		converts(toAxes)
		converts(toShape)
	})
}
