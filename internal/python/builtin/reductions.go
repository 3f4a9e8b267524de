package builtin

import (
	"math"

	"github.com/magneto/magneto/internal/python/number"
	"github.com/magneto/magneto/internal/python/object"
)

func reductions() members {
	return members{
		"any":    quantifier(true),
		"all":    quantifier(false),
		"min":    extremum("min", object.Lt),
		"max":    extremum("max", object.Gt),
		"sum":    object.Func(sum),
		"sorted": object.Func(sorted),
	}
}

// quantifier makes a function that returns the deciding truth as soon as an item has it.
func quantifier(deciding bool) *object.Builtin {
	return object.Func1(func(t *thread, iterable value) (value, error) {
		found, err := exists(t, iterable, deciding, func(item value) (bool, error) { return object.Truth(t, item) })
		return object.Flag(found == deciding, err)
	})
}

// A contest keeps the first item whose key no later one beats.
type contest struct {
	beats       object.CompareOp
	key         value
	best, score value
}

func (c *contest) enter(t *thread, item value) error {
	score, err := ApplyKey(t, c.key, item)
	wins := c.best == nil
	if err == nil && !wins {
		wins, err = object.Holds(t, c.beats, score, c.score)
	}
	if wins {
		c.best, c.score = item, score
	}
	return err
}

func extremum(name string, beats object.CompareOp) *object.Builtin {
	signature := name + "(*args, key?, default?)"
	return object.Func(func(t *thread, args object.Args) (value, error) {
		if given := args.Values; len(given) == 2 && len(args.Names) == 0 { // the usual call skips the unpacker
			if wins, err := object.Holds(t, beats, given[1], given[0]); !wins {
				return object.Result(given[0], err)
			}
			return given[1], nil
		}
		return holdContest(t, name, signature, beats, args)
	})
}

func holdContest(t *thread, name, signature string, beats object.CompareOp, args object.Args) (value, error) {
	var items []value
	var fallback value
	c := contest{beats: beats}
	err := args.Unpack(t, signature, &items, &c.key, &fallback)
	switch {
	case err != nil:
	case len(items) == 0:
		err = object.TypeError.Errorf("%s expected at least 1 argument, got 0", name)
	case len(items) == 1:
		err = object.Each(t, items[0], func(item value) error { return c.enter(t, item) })
	case fallback != nil:
		err = object.TypeError.Errorf("Cannot specify a default for %s() with multiple positional arguments", name)
	default:
		for i := 0; err == nil && i < len(items); i++ {
			err = c.enter(t, items[i])
		}
	}
	if c.best != nil || err != nil {
		return object.Result(c.best, err)
	} else if fallback == nil {
		return nil, object.ValueError.Errorf("%s() iterable argument is empty", name)
	}
	return fallback, nil
}

// A total adds floats with Neumaier's compensation, as CPython does, and anything else with +.
type total struct {
	sum  value
	lost float64
}

func (s *total) add(t *thread, item value) (err error) {
	x, sumIsFloat := s.sum.(object.Float)
	y, itemIsFloat := item.(object.Float)
	if _, itemIsInt := item.(object.Int); !sumIsFloat || !itemIsFloat && !itemIsInt {
		s.settle()
	} else if itemIsFloat {
		if math.Abs(float64(x)) < math.Abs(float64(y)) {
			x, y = y, x
		}
		s.lost += float64(x - (x + y) + y)
	}
	s.sum, err = object.Binary(t, object.Add, s.sum, item)
	return err
}

func (s *total) settle() {
	if f, ok := s.sum.(object.Float); ok && s.lost != 0 && number.IsFinite(s.lost) {
		s.sum = f + object.Float(s.lost)
	}
	s.lost = 0
}

func sum(t *thread, args object.Args) (value, error) {
	var iterable value
	s := total{sum: object.Int(0)}
	if err := args.Unpack(t, "sum(iterable, /, start?)", &iterable, &s.sum); err != nil {
		return nil, err
	}
	if object.HasType(s.sum, object.StrType) {
		return nil, object.TypeError.Errorf("sum() can't sum strings [use ''.join(seq) instead]")
	} else if _, isBinary := object.As[object.Buffer](s.sum); isBinary && s.sum.Type().IsNative() {
		return nil, object.TypeError.Errorf("sum() can't sum %s [use b''.join(seq) instead]", object.TypeName(s.sum))
	}
	err := object.Each(t, iterable, func(item value) error {
		if _, traced := item.(*object.Traced); traced && item.Type() == object.FloatType {
			item = object.Plain(item) // a traced sum would lose the compensation
		}
		return s.add(t, item)
	})
	s.settle()
	return object.Result(s.sum, err)
}

func sorted(t *thread, args object.Args) (value, error) {
	var iterable, key value
	var reverse bool
	if err := args.Unpack(t, "sorted(iterable, /, *, key?, reverse?)", &iterable, &key, &reverse); err != nil {
		return nil, err
	}
	items, err := object.Collect(t, iterable)
	if err == nil {
		err = Sort(t, items, key, reverse)
	}
	return object.Result(object.NewList(t, items), err)
}
