package stdlib

import (
	"cmp"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/python/builtin"
	"github.com/magneto/magneto/internal/python/object"
)

var operatorModule = &object.ModuleDef{Name: "operator", Init: func(t *thread, module *object.Module) error {
	module.Define(t, object.Pure(operatorFunctions()))
	for _, key := range module.Dict().Keys(t) {
		name := key.(*object.Str).String()
		if function, ok := module.Dict().GetStr(t, name).(*object.Builtin); ok {
			module.Dict().SetStr(t, "__"+strings.TrimSuffix(name, "_")+"__", function)
		}
	}
	return nil
}}

func operatorFunctions() members {
	table := members{
		"is_": object.Func2(func(_ *thread, a, b value) (value, error) {
			return object.Bool(object.Is(a, b)), nil
		}),
		"is_not": object.Func2(func(_ *thread, a, b value) (value, error) {
			return object.Bool(!object.Is(a, b)), nil
		}),
		"truth":    truthTest(true),
		"not_":     truthTest(false),
		"index":    object.Func1(index),
		"contains": builtin.Relation(object.Contains),
		"getitem":  object.Func2(object.GetItem),
		"setitem": object.Func3(func(t *thread, v, key, item value) (value, error) {
			return object.Done(object.SetItem(t, v, key, item))
		}),
		"delitem": object.Func2(func(t *thread, v, key value) (value, error) {
			return object.Done(object.DelItem(t, v, key))
		}),
		"call":         object.Method(object.CallArgs),
		"countOf":      object.Func2(countOf),
		"indexOf":      object.Func2(indexOf),
		"length_hint":  object.Func(lengthHint),
		"concat":       bindOperator(object.Binary, object.Add),
		"iconcat":      bindOperator(object.InPlace, object.Add),
		"itemgetter":   itemGetterType,
		"attrgetter":   attrGetterType,
		"methodcaller": methodCallerType,
	}
	for op := object.Add; op < object.DivMod; op++ {
		name := op.Stem()
		table["i"+name] = bindOperator(object.InPlace, op)
		if op == object.And || op == object.Or {
			name += "_"
		}
		table[name] = bindOperator(object.Binary, op)
	}
	for op := object.Lt; op <= object.Ge; op++ {
		table[op.Stem()] = bindOperator(object.Compare, op)
	}
	for name, op := range map[string]object.UnaryOp{
		"neg": object.Neg, "pos": object.Pos, "abs": object.Abs, "invert": object.Invert, "inv": object.Invert,
	} {
		table[name] = object.Func1(func(t *thread, v value) (value, error) { return object.Unary(t, op, v) })
	}
	return table
}

func bindOperator[Op any](apply func(t *thread, op Op, a, b value) (value, error), op Op) *object.Builtin {
	return object.Func2(func(t *thread, a, b value) (value, error) { return apply(t, op, a, b) })
}

func truthTest(wanted bool) *object.Builtin {
	return object.Func1(func(t *thread, v value) (value, error) {
		truth, err := object.Truth(t, v)
		return object.Flag(truth == wanted, err)
	})
}

func index(t *thread, v value) (value, error) {
	if v.Type() == object.IntType {
		return v, nil // a traced int stays traced
	}
	return object.IndexValue(t, v)
}

// countOf asks of any iterable what count asks of a list.
func countOf(t *thread, iterable, sought value) (value, error) {
	items, err := object.Collect(t, iterable)
	if err != nil {
		return nil, err
	}
	return object.CallMethod(t, object.NewList(t, items), "count", sought)
}

func indexOf(t *thread, iterable, sought value) (value, error) {
	iterator, err := object.Iter(t, iterable)
	for index := 0; err == nil; index++ {
		var item value
		var found bool
		if item, err = object.Next(t, iterator); item == nil {
			return nil, cmp.Or(err, object.ValueError.Errorf("sequence.index(x): x not in sequence"))
		} else if found, err = object.Equal(t, item, sought); found {
			return object.Int(index), nil
		}
	}
	return nil, err
}

func lengthHint(t *thread, args object.Args) (value, error) {
	var v, fallback value = nil, object.Int(0)
	if err := args.Unpack(t, "length_hint(obj, default?, /)", &v, &fallback); err != nil {
		return nil, err
	}
	for _, method := range []string{"__len__", "__length_hint__"} {
		if length, err := object.CallSpecial(t, v, method); length != nil || err != nil {
			return length, err
		}
	}
	return fallback, nil
}

var (
	itemGetterType   = newGetterType("operator.itemgetter", eachKey(object.GetItem))
	attrGetterType   = newGetterType("operator.attrgetter", eachKey(followAttributes))
	methodCallerType = newGetterType("operator.methodcaller", callNamedMethod)
)

// A getter remembers the arguments that it was made with, and applies them to whatever it is called on.
type getter struct {
	class      *object.Type
	positional []value
	keywords   *object.Dict
}

func (g *getter) Type() *object.Type { return g.class }

func (g *getter) Fields() []any { return []any{&g.class, &g.positional, &g.keywords} }

func newGetterType(name string, apply func(t *thread, g *getter, v value) (value, error)) *object.Type {
	return object.NewType(name, object.ObjectType).Final().Define(object.Pure(members{
		"__call__": object.Method1(apply),
		"__new__": object.Constructor(func(t *thread, class *object.Type, args object.Args) (value, error) {
			if len(args.Positional()) == 0 {
				return nil, object.TypeError.Errorf("%s expected 1 argument, got 0", class.Name)
			}
			return &getter{class, slices.Clone(args.Positional()), args.KeywordDict(t)}, nil
		}),
		"__repr__": object.Method0(func(t *thread, g *getter) (value, error) {
			shown, err := builtin.JoinReprs(t, g.positional)
			return object.Text(name+"("+shown+")", err)
		}),
	}))
}

func eachKey(get func(t *thread, v, key value) (value, error)) func(*thread, *getter, value) (value, error) {
	return func(t *thread, g *getter, v value) (_ value, err error) {
		if len(g.positional) == 1 {
			return get(t, v, g.positional[0])
		}
		found := make([]value, len(g.positional))
		for i := 0; err == nil && i < len(found); i++ {
			found[i], err = get(t, v, g.positional[i])
		}
		return object.Result(object.NewTuple(found...), err)
	}
}

func followAttributes(t *thread, v, key value) (value, error) {
	path, err := object.AttrName(key)
	if err != nil {
		return nil, err
	}
	for name := range strings.SplitSeq(path.String(), ".") {
		if v, err = object.GetAttr(t, v, name); err != nil {
			return nil, err
		}
	}
	return v, nil
}

func callNamedMethod(t *thread, g *getter, v value) (value, error) {
	method, err := followAttributes(t, v, g.positional[0])
	if err != nil {
		return nil, err
	}
	args, err := object.ArgsFrom(t, g.positional[1:], g.keywords)
	if err != nil {
		return nil, err
	}
	return object.CallArgs(t, method, args)
}
