package builtin

import (
	"math"
	"slices"

	"github.com/magneto/magneto/internal/python/object"
)

var lists = itemsKind[*object.List]{items: (*object.List).Items, make: object.NewList}

func init() {
	defineMutableSequence(mutableKind[*object.List, value]{
		class:   object.ListType,
		limit:   object.MaxItems,
		make:    object.NewList,
		items:   (*object.List).Items,
		edit:    (*object.List).Edit,
		box:     func(item value) value { return item },
		unbox:   func(_ *thread, item value) (value, error) { return item, nil },
		collect: object.Collect,
	})
	define(object.ListType, lists.methods(), members{
		"__new__":      emptyConstructor(func(t *thread) value { return object.NewList(t, nil) }),
		"__init__":     object.Method(initList),
		"__repr__":     object.Method0(listRepr),
		"__iter__":     walker(listIteratorType),
		"__reversed__": object.Method0(reverseList),
		"append":       object.Method1(appendToList),
		"remove":       object.Method1(removeFromList),
		"sort":         object.Method(sortList),
	})
}

// collectArgument reads the optional iterable that a container's constructor takes.
func collectArgument(t *thread, signature string, args object.Args) ([]value, error) {
	var iterable value = object.EmptyTuple
	if err := args.Unpack(t, signature, &iterable); err != nil {
		return nil, err
	}
	return object.Collect(t, iterable)
}

func initList(t *thread, self value, args object.Args) (value, error) {
	if !object.IsMethodOf(self.Type().Slot(t, object.SlotNew), object.ListType) {
		args = object.Args{Values: args.Positional()} // the keywords were for a subclass's __new__
	}
	list, _ := object.As[*object.List](self)
	items, err := collectArgument(t, "list(iterable?, /)", args)
	*list.Edit(t) = items
	return object.Done(err)
}

func listRepr(t *thread, self *object.List) (value, error) {
	return containerRepr(t, self, "[", self.Items(t), "]")
}

func reverseList(t *thread, self *object.List) (value, error) {
	return walkBack(t, listReverseIteratorType, self, self.Len(t)), nil
}

// appendToList does not read the list, so that a recording need not depend on what it holds.
func appendToList(t *thread, self *object.List, item value) (value, error) {
	self.Append(t, item)
	return object.None, nil
}

func removeFromList(t *thread, self *object.List, sought value) (value, error) {
	at, err := lists.find(t, self, sought, 0, math.MaxInt)
	if err != nil {
		return nil, err
	}
	items := self.Edit(t)
	if at < 0 || at >= len(*items) {
		return nil, object.ValueError.Errorf("list.remove(x): x not in list")
	}
	*items = slices.Delete(*items, at, at+1)
	return object.None, nil
}

func sortList(t *thread, self *object.List, args object.Args) (value, error) {
	var key value
	var reverse bool
	if err := args.Unpack(t, "sort(*, key??, reverse?)", &key, &reverse); err != nil {
		return nil, err
	}
	items, version := slices.Clone(self.Items(t)), self.Version()
	if err := Sort(t, items, key, reverse); err != nil {
		return nil, err
	} else if self.Version() != version {
		return nil, object.ValueError.Errorf("list modified during sort")
	}
	*self.Edit(t) = items
	return object.None, nil
}
