package numpy_test

import (
	"bytes"
	"io/fs"
	"path/filepath"
	"testing"

	"github.com/magneto/magneto/internal/python"
	"github.com/magneto/magneto/internal/python/host"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/torch"
)

// TestTranscripts replays statements, and compares their values and errors with those that NumPy and PyTorch gave.
func TestTranscripts(t *testing.T) {
	replay, err := filepath.Abs("../python/testdata/transcripts/replay.py")
	if err != nil {
		t.Fatal(err)
	}
	transcripts, err := filepath.Glob(filepath.Join(replay, "../../../../numpy/testdata/*.txt"))
	if err != nil || len(transcripts) == 0 {
		t.Fatalf("no transcripts: %v", err)
	}
	for _, transcript := range transcripts {
		t.Run(filepath.Base(transcript), func(t *testing.T) {
			t.Parallel()
			var output bytes.Buffer
			interpreter := python.New(python.Config{
				Modules: torch.Modules(), Sources: []fs.FS{torch.Sources()},
				Argv: []string{replay, transcript}, Stdout: &output, Stderr: &output,
			})
			err := interpreter.Do(t.Context(), func(thread *object.Thread) error {
				return host.Of(thread).Chdir(t.TempDir())
			})
			if err == nil {
				err = interpreter.RunFile(t.Context(), replay)
			}
			if status := interpreter.Exit(t.Context(), err); status != 0 {
				t.Errorf("exit status %d\n%s", status, &output)
			}
		})
	}
}
