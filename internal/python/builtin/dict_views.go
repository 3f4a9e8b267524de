package builtin

import "github.com/magneto/magneto/internal/python/object"

// An aspect is what a view shows of each item of a dict.
type aspect = int

const (
	keys aspect = iota
	values
	pairs
)

var (
	viewTypes = [...]*object.Type{
		keys:   object.NewType("dict_keys", object.ObjectType).Final(),
		values: object.NewType("dict_values", object.ObjectType).Final(),
		pairs:  object.NewType("dict_items", object.ObjectType).Final(),
	}
	dictIteratorTypes = [...]*object.Type{
		keys:   object.NewIteratorType("dict_keyiterator"),
		values: object.NewIteratorType("dict_valueiterator"),
		pairs:  object.NewIteratorType("dict_itemiterator"),
	}
)

func init() {
	for _, class := range viewTypes {
		define(class, members{
			"__len__": object.Method0(func(t *thread, v *dictView) (value, error) {
				return object.Int(v.dict.Len(t)), nil
			}),
			"__iter__":     object.Method0(func(t *thread, v *dictView) (value, error) { return v.walk(t) }),
			"__reversed__": object.Method0(func(t *thread, v *dictView) (value, error) { return v.walkBack(t) }),
			"__repr__":     object.Method0(viewRepr),
			"mapping":      object.Computed(func(v *dictView) value { return NewMappingProxy(v.dict) }),
		})
	}
	for _, class := range []*object.Type{viewTypes[keys], viewTypes[pairs]} {
		define(class, object.Comparisons(compareSets), operators(combineViews, setOperators...), members{
			"__hash__":     object.None,
			"__contains__": object.Method1(viewContains),
			"isdisjoint":   object.Func2(isDisjoint),
		})
	}
}

type dictView struct {
	dict   *object.Dict
	aspect aspect
}

func viewer(shown aspect) *object.Builtin {
	return object.Query(func(d *object.Dict) value { return &dictView{d, shown} })
}

func (v *dictView) Type() *object.Type { return viewTypes[v.aspect] }

func (v *dictView) Fields() []any { return []any{&v.dict, &v.aspect} }

func (v dictView) project(key, item value) value {
	switch v.aspect {
	case keys:
		return key
	case values:
		return item
	}
	return object.CopyTuple(key, item)
}

func (v dictView) collect(t *thread) (items []value) {
	for key, item := range v.dict.All(t) {
		items = append(items, v.project(key, item))
	}
	return items
}

func (v dictView) walk(t *thread) (value, error) {
	return &dictIterator{Header: t.Born(), view: v, size: v.dict.Len(t)}, nil
}

func (v dictView) walkBack(t *thread) (value, error) {
	items := v.collect(t)
	return walkBack(t, reversedType, object.NewTuple(items...), len(items)), nil
}

func viewRepr(t *thread, v *dictView) (value, error) {
	return containerRepr(t, v, v.Type().Name+"([", v.collect(t), "])")
}

func viewContains(t *thread, v *dictView, sought value) (value, error) {
	if v.aspect == keys {
		return dictContains(t, v.dict, sought)
	}
	pair, ok := object.As[*object.Tuple](sought)
	if !ok || len(pair.Items) != 2 {
		return object.False, nil
	}
	return object.Flag(holdsPair(t, v.dict, pair.Items[0], pair.Items[1]))
}

// combineViews takes any iterable as the other operand, and gives a set.
func combineViews(t *thread, op object.BinaryOp, a, b value) (value, error) {
	result := object.NewSet(t)
	if err := unite(t, result, a); err != nil {
		return nil, err
	}
	return object.Result(result, setUpdates[op](t, result, b))
}

type dictIterator struct {
	object.Header
	view                  dictView // has no dict at the end
	position, size, given int
}

func (it *dictIterator) Type() *object.Type { return dictIteratorTypes[it.view.aspect] }

func (it *dictIterator) Fields() []any {
	return append(it.view.Fields(), &it.position, &it.size, &it.given)
}

func (it *dictIterator) Next(t *thread) (value, error) {
	t.Write(it)
	if it.view.dict == nil {
		return nil, nil
	}
	if it.view.dict.Len(t) != it.size {
		return nil, object.RuntimeError.Errorf("dictionary changed size during iteration")
	}
	key, item, next := it.view.dict.Next(t, it.position)
	if it.position = next; key == nil {
		it.view.dict = nil
		return nil, nil
	}
	if it.given++; it.given > it.size {
		return nil, object.RuntimeError.Errorf("dictionary keys changed during iteration")
	}
	return it.view.project(key, item), nil
}
