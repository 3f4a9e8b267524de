package object_test

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/magneto/magneto/internal/python/object"
)

func newThread(t *testing.T) *object.Thread { return object.NewRuntime().NewThread(t.Context()) }

func TestBoxedNumbersAreOrdinaryValues(t *testing.T) {
	thread := newThread(t)
	var ints, floats []object.Value
	for i := range 1000 {
		ints, floats = append(ints, thread.Int(object.Int(i-500))), append(floats, thread.Float(object.Float(i)/4))
	}
	runtime.GC()
	for i := range 1000 {
		if ints[i] != object.Int(i-500) || floats[i] != object.Float(i)/4 {
			t.Fatalf("number %d came back as %v and %v", i, ints[i], floats[i])
		}
	}
}

func TestDictAndSetFollowAModel(t *testing.T) {
	thread, random := newThread(t), rand.New(rand.NewPCG(1, 2))
	dict, set := object.NewDict(thread), object.NewSet(thread)
	var order []object.Value
	for range 20000 {
		key := object.Value(object.Int(random.IntN(60) << 16))
		at := slices.Index(order, key)
		if found, _ := dict.Get(thread, key); (found != nil) != (at >= 0) {
			t.Fatalf("the dict is wrong about %v", key)
		}
		if found, _ := set.Has(thread, key); found != (at >= 0) {
			t.Fatalf("the set is wrong about %v", key)
		}
		if at >= 0 && random.IntN(3) > 0 {
			_, _ = dict.Delete(thread, key)
			_, _ = set.Discard(thread, key)
			order = slices.Delete(order, at, at+1)
		} else if _, _ = dict.Set(thread, key, key), set.Add(thread, key); at < 0 {
			order = append(order, key)
		}
		if !slices.Equal(dict.Keys(thread), order) || set.Len(thread) != len(order) {
			t.Fatalf("the keys are %v, not %v", dict.Keys(thread), order)
		}
	}
}

func TestEqualNumbersHashAlike(t *testing.T) {
	thread := newThread(t)
	for _, n := range []int64{0, 1, -1, 1 << 52, 1 << 61, -1 << 62, math.MinInt64} {
		a, _ := object.Hash(thread, object.Int(n))
		b, _ := object.Hash(thread, object.Float(n))
		c, _ := object.Hash(thread, object.Complex(complex(float64(n), 0)))
		if a != b || b != c {
			t.Errorf("%d hashes to %d, %d and %d", n, a, b, c)
		}
	}
}

func TestUnpack(t *testing.T) {
	word, two := object.NewStr("w"), object.Int(2)
	for _, test := range []struct {
		values    []object.Value
		names     string
		complaint string
		count     int
	}{
		{[]object.Value{word}, "", "", 7},
		{[]object.Value{word, object.None}, "", "", 7},
		{[]object.Value{word, two, two}, "count flag", "", 2},
		{nil, "", "missing required argument 'text'", 0},
		{[]object.Value{word}, "text", "missing required argument 'text'", 0},
		{[]object.Value{two}, "", "argument 'text' must be str, not int", 0},
		{[]object.Value{word, two, two}, "", "takes at most 2 positional arguments (3 given)", 0},
		{[]object.Value{word, two, two}, "count", "given by name ('count') and position (2)", 0},
		{[]object.Value{word, two}, "other", "unexpected keyword argument 'other'", 0},
	} {
		text, count, flag := "", 7, false
		args := object.Args{Values: test.values, Names: strings.Fields(test.names)}
		err := args.Unpack(newThread(t), "f(text, /, count??, *, flag?)", &text, &count, &flag)
		switch {
		case err == nil && (test.complaint != "" || text != "w" || count != test.count):
			t.Errorf("%v gave %q and %d", args, text, count)
		case err != nil && (test.complaint == "" || !strings.Contains(err.Error(), test.complaint)):
			t.Errorf("%v failed with %v, not %q", args, err, test.complaint)
		}
	}
}
