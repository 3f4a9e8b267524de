package builtin_test

import (
	"testing"

	"github.com/magneto/magneto/internal/python"
	"github.com/magneto/magneto/internal/python/object"
)

// A watcher notes what a recorder would learn about one value.
type watcher struct {
	subject              object.Value
	read, written, broke bool
}

func (w *watcher) Observe(v object.Mutable, access object.Access, _ object.Value) {
	if v == w.subject {
		w.read = w.read || access < object.WriteAll
		w.written = w.written || access >= object.WriteAll
	}
}

func (*watcher) Identify(object.Value) {}

func (w *watcher) Break(object.Cause, string) { w.broke = true }

func TestAccessesAreReported(t *testing.T) {
	cases := []struct {
		subject, use   string
		writes, breaks bool
	}{
		{subject: "[2, 1]", use: "sorted(x), x[:1], x * 2, repr(x), 1 in x"},
		{subject: "[2, 1]", use: "x.sort()", writes: true},
		{subject: "[2, 1]", use: "x.pop(0)", writes: true},
		{subject: "{1: 2}", use: "list(x.items())"},
		{subject: "{1: 2}", use: "x.setdefault(3)", writes: true},
		{subject: "{1}", use: "x | {2}, x <= {1}, x.symmetric_difference([1])"},
		{subject: "{1}", use: "x.intersection_update([2])", writes: true},
		{subject: "bytearray(1)", use: "x.decode()"},
		{subject: "bytearray(1)", use: "memoryview(x).__setitem__(0, 1)", writes: true},
		{subject: "iter(range(2))", use: "next(zip(x))", writes: true},
		{subject: "enumerate('a')", use: "next(x)", writes: true},
		{subject: "__import__('itertools').count()", use: "next(x)", writes: true},
		{subject: "[1]", use: "print(x)", breaks: true},
	}
	for _, c := range cases {
		interpreter := python.New(python.Config{})
		if err := interpreter.RunCode(t.Context(), "x = "+c.subject+"\nuse = lambda: ("+c.use+")"); err != nil {
			t.Fatal(err)
		}
		var w watcher
		err := interpreter.Do(t.Context(), func(thread *object.Thread) error {
			main := thread.Runtime.Modules.GetStr(thread, "__main__")
			w.subject = object.DictOf(main).GetStr(thread, "x")
			thread.Record(&w)
			_, err := object.CallMethod(thread, main, "use")
			return err
		})
		if err != nil || !w.read && !w.written || w.written != c.writes || w.broke != c.breaks {
			t.Errorf("%s on %s: %+v, %v", c.use, c.subject, w, err)
		}
	}
}

func TestTracedNumbersServeAsNumbers(t *testing.T) {
	interpreter := python.New(python.Config{})
	const program = `
import math, itertools, json, struct
def use(n, f):
    return repr([
        "ab" * n, [0, 1, 2][n], "abc"[:n], list(range(n)), f"{n:03} {f:.2f}", "%d %g" % (n, f),
        round(f), int(f), float(n),
        divmod(7, n), abs(f), pow(n, n), sum([n, f]), max(n, f), {2: 0}[n], hex(n), n.bit_length(), f.is_integer(),
        math.sqrt(n), math.ceil(f), list(itertools.repeat(0, n)), json.dumps([n, f]), struct.pack("bf", n, f), bytes(n),
    ])
def check(n, f):
    assert use(n, f) == use(2, 1.5), use(n, f)
`
	err := interpreter.RunCode(t.Context(), program)
	if err == nil {
		err = interpreter.Do(t.Context(), func(thread *object.Thread) error {
			n, f := &object.Traced{Hint: object.Int(2)}, &object.Traced{Hint: object.Float(1.5)}
			_, err := object.CallMethod(thread, thread.Runtime.Modules.GetStr(thread, "__main__"), "check", n, f)
			return err
		})
	}
	if err != nil {
		t.Fatal(interpreter.Traceback(err))
	}
}

func (*watcher) Suspend() func() { return func() {} }
