package stdlib

import (
	"fmt"
	"reflect"
	"runtime"
	"unsafe"
	"weak"

	"github.com/magneto/magneto/internal/python/builtin"
	"github.com/magneto/magneto/internal/python/object"
)

var referenceType = object.NewType("weakref.ReferenceType", object.ObjectType)

var (
	weakrefModule = &object.ModuleDef{Name: "_weakref", Members: members{"ref": referenceType}}

	// Go's collector always runs, so the switch only records what the program asked for.
	gcModule = &object.ModuleDef{Name: "gc", Members: members{
		"collect":   object.Func(collectGarbage),
		"enable":    collectorSwitch(false),
		"disable":   collectorSwitch(true),
		"isenabled": object.Func0(func(t *thread) (value, error) { return !object.State[collector](t).disabled, nil }),
	}}
)

func init() {
	referenceType.Define(members{
		"__new__":           object.Constructor(newReference),
		"__init__":          returns(object.None),
		"__call__":          object.Query(func(r *reference) value { return object.OrNone(r.target()) }),
		"__hash__":          object.Method0(hashReference),
		"__eq__":            object.Method1(equalReferences),
		"__repr__":          object.Query(referenceRepr),
		"__callback__":      object.Computed(func(r *reference) value { return object.OrNone(r.callback) }),
		"__class_getitem__": builtin.ClassGetItem(),
	})
}

// A reference takes a value apart into its Go type and its address, so that it can hold the address weakly.
type reference struct {
	address  weak.Pointer[byte]
	goType   reflect.Type
	callback value
	self     value // what the callback receives: the reference, or the subclass instance around it
	hash     value // remembered, so that a dead reference can still be found in a dict
}

func (*reference) Type() *object.Type { return referenceType }

// target returns nil once the value has been collected.
func (r *reference) target() value {
	address := r.address.Value()
	if address == nil {
		return nil
	}
	return reflect.NewAt(r.goType, unsafe.Pointer(address)).Interface().(value)
}

func newReference(t *thread, class *object.Type, args object.Args) (value, error) {
	var target, callback value
	var rest []value
	positional := object.Args{Values: args.Positional()} // keywords are for a subclass
	if err := positional.Unpack(t, "ref(object, callback??, /, *rest)", &target, &callback, &rest); err != nil {
		return nil, err
	}
	_, mutable := target.(object.Mutable)
	if class := target.Type(); !mutable || class == object.ListType || class == object.DictType {
		return nil, object.TypeError.Errorf("cannot create weak reference to '%s' object", class.Name)
	}
	pointer := reflect.ValueOf(target)
	address := weak.Make((*byte)(pointer.UnsafePointer()))
	r := &reference{address: address, goType: pointer.Type().Elem(), callback: callback}
	r.self = object.Wrap(t, class, r)
	if callback != nil {
		object.State[collector](t).watch(t, r)
	}
	return r.self, nil
}

func hashReference(t *thread, r *reference) (value, error) {
	if r.hash == nil {
		target := r.target()
		if target == nil {
			return nil, object.TypeError.Errorf("weak object has gone away")
		}
		hash, err := object.Hash(t, target)
		if err != nil {
			return nil, err
		}
		r.hash = object.Int(hash)
	}
	return r.hash, nil
}

func equalReferences(t *thread, r *reference, operand value) (value, error) {
	other, ok := object.As[*reference](operand)
	if !ok {
		return object.NotImplemented, nil
	}
	if a, b := r.target(), other.target(); a != nil && b != nil {
		return object.Flag(object.Equal(t, a, b))
	}
	return object.Bool(r == other), nil
}

func referenceRepr(r *reference) value {
	if target := r.target(); target != nil {
		return object.NewStr(fmt.Sprintf("<weakref at %p; to '%s' at %p>", r, object.TypeName(target), target))
	}
	return object.NewStr(fmt.Sprintf("<weakref at %p; dead>", r))
}

// A collector runs the callbacks of dead references. It does so on a Python thread, in gc.collect and
// whenever the number of watched references has doubled, so no goroutine ever waits for the runtime's lock.
type collector struct {
	watched  []weak.Pointer[reference]
	limit    int
	disabled object.Bool
}

func (c *collector) watch(t *thread, r *reference) {
	if c.watched = append(c.watched, weak.Make(r)); len(c.watched) > c.limit {
		c.sweep(t)
	}
}

func (c *collector) sweep(t *thread) (dead int) {
	watched := c.watched
	c.watched, c.limit = nil, 2*len(watched)
	for _, pointer := range watched {
		switch r := pointer.Value(); {
		case r == nil:
		case r.target() != nil:
			c.watched = append(c.watched, pointer)
		default:
			callback := r.callback
			r.callback = nil
			_, err := object.Call(t, callback, r.self)
			reportUnraisable(t, err)
			dead++
		}
	}
	c.limit = 2 * len(c.watched)
	return dead
}

func collectGarbage(t *thread, args object.Args) (value, error) {
	var generation int
	if err := args.Unpack(t, "collect(generation?)", &generation); err != nil {
		return nil, err
	}
	t.Unlocked(runtime.GC)
	return object.Int(object.State[collector](t).sweep(t)), nil
}

func collectorSwitch(disabled object.Bool) *object.Builtin {
	return object.Func0(func(t *thread) (value, error) {
		object.State[collector](t).disabled = disabled
		return object.None, nil
	})
}
