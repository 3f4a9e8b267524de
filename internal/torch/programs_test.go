package torch_test

import (
	"bytes"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/magneto/magneto/internal/python"
	"github.com/magneto/magneto/internal/torch"
)

// TestPrograms runs each testdata/AREA/NAME.py, which passes if it ends without an exception.
// A program may import its neighbours and the helpers in testdata, and sys.argv[1] is an empty folder for it.
func TestPrograms(t *testing.T) {
	programs, err := filepath.Glob("testdata/*/*.py")
	if err != nil || len(programs) == 0 {
		t.Fatalf("no programs: %v", err)
	}
	for _, program := range programs {
		t.Run(strings.TrimPrefix(filepath.ToSlash(program), "testdata/"), func(t *testing.T) {
			t.Parallel()
			var output bytes.Buffer
			interpreter := python.New(python.Config{
				Modules: torch.Modules(),
				Sources: []fs.FS{torch.Sources()},
				Path:    []string{filepath.Dir(program), "testdata"},
				Argv:    []string{program, t.TempDir()},
				Stdout:  &output,
				Stderr:  &output,
			})
			if status := interpreter.Exit(t.Context(), interpreter.RunFile(t.Context(), program)); status != 0 {
				t.Errorf("exit status %d\n%s", status, &output)
			}
		})
	}
}
