package builtin

import (
	"strings"

	"github.com/magneto/magneto/internal/python/object"
)

// unionType is the type of int | str.
var unionType = object.NewType("types.UnionType", object.ObjectType).Final()

type union struct{ args *object.Tuple }

func (*union) Type() *object.Type { return unionType }

func (u *union) Fields() []any { return []any{&u.args} }

func init() {
	define(object.TypeType, operators(joinTypes, object.Or))
	define(unionType, equalities(equalUnions), operators(joinTypes, object.Or), members{
		"__repr__":          object.Method0(unionRepr),
		"__hash__":          object.Method0(hashUnion),
		"__getitem__":       object.Method1(specializeUnion),
		"__instancecheck__": unionCheck(object.IsInstance),
		"__subclasscheck__": unionCheck(object.IsSubclass),
		"__args__":          object.Computed(func(u *union) value { return u.args }),
		"__parameters__":    object.Getter(unionParameters),
	})
}

// alternatives returns the members that v brings to a union, or nil if it cannot be in one.
func alternatives(v value) []value {
	switch native := object.Unwrap(v).(type) {
	case *union:
		return native.args.Items
	case *object.Type, *alias:
		return []value{v}
	}
	if v == object.None {
		return []value{object.NoneType}
	}
	return nil
}

func joinTypes(t *thread, _ object.BinaryOp, a, b value) (value, error) {
	left, right := alternatives(a), alternatives(b)
	if left == nil || right == nil {
		return object.NotImplemented, nil
	}
	joined := &object.Tuple{Items: append([]value(nil), left...)}
	for _, member := range right {
		if known, err := object.Contains(t, joined, member); err != nil {
			return nil, err
		} else if !known {
			joined.Items = append(joined.Items, member)
		}
	}
	if len(joined.Items) == 1 {
		return joined.Items[0], nil
	}
	return &union{joined}, nil
}

func unionCheck(check func(t *thread, v, classes value) (bool, error)) *object.Builtin {
	return object.Method1(func(t *thread, u *union, v value) (value, error) { return object.Flag(check(t, v, u.args)) })
}

func equalUnions(t *thread, a, b *union) (bool, error) {
	outside, err := exists(t, a.args, false, func(member value) (bool, error) {
		return object.Contains(t, b.args, member)
	})
	return !outside && len(a.args.Items) == len(b.args.Items), err
}

func hashUnion(t *thread, u *union) (value, error) {
	distinct := object.NewFrozenSet(t)
	if err := unite(t, distinct, u.args); err != nil {
		return nil, err
	}
	return hash(t, distinct)
}

func unionRepr(t *thread, u *union) (value, error) {
	var err error
	names := make([]string, len(u.args.Items))
	for i := 0; err == nil && i < len(names); i++ {
		if names[i], err = typeText(t, u.args.Items[i]); u.args.Items[i] == object.NoneType {
			names[i] = "None"
		}
	}
	return object.Text(strings.Join(names, " | "), err)
}

func unionParameters(t *thread, u *union) (value, error) {
	return object.Result(typeParameters(t, u.args))
}

func specializeUnion(t *thread, u *union, key value) (value, error) {
	args, err := substitute(t, u, u.args, key)
	if err != nil {
		return nil, err
	}
	joined := args[0]
	for i := 1; err == nil && i < len(args); i++ {
		joined, err = object.Binary(t, object.Or, joined, args[i])
	}
	return joined, err
}
