package python_test

import (
	"context"
	"errors"
	"testing"

	"github.com/magneto/magneto/internal/python"
	"github.com/magneto/magneto/internal/python/object"
)

func TestCancellationStopsEndlessPrograms(t *testing.T) {
	for _, source := range []string{
		"while True: pass",
		"def f(n): return n and f(n - 1) + f(n - 1)\nf(90)",
		"for _ in iter(int, 1): pass",
		"sum(iter(int, 1))",
	} {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if err := python.New(python.Config{}).RunCode(ctx, source); !errors.Is(err, context.Canceled) {
			t.Errorf("%q ended with %v", source, err)
		}
	}
}

func TestRunawayRecursionNeverOverflowsGo(t *testing.T) {
	const prelude = "import sys\nsys.setrecursionlimit(50000)\n"
	for _, source := range []string{
		"def f(): f()\nf()",
		"def f(): list(map(lambda _: f(), [0]))\nf()",
		"def g(): yield list(g())\nlist(g())",
		"class A: pass\nA.__call__ = A()\nA()()",
		"a = []\nfor _ in range(50000): a = [a]\nrepr(a)",
		"a = ()\nfor _ in range(50000): a = (a,)\nhash(a)",
		"a, b = [], []\na.append(a); b.append(b)\na == b",
	} {
		err := python.New(python.Config{}).RunCode(t.Context(), prelude+source)
		if !object.Matches(err, object.RecursionError) {
			t.Errorf("%q ended with %v", source, err)
		}
	}
}

func TestAPanicBecomesAnErrorAndFreesTheLock(t *testing.T) {
	interpreter := python.New(python.Config{})
	err := interpreter.Do(t.Context(), func(*object.Thread) error { panic("fault") })
	if !object.Matches(err, object.SystemError) {
		t.Errorf("the panic came back as %v", err)
	}
	if err := interpreter.RunCode(t.Context(), "pass"); err != nil {
		t.Error(err)
	}
}
