package builtin

import (
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/python/object"
)

// aliasType is the type of list[int].
var aliasType = object.NewType("types.GenericAlias", object.ObjectType)

type alias struct {
	origin value
	args   *object.Tuple
}

func (*alias) Type() *object.Type { return aliasType }

func (a *alias) Fields() []any { return []any{&a.origin, &a.args} }

// ClassGetItem returns the __class_getitem__ of a native generic type.
func ClassGetItem() object.Value {
	return object.ClassMethod(func(t *thread, class *object.Type, args object.Args) (value, error) {
		return newAlias(t, aliasType, args.Prepend(class))
	})
}

func init() {
	for _, class := range []*object.Type{
		object.TupleType, object.ListType, object.DictType, object.SetType, object.FrozenSetType,
		enumerateType, mappingProxyType, object.BaseExceptionGroup,
	} {
		define(class, members{"__class_getitem__": ClassGetItem()})
	}
	define(aliasType, equalities(equalAliases), operators(joinTypes, object.Or), members{
		"__new__":  object.Constructor(newAlias),
		"__repr__": object.Method0(aliasRepr),
		"__hash__": object.Method0(func(t *thread, a *alias) (value, error) {
			return object.HashItems(t, a.origin, a.args)
		}),
		"__call__":    object.Method(callAlias),
		"__getattr__": object.Method1(aliasAttribute),
		"__getitem__": object.Method1(specializeAlias),
		"__iter__":    object.Func1(unpackAlias),
		"__mro_entries__": object.Method1(func(_ *thread, a *alias, _ value) (value, error) {
			return object.NewTuple(a.origin), nil
		}),
		"__reduce__": object.Query(func(a *alias) value {
			return object.NewTuple(aliasType, object.NewTuple(a.origin, a.args))
		}),
		"__origin__": object.Computed(func(a *alias) value { return a.origin }),
		"__args__":   object.Computed(func(a *alias) value { return a.args }),
		"__parameters__": object.Getter(func(t *thread, a *alias) (value, error) {
			return object.Result(typeParameters(t, a.args))
		}),
		"__instancecheck__": object.Func2(func(*thread, value, value) (value, error) {
			return nil, object.TypeError.Errorf("isinstance() argument 2 cannot be a parameterized generic")
		}),
	})
}

func asTuple(v value) *object.Tuple {
	if tuple, ok := v.(*object.Tuple); ok {
		return tuple
	}
	return object.NewTuple(v)
}

func newAlias(t *thread, _ *object.Type, args object.Args) (value, error) {
	var origin, arguments value
	if err := args.Unpack(t, "GenericAlias(origin, args, /)", &origin, &arguments); err != nil {
		return nil, err
	}
	return &alias{origin, asTuple(arguments)}, nil
}

func equalAliases(t *thread, a, b *alias) (bool, error) {
	return object.Equal(t, object.NewTuple(a.origin, a.args), object.NewTuple(b.origin, b.args))
}

func callAlias(t *thread, a *alias, args object.Args) (value, error) {
	return object.CallArgs(t, a.origin, args)
}

func aliasAttribute(t *thread, a *alias, nameValue value) (value, error) {
	name, err := object.AttrName(nameValue)
	if err != nil {
		return nil, err
	}
	if slices.Contains([]string{"__bases__", "__copy__", "__deepcopy__"}, name.String()) {
		return nil, object.NoAttribute(t, a, name)
	}
	return object.LoadAttr(t, a.origin, name)
}

// unpackAlias serves *tuple[int, ...].
func unpackAlias(t *thread, self value) (value, error) {
	unpack, err := t.ImportFrom("typing", "Unpack")
	if err != nil {
		return nil, err
	}
	unpacked, err := object.GetItem(t, unpack, self)
	if err != nil {
		return nil, err
	}
	return object.Iter(t, object.NewTuple(unpacked))
}

// typeText shows a type as an annotation spells it.
func typeText(t *thread, v value) (string, error) {
	switch v := v.(type) {
	case *object.Type:
		return v.FullName(t), nil
	case *object.List:
		if err := t.Enter(); err != nil {
			return "", err
		}
		defer t.Leave()
		shown, err := joinShown(t, slices.Clone(v.Items(t)), typeText)
		return "[" + shown + "]", err
	}
	if v == object.Ellipsis {
		return "...", nil
	}
	return object.Repr(t, v)
}

func aliasRepr(t *thread, a *alias) (value, error) {
	origin, err := typeText(t, a.origin)
	if err != nil {
		return nil, err
	}
	shown, err := joinShown(t, a.args.Items, typeText)
	if len(a.args.Items) == 0 {
		shown = "()"
	}
	return object.Text(origin+"["+shown+"]", err)
}

func isTypeVariable(v value) bool {
	name := object.TypeName(v)
	return strings.HasPrefix(name, "TypeVar") || name == "ParamSpec"
}

// freeVariables returns the type variables in one argument of a generic.
func freeVariables(t *thread, arg value) ([]value, error) {
	if isTypeVariable(arg) {
		return []value{arg}, nil
	} else if object.HasType(arg, object.TypeType) {
		return nil, nil
	}
	inner, err := object.LookupAttr(t, arg, "__parameters__")
	if tuple, ok := inner.(*object.Tuple); ok {
		return tuple.Items, nil
	}
	return nil, err
}

func typeParameters(t *thread, args *object.Tuple) (*object.Tuple, error) {
	var found []value
	for _, arg := range args.Items {
		variables, err := freeVariables(t, arg)
		if err != nil {
			return nil, err
		}
		for _, variable := range variables {
			if !slices.Contains(found, variable) {
				found = append(found, variable)
			}
		}
	}
	return object.NewTuple(found...), nil
}

// substitute replaces the type variables in the arguments of a generic with those of a subscript.
func substitute(t *thread, generic value, args *object.Tuple, key value) ([]value, error) {
	parameters, err := typeParameters(t, args)
	if err != nil {
		return nil, err
	}
	given := asTuple(key).Items
	if len(parameters.Items) == 0 {
		return nil, object.TypeError.Errorf("%s is not a generic class", object.Describe(t, generic))
	} else if len(given) != len(parameters.Items) {
		return nil, object.TypeError.Errorf("Wrong number of arguments for %s; actual %d, expected %d",
			object.Describe(t, generic), len(given), len(parameters.Items))
	}
	image := func(variable value) value { return given[slices.Index(parameters.Items, variable)] }
	result := slices.Clone(args.Items)
	for i, arg := range result {
		variables, err := freeVariables(t, arg)
		if isTypeVariable(arg) {
			result[i] = image(arg)
		} else if len(variables) > 0 {
			result[i], err = object.GetItem(t, arg, object.TupleOf(variables, image))
		}
		if err != nil {
			return nil, err
		}
	}
	return result, nil
}

func specializeAlias(t *thread, a *alias, key value) (value, error) {
	args, err := substitute(t, a, a.args, key)
	return object.Result(&alias{a.origin, object.NewTuple(args...)}, err)
}
