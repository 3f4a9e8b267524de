package host

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"testing/fstest"

	"github.com/magneto/magneto/internal/python/object"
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

func threadUnder(t *testing.T, policy Policy) *object.Thread {
	thread := object.NewRuntime().NewThread(t.Context())
	policy.Apply(thread)
	return thread
}

func TestTheZeroPolicyAllowsNothing(t *testing.T) {
	t.Setenv("SECRET", "1")
	thread := threadUnder(t, Policy{})
	if _, err := Of(thread).Stat(t.TempDir()); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("files: got %v, want a refusal", err)
	}
	if err := MayConnect(thread, "a server"); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("network: got %v, want a refusal", err)
	}
	if Getenv(thread, "SECRET") != "" || Getenv(threadUnder(t, Policy{Everything: true}), "SECRET") != "1" {
		t.Error("only Everything shows the process's environment")
	}
}

// granted makes the folders read, write, read2 and private, each with a file and some links, and grants the first two.
func granted(t *testing.T) (files *Files, top string) {
	top = t.TempDir()
	var policy Policy
	for _, name := range []string{"read", "write", "read2", "private"} {
		folder := filepath.Join(top, name)
		err := errors.Join(os.Mkdir(folder, 0o777), os.WriteFile(filepath.Join(folder, "file"), []byte(name), 0o666))
		if err != nil {
			t.Fatal(err)
		}
		for link, target := range map[string]string{
			"out": "../private", "absolute out": filepath.Join(top, "private"), "loop": "loop",
			"across": "../read/file", "absolute in": filepath.Join(folder, "file"), "dangling": "../private/new",
		} {
			if err := os.Symlink(target, filepath.Join(folder, link)); err != nil {
				t.Skip("no links here:", err)
			}
		}
		if name == "read" || name == "write" {
			grant, err := GrantFolder(folder, name == "write")
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(grant.Close)
			policy.Grants, policy.Directory = append(policy.Grants, grant), folder
		}
	}
	policy.Grants = append(policy.Grants, GrantTree(filepath.Join(top, "tree"), fstest.MapFS{"a/b": {Data: []byte("tree")}}))
	return Of(threadUnder(t, policy)), top
}

func TestReadingStaysInGrants(t *testing.T) {
	files, top := granted(t)
	for path, want := range map[string]any{
		"file": "write", "../read/file": "read", "across": "read", "absolute in": "write", "../tree/a/b": "tree",
		filepath.Join(top, "read", "file"): "read", "out/../write/file": "write",

		"../private/file": fs.ErrPermission, "../private/missing": fs.ErrPermission, "../read2/file": fs.ErrPermission,
		"out/file": fs.ErrPermission, "absolute out/file": fs.ErrPermission, "../tree/../private/file": fs.ErrPermission,
		"missing": fs.ErrNotExist, "../tree/missing": fs.ErrNotExist, "": fs.ErrNotExist, "loop": syscall.ELOOP,
	} {
		data, err := files.ReadFile(path)
		if failure, fails := want.(error); fails && !errors.Is(err, failure) || !fails && string(data) != want {
			t.Errorf("%q: got %q and %v, want %v", path, data, err, want)
		}
	}
	if names, err := files.ReadDirNames("../tree/a"); !slices.Equal(names, []string{"b"}) {
		t.Errorf("the tree lists %v, %v", names, err)
	}
}

func TestWritingStaysInWritableGrants(t *testing.T) {
	files, _ := granted(t)
	for _, path := range []string{"../read/new", "across", "dangling", "out/new", "../new", "../tree/new"} {
		_, err := files.OpenFile(path, os.O_RDONLY|os.O_CREATE, 0o666)
		for _, err := range []error{err, files.Chmod(path, 0o777)} {
			if !errors.Is(err, fs.ErrPermission) {
				t.Errorf("%q: got %v, want a refusal", path, err)
			}
		}
	}
	for _, err := range []error{
		files.Rename("file", "../private/taken"), files.Rename("../read/file", "taken"), files.Remove("../read/file"),
		files.Chdir("out"), files.Symlink("file", "../read/link"),
	} {
		if !errors.Is(err, fs.ErrPermission) {
			t.Errorf("got %v, want a refusal", err)
		}
	}
	if err := errors.Join(files.Mkdir("new", 0o777), files.Rename("file", "new/file"), files.Remove("out")); err != nil {
		t.Error(err)
	}
}
