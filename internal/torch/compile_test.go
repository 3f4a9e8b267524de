package torch_test

import (
	"context"
	"errors"
	"io/fs"
	"runtime"
	"testing"

	"github.com/magneto/magneto/internal/python"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/torch"
)

func TestCancellingARecordingLeavesNoTrace(t *testing.T) {
	interpreter := python.New(python.Config{Modules: torch.Modules(), Sources: []fs.FS{torch.Sources()}})
	const setup = `
import torch
log = []
@torch.compile(fullgraph=True)
def f(x):
    log.append(1)
    for _ in range(20000):
        pass
    return x + torch.compiler.is_compiling()`
	if err := interpreter.RunCode(t.Context(), setup); err != nil {
		t.Fatal(interpreter.Traceback(err))
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if err := interpreter.RunCode(cancelled, "f(torch.zeros(()))"); !errors.Is(err, context.Canceled) {
		t.Fatalf("the call ended with %v", err)
	}
	if err := interpreter.RunCode(t.Context(), "assert f(torch.zeros(())) == 1 and log == [1]"); err != nil {
		t.Fatal(interpreter.Traceback(err))
	}
}

// BenchmarkCompiledCall measures what capture adds to a call. Each program leaves a function f and its argument x.
func BenchmarkCompiledCall(b *testing.B) {
	floor := make([]byte, 32<<20) // a real program's heap spaces out collections
	defer runtime.KeepAlive(floor)
	for name, program := range map[string]string{
		"eager_add": "f = lambda x: x + 1",
		"add":       "f = torch.compile(lambda x: x + 1)",
		"add_break_add": `
@torch.compile
def f(x):
    y = x + 1
    torch._dynamo.graph_break()
    return y + 1`,
		// As many layers and weights as ResNet-50 has. The graph is dead code, so only the guards cost.
		"guards": `
from torch import nn
layers = nn.Sequential(*(nn.Sequential(nn.Conv1d(1, 1, 1), nn.BatchNorm1d(1), nn.ReLU()) for _ in range(53))).eval()
f = torch.compile(lambda x: layers(x[None, None]) is None)`,
	} {
		b.Run(name, func(b *testing.B) {
			interpreter := python.New(python.Config{Modules: torch.Modules(), Sources: []fs.FS{torch.Sources()}})
			err := interpreter.RunCode(b.Context(), "import torch\nx = torch.ones(4)\n"+program+"\nf(x)")
			if err == nil {
				err = interpreter.Do(b.Context(), func(t *object.Thread) error { return callRepeatedly(b, t) })
			}
			if err != nil {
				b.Fatal(interpreter.Traceback(err))
			}
		})
	}
}

func callRepeatedly(b *testing.B, t *object.Thread) (err error) {
	b.Helper()
	globals := object.DictOf(t.Runtime.Modules.GetStr(t, "__main__"))
	f, args := globals.GetStr(t, "f"), []object.Value{globals.GetStr(t, "x")}
	b.ReportAllocs()
	for b.Loop() {
		if _, err = object.Call(t, f, args...); err != nil {
			return err
		}
	}
	return nil
}
