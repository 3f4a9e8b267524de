package grad_test

import (
	"bytes"
	"io/fs"
	"testing"

	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/python"
	"github.com/magneto/magneto/internal/torch"
)

// TestFormulas compares derivatives with finite differences, and fails for a formula that no sample reaches.
func TestFormulas(t *testing.T) {
	unused := map[*ops.Formula]string{}
	for _, op := range ops.All() {
		if op.Derivative != nil {
			watch(t, op.Derivative.Backward, "a backward formula of "+op.FullName(), unused)
			watch(t, op.Derivative.Forward, "a forward formula of "+op.FullName(), unused)
		}
	}

	var output bytes.Buffer
	interpreter := python.New(python.Config{
		Modules: torch.Modules(), Sources: []fs.FS{torch.Sources()}, Stdout: &output, Stderr: &output,
	})
	if status := interpreter.Exit(t.Context(), interpreter.RunFile(t.Context(), "testdata/differences.py")); status != 0 {
		t.Errorf("exit status %d\n%s", status, &output)
	}
	for _, name := range unused {
		t.Errorf("no line of testdata/samples.txt reaches %s", name)
	}
}

// watch lists the formulas as unused until they are evaluated.
func watch(t *testing.T, formulas []ops.Formula, name string, unused map[*ops.Formula]string) {
	t.Helper()
	for i := range formulas {
		formula, eval := &formulas[i], formulas[i].Eval
		unused[formula] = name
		formula.Eval = func(f *ops.Frame) []any {
			delete(unused, formula)
			return eval(f)
		}
		t.Cleanup(func() { formula.Eval = eval })
	}
}
