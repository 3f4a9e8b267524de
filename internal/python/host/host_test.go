package host

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestWorkingDirectoryIsTheRuntimesOwn(t *testing.T) {
	var moved, other Files
	directory := t.TempDir()
	if err := errors.Join(moved.Chdir(directory), moved.Mkdir("made here", 0o777)); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(filepath.Join(directory, "made here")); err != nil {
		t.Error(err)
	}
	if _, err := other.Stat("made here"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("another runtime moved too: %v", err)
	}
}

func TestRestrictToNothing(t *testing.T) {
	var files Files
	files.Restrict(nil)
	if _, err := files.Stat(t.TempDir()); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("got %v, want a refusal", err)
	}
}

func TestRestrictToADirectory(t *testing.T) {
	outside := t.TempDir()
	inside := filepath.Join(outside, "inside")
	if err := os.Mkdir(inside, 0o777); err != nil {
		t.Fatal(err)
	}
	root, err := os.OpenRoot(inside)
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	var files Files
	files.Restrict(root)
	if err := files.Mkdir("allowed", 0o777); err != nil {
		t.Error(err)
	}
	for _, path := range []string{"../refused", filepath.Join(outside, "refused")} {
		if files.Mkdir(path, 0o777) == nil {
			t.Errorf("made %s", path)
		}
	}
}
