package journal_test

import (
	"io/fs"
	"slices"
	"testing"

	"github.com/magneto/magneto/internal/journal"
	"github.com/magneto/magneto/internal/python"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/report"
	"github.com/magneto/magneto/internal/torch"
)

// inRuntime runs a program, and then work with a thread of its runtime.
func inRuntime(tb testing.TB, in *python.Interpreter, program string, work func(t *object.Thread) error) {
	tb.Helper()
	if err := in.RunCode(tb.Context(), program); err != nil {
		tb.Fatal(in.Traceback(err))
	}
	if err := in.Do(tb.Context(), work); err != nil {
		tb.Fatal(in.Traceback(err))
	}
}

func newInterpreter() *python.Interpreter {
	return python.New(python.Config{Modules: torch.Modules(), Sources: []fs.FS{torch.Sources()}})
}

func watch(t *testing.T, setup, program string) (run *report.Run) {
	t.Helper()
	var j *journal.Journal
	in := newInterpreter()
	inRuntime(t, in, "import torch\nx = torch.ones(4, 4)\n"+setup, func(thread *object.Thread) error {
		j = journal.Begin(thread, journal.Options{Kernels: true, Timeline: true})
		return nil
	})
	inRuntime(t, in, program, func(thread *object.Thread) error {
		j.End(thread)
		run = j.Run(thread)
		return nil
	})
	return run
}

func TestOutermostOperatorsAreCountedOnAllThreads(t *testing.T) {
	run := watch(t, "import threading\nfour = lambda x: torch.nn.functional.linear(x.sin(), x).softmax(0) + 1", `
thread = threading.Thread(target=torch.compile(four), args=[x])
thread.start()
thread.join()
four(x)`)
	if run.Captured.Operators != 4 || run.Total.Operators != 8 || len(run.Graphs) != 1 || run.Graphs[0].Calls != 1 {
		t.Errorf("the report is\n%s", run)
	}
}

func TestKernelsHaveTheirLinesAndLayers(t *testing.T) {
	run := watch(t, "layer = torch.nn.Linear(4, 4)", `
@torch.compile
def f(x):
    y = layer(x)
    return y.relu()
f(x).sum().backward()`)

	for _, backward := range []bool{false, true} {
		if !slices.ContainsFunc(run.Kernels, func(k report.Kernel) bool {
			onItsLine := slices.ContainsFunc(k.Sources, func(at report.Frame) bool { return at.Line == 4 })
			return k.Graph == "0" && k.Backward == backward && k.Module == "layer" && onItsLine && k.GFLOPS > 0
		}) {
			t.Errorf("no product with backward %v in\n%s", backward, run)
		}
	}
	if !slices.IsSortedFunc(run.Kernels, func(a, b report.Kernel) int { return int(1000 * (b.Microseconds - a.Microseconds)) }) {
		t.Errorf("the costliest kernels are not first in\n%s", run)
	}
	if !slices.ContainsFunc(run.Timeline, func(span report.Span) bool { return span.Name == "compile backward" }) {
		t.Error("the timeline leaves out the compiling of the backward graph")
	}
	if nodes := run.Listings[0]; nodes[1].Name != "linear" || len(nodes[1].Weights) != 2 || len(nodes[1].Kernels) < 2 {
		t.Errorf("the nodes are %+v", nodes)
	}
}

func TestRecompilesHaveBothValues(t *testing.T) {
	for _, c := range []struct{ function, calls, expected, found string }{
		{"x, s: x * len(s)", "(x, 'a'), (x, 'b')", "'a'", "'b'"},
		{"x: x + 1", "[x], [x[:2]]", "[4, 4]", "[2, 4]"},
		{"x: x + 1", "[x], [x.double()]", "float32", "float64"},
		{"x, y=1: x + y", "[x], (x, 2)", "1 positional", "2 positional"},
		{"x, s: x * sum(s)", "(x, {1, 2}), (x, {1, 3})", "(1, 2)", "(1, 3)"},
		{"x, a: x + 1 if a > .5 else x - 1", "(x, .1), (x, .2), (x, .9)", "False", "True"},
		{"x, y: x.add_(y)", "(x, x.clone()), (x, x)", "its own", "shared with another input"},
		{"x, f: f(x)", "(x, torch.sin), (x, lambda a: a)", "<built-in function sin>", "the function <lambda> of line 2"},
	} {
		run := watch(t, "", "f = torch.compile(lambda "+c.function+")\nfor call in "+c.calls+": f(*call)")
		if n := len(run.Recompiles); n == 0 || run.Recompiles[n-1].Expected != c.expected || run.Recompiles[n-1].Found != c.found {
			t.Errorf("lambda %s gave %+v", c.function, run.Recompiles)
		}
	}
}

// BenchmarkWatchedCall measures what a journal adds to a call of 100 kernels, each of which does next to nothing.
func BenchmarkWatchedCall(b *testing.B) {
	const program = `
import torch
x = torch.ones(4, 4)
f = torch.compile(torch.nn.Sequential(*(torch.nn.Linear(4, 4) for _ in range(100))).requires_grad_(False))`
	for _, mode := range []string{"off", "on"} {
		b.Run(mode, func(b *testing.B) {
			inRuntime(b, newInterpreter(), program, func(t *object.Thread) (err error) {
				if mode == "on" {
					defer journal.Begin(t, journal.Options{Kernels: true, Timeline: true}).End(t)
				}
				f, _ := t.ImportFrom("__main__", "f")
				x, _ := t.ImportFrom("__main__", "x")
				for _, err = object.Call(t, f, x); err == nil && b.Loop(); {
					_, err = object.Call(t, f, x)
				}
				return err
			})
		})
	}
}
