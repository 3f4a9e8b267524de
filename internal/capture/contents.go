package capture

import (
	"reflect"
	"slices"

	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/vm"
)

// contents is the state of a compound value, in one form for every kind. A guard compares it, an undo
// or an effect writes it back, and a result is rebuilt by writing it into a blank.
//
// The functions in this file take a thread with no recorder.
type contents struct {
	facts  []any   // what is not a Python value; each is comparable
	values []value // nil stands for an empty cell, field or stack entry
}

func (c contents) equal(other contents) bool {
	return slices.Equal(c.facts, other.facts) && slices.EqualFunc(c.values, other.values, identical)
}

func identical(a, b value) bool { return a == b && sameConstant(a, b) }

// isCompound reports whether open can see into v.
func isCompound(v value) bool {
	switch v.(type) {
	case *object.Tuple, *object.Slice, *object.List, *object.Dict, *object.Set, *object.Cell, *object.Module,
		*vm.Frame, object.Stateful:
		return true
	}
	return false
}

// open appends the state of v to c. It leaves out attributes, and the variables of a frame.
func open(t *thread, v value, c contents) contents {
	switch v := v.(type) {
	case *object.Tuple:
		c.values = append(c.values, v.Items...)
	case *object.Slice:
		c.values = append(c.values, v.Start, v.Stop, v.Step)
	case *object.List:
		c.values = append(c.values, v.Items(t)...)
	case *object.Cell:
		c.values = append(c.values, v.Get(t))
	case *object.Dict:
		// An iterator holds a position, so the places of entries matter where deletions left gaps.
		for key, item, next := v.Next(t, 0); key != nil; key, item, next = v.Next(t, next) {
			if c.values = append(c.values, key, item); 2*next != len(c.values) {
				c.facts = append(c.facts, next)
			}
		}
	case *object.Set:
		for key, next := v.Next(t, 0); key != nil; key, next = v.Next(t, next) {
			c.facts, c.values = append(c.facts, next), append(c.values, key)
		}
	case *vm.Frame:
		c.facts, c.values = append(c.facts, v.Position()), v.State(c.values)
	case object.Stateful:
		for _, field := range v.Fields() {
			c.addField(field)
		}
	}
	return c
}

var valueType = reflect.TypeFor[value]()

func holdsValue(typ reflect.Type) bool {
	kind := typ.Kind()
	return (kind == reflect.Pointer || kind == reflect.Interface) && typ.Implements(valueType)
}

func (c *contents) addField(pointer any) {
	if v, ok := pointer.(*value); ok {
		c.values = append(c.values, *v)
		return
	}
	c.addReflected(reflect.ValueOf(pointer).Elem())
}

func (c *contents) addReflected(field reflect.Value) {
	switch {
	case field.Kind() == reflect.Slice:
		c.facts = append(c.facts, field.Len())
		for i := range field.Len() {
			c.addReflected(field.Index(i))
		}
	case !holdsValue(field.Type()):
		c.facts = append(c.facts, field.Interface())
	case field.IsNil():
		c.values = append(c.values, nil)
	default:
		c.values = append(c.values, field.Interface().(value))
	}
}

// fill gives v the state in c, whose slices it does not keep. Only hashing a key can fail.
func fill(t *thread, v value, c contents) (err error) {
	switch v := v.(type) {
	case *object.Tuple:
		v.Items = slices.Clone(c.values)
	case *object.Slice:
		v.Start, v.Stop, v.Step = c.values[0], c.values[1], c.values[2]
	case *object.List:
		*v.Edit(t) = slices.Clone(c.values)
	case *object.Cell:
		v.Set(t, c.values[0])
	case *object.Dict:
		v.Clear(t)
		for i := 0; i < len(c.values) && err == nil; i += 2 {
			err = v.Set(t, c.values[i], c.values[i+1])
		}
	case *object.Set:
		v.Clear(t)
		for i := 0; i < len(c.values) && err == nil; i++ {
			err = v.Add(t, c.values[i])
		}
	case *vm.Frame:
		v.SetState(c.facts[0].(vm.Position), c.values)
	case object.Stateful:
		if mutable, ok := v.(object.Mutable); ok {
			t.Write(mutable)
		}
		for _, field := range v.Fields() {
			c.takeField(field)
		}
	}
	return err
}

func (c *contents) takeField(pointer any) {
	if v, ok := pointer.(*value); ok {
		*v, c.values = c.values[0], c.values[1:]
		return
	}
	c.takeReflected(reflect.ValueOf(pointer).Elem())
}

func (c *contents) takeReflected(field reflect.Value) {
	var item any
	if holdsValue(field.Type()) {
		item, c.values = c.values[0], c.values[1:]
	} else {
		item, c.facts = c.facts[0], c.facts[1:]
	}
	switch {
	case item == nil || field.Kind() == reflect.Slice && item == 0:
		field.SetZero()
	case field.Kind() == reflect.Slice:
		field.Set(reflect.MakeSlice(field.Type(), item.(int), item.(int)))
		for i := range field.Len() {
			c.takeReflected(field.Index(i))
		}
	default:
		field.Set(reflect.ValueOf(item))
	}
}

// blanks returns a maker of empty values of the same kind and class as model.
func blanks(t *thread, model value) func(t *thread) value {
	switch model := model.(type) {
	case *object.Tuple:
		return func(*thread) value { return &object.Tuple{} }
	case *object.List:
		return func(t *thread) value { return object.NewList(t, nil) }
	case *object.Dict:
		return func(t *thread) value { return object.NewDict(t) }
	case *object.Set:
		if model.Frozen() {
			return func(t *thread) value { return object.NewFrozenSet(t) }
		}
		return func(t *thread) value { return object.NewSet(t) }
	case *vm.Frame:
		code := model.Code()
		return func(t *thread) value { return vm.BlankFrame(t, code) }
	}
	// A copy keeps the fields that never change. Emptying the others frees what the recording made.
	prototype := shallowCopy(model)
	state := open(t, prototype, contents{})
	clear(state.values)
	_ = fill(t, prototype, state) // it has no keys
	if attributed, ok := prototype.(object.Attributed); ok {
		*attributed.Base() = object.NewObject(t, model.Type())
	}
	return func(*thread) value { return shallowCopy(prototype) }
}

func shallowCopy(v value) value {
	original := reflect.ValueOf(v).Elem()
	duplicate := reflect.New(original.Type())
	duplicate.Elem().Set(original)
	return duplicate.Interface().(value)
}
