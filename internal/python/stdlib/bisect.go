package stdlib

import (
	"github.com/magneto/magneto/internal/python/builtin"
	"github.com/magneto/magneto/internal/python/object"
)

var bisectModule = &object.ModuleDef{Name: "bisect", Members: object.Pure(members{
	"bisect_left":  bisection{}.function(),
	"bisect_right": bisection{afterEquals: true}.function(),
	"bisect":       bisection{afterEquals: true}.function(),
	"insort_left":  bisection{inserts: true}.function(),
	"insort_right": bisection{inserts: true, afterEquals: true}.function(),
	"insort":       bisection{inserts: true, afterEquals: true}.function(),
})}

type bisection struct {
	afterEquals, inserts bool

	sequence, key value
	low, high     int
}

func (b bisection) function() *object.Builtin { return object.Func(b.run) }

func (b bisection) run(t *thread, args object.Args) (value, error) {
	var item value
	b.high = -1
	err := args.Unpack(t, "bisect(a, x, lo?, hi??, *, key?)", &b.sequence, &item, &b.low, &b.high, &b.key)
	if err == nil && b.low < 0 {
		err = object.ValueError.Errorf("lo must be non-negative")
	} else if err == nil && b.high == -1 {
		b.high, err = object.Len(t, b.sequence)
	}
	sought := item
	if err == nil && b.inserts {
		sought, err = builtin.ApplyKey(t, b.key, item)
	}
	for err == nil && b.low < b.high {
		err = b.halve(t, sought)
	}
	if err != nil || !b.inserts {
		return object.Result(object.Int(b.low), err)
	}
	return object.CallMethod(t, b.sequence, "insert", object.Int(b.low), item)
}

func (b *bisection) halve(t *thread, sought value) error {
	middle := b.low + (b.high-b.low)/2
	probe, err := object.GetItem(t, b.sequence, object.Int(middle))
	if err == nil {
		probe, err = builtin.ApplyKey(t, b.key, probe)
	}
	if err != nil {
		return err
	}
	if b.afterEquals {
		probe, sought = sought, probe
	}
	less, err := object.Holds(t, object.Lt, probe, sought)
	if less == b.afterEquals {
		b.high = middle
	} else {
		b.low = middle + 1
	}
	return err
}
