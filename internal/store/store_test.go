package store

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, limit int64) *Store {
	t.Helper()
	s, err := Open(filepath.Join(t.TempDir(), "a caché"), limit)
	must(t, err)
	return s
}

func TestAnyDamageIsAMiss(t *testing.T) {
	s := open(t, DefaultLimit)
	must(t, s.Put("key", []byte("contents")))
	must(t, s.Put("other", []byte("contents")))
	path, _ := s.locate("key")
	otherPath, _ := s.locate("other")
	whole, _ := os.ReadFile(path)
	misplaced, _ := os.ReadFile(otherPath)

	damaged := [][]byte{misplaced, append(slices.Clone(whole), 0)}
	for i := range whole {
		flipped := slices.Clone(whole)
		flipped[i] ^= 1
		damaged = append(damaged, flipped, whole[:i])
	}
	for _, data := range damaged {
		must(t, os.WriteFile(path, data, 0o600))
		if contents, found := s.Get("key"); found {
			t.Fatalf("%q gave %q", data, contents)
		}
	}

	must(t, s.Put("key", []byte("mended")))
	if contents, _ := s.Get("key"); string(contents) != "mended" {
		t.Errorf("got %q", contents)
	}
}

// A change that fails this needs a new version.
func TestFormat(t *testing.T) {
	s := open(t, DefaultLimit)
	must(t, s.Put("key", []byte("contents")))
	const name = "2c70e12b7a0646f92279f427c7b38e7334d8e5389cff167a1dc30e73f826b683"
	data, err := os.ReadFile(filepath.Join(filepath.Dir(s.folder), "v1", name))
	must(t, err)
	if got := fmt.Sprintf("%s %x %s", data[:8], data[8:16], data[40:]); got != "magneto1 08d0cfc4526ccf58 contents" {
		t.Errorf("got %s", got)
	}
}

func TestLeastRecentlyUsedGoFirst(t *testing.T) {
	const limit = 32 * blockSize
	s, long := open(t, limit), time.Now().Add(-48*time.Hour)
	draft, foreign := filepath.Join(s.folder, draftPrefix+"1"), filepath.Join(s.folder, "notes.txt")
	for _, path := range []string{draft, foreign} {
		must(t, os.WriteFile(path, nil, 0o600))
		must(t, os.Chtimes(path, long, long))
	}

	for i := range 100 {
		must(t, s.Put(fmt.Sprint(i), []byte{1}))
		path, _ := s.locate(fmt.Sprint(i))
		must(t, os.Chtimes(path, long, long.Add(time.Duration(i)*time.Minute)))
		s.Get("0")
		if files, _ := os.ReadDir(s.folder); len(files)-1 > limit/blockSize {
			t.Fatalf("%d files", len(files))
		}
	}
	for key, want := range map[string]bool{"0": true, "1": false, "60": false, "80": true, "99": true} {
		if _, found := s.Get(key); found != want {
			t.Errorf("%s: found is %v", key, found)
		}
	}
	if _, err := os.Stat(draft); err == nil {
		t.Error("the abandoned draft is still there")
	}
	_, err := os.Stat(foreign)
	must(t, err)
	if s.Put("large", bytes.Repeat([]byte{1}, limit)) == nil {
		t.Error("an entry as large as the store was kept")
	}
}

func TestWhatOthersCanWriteIsNotTrusted(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("access lists are inherited")
	}
	s := open(t, DefaultLimit)
	must(t, s.Put("key", nil))
	path, _ := s.locate("key")
	for _, made := range []string{path, s.folder, filepath.Dir(s.folder)} {
		if info, _ := os.Stat(made); info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", made, info.Mode())
		}
		must(t, os.Chmod(made, 0o777))
	}
	if _, found := s.Get("key"); found {
		t.Error("an entry that anyone can write was read")
	}
	if _, err := Open(filepath.Dir(s.folder), DefaultLimit); err == nil || !strings.Contains(err.Error(), "not private") {
		t.Errorf("got %v", err)
	}
}
