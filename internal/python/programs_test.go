package python_test

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"github.com/magneto/magneto/internal/python"
)

// TestPrograms runs each testdata/AREA/NAME.py. A program passes if it ends without an exception, and
// may import its neighbours, what lies below them, and the helpers in testdata itself.
func TestPrograms(t *testing.T) {
	programs, err := filepath.Glob("testdata/*/*.py")
	if err != nil || len(programs) == 0 {
		t.Fatalf("no programs: %v", err)
	}
	for _, program := range programs {
		if filepath.Base(filepath.Dir(program)) == "transcripts" {
			continue // they have a runner of their own
		}
		t.Run(strings.TrimPrefix(filepath.ToSlash(program), "testdata/"), func(t *testing.T) {
			t.Parallel()
			var output bytes.Buffer
			interpreter := python.New(python.Config{
				Path:   []string{filepath.Dir(program), "testdata"},
				Argv:   []string{program},
				Stdout: &output, Stderr: &output,
			})
			if status := interpreter.Exit(t.Context(), interpreter.RunFile(t.Context(), program)); status != 0 {
				t.Errorf("exit status %d\n%s", status, &output)
			}
		})
	}
}
