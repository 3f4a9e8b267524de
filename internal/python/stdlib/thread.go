package stdlib

import (
	"reflect"
	"slices"

	"github.com/magneto/magneto/internal/python/object"
)

var lockType = object.NewType("_thread.lock", object.ObjectType).Final()

var threadModule = &object.ModuleDef{Name: "_thread", Members: members{
	"LockType":         lockType,
	"allocate_lock":    lockType,
	"TIMEOUT_MAX":      object.Float(longestWait),
	"get_ident":        object.Func0(func(t *thread) (value, error) { return identity(t), nil }),
	"start_new_thread": object.Func(startThread),
}}

func init() {
	lockType.Define(members{
		"__new__":   object.Constructor(newLock),
		"acquire":   object.Method(acquire),
		"release":   object.Method0(release),
		"locked":    object.Query(func(l *lock) object.Bool { return len(l.token) == 0 }),
		"__enter__": object.Method(acquire),
		"__exit__":  object.Method(func(t *thread, l *lock, _ object.Args) (value, error) { return release(t, l) }),
	})
}

func identity(t *thread) object.Int { return object.Int(reflect.ValueOf(t).Pointer()) }

// startThread runs a function on a goroutine, which takes turns with the others at the runtime's lock.
func startThread(t *thread, args object.Args) (value, error) {
	var function value
	var positional *object.Tuple
	var keywords *object.Dict
	err := args.Unpack(t, "start_new_thread(function, args, kwargs?, /)", &function, &positional, &keywords)
	if err != nil {
		return nil, err
	}
	call, err := object.ArgsFrom(t, slices.Clone(positional.Items), keywords)
	if err != nil {
		return nil, err
	}
	child := t.Child()
	t.Runtime.Go(func() {
		child.Lock()
		defer child.Unlock()
		defer func() {
			if fault := recover(); fault != nil {
				reportUnraisable(child, object.SystemError.Errorf("internal error in a thread: %v", fault))
			}
		}()
		if _, err := object.CallArgs(child, function, call); child.Runtime.Lifetime().Err() == nil {
			reportUnraisable(child, err)
		}
	})
	return identity(child), nil
}

// A lock holds a token while it is free.
type lock struct{ token chan struct{} }

func (*lock) Type() *object.Type { return lockType }

func newLock(t *thread, _ *object.Type, args object.Args) (value, error) {
	l := &lock{make(chan struct{}, 1)}
	l.token <- struct{}{}
	return object.Result(l, args.Unpack(t, "lock()"))
}

func acquire(t *thread, l *lock, args object.Args) (value, error) {
	blocking, timeout := true, -1.0
	if err := args.Unpack(t, "acquire(blocking?, timeout?)", &blocking, &timeout); err != nil {
		return nil, err
	} else if timeout < 0 && timeout != -1 {
		return nil, object.ValueError.Errorf("timeout value must be a non-negative number")
	}
	select {
	case <-l.token:
		return object.True, nil
	default:
		if !blocking {
			return object.False, nil
		}
		return object.Flag(wait(t, l.token, timeout))
	}
}

func release(_ *thread, l *lock) (value, error) {
	select {
	case l.token <- struct{}{}:
		return object.None, nil
	default:
		return nil, object.RuntimeError.Errorf("release unlocked lock")
	}
}
