package python_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/magneto/magneto/internal/python"
	"github.com/magneto/magneto/internal/python/host"
	"github.com/magneto/magneto/internal/python/object"
)

var importFixtures = fstest.MapFS{
	"own/textwrap.py":         {Data: []byte("whose = 'own'")},
	"own/heapq.py":            {Data: []byte("whose = 'own'")},
	"own/os.py":               {Data: []byte("whose = 'own'")},
	"own/engine.py":           {Data: []byte("whose = 'own'")},
	"site/string.py":          {Data: []byte("whose = 'site'")},
	"site/fast/__init__.py":   {},
	"site/fast/_core.abi3.so": {},
	"site/fast-1.2.dist-info/entry_points.txt": {Data: []byte("[other]\na = b\n[plugins]\njoin = os.path:join\n")},
	"site/fast/data.txt":                       {Data: []byte("data")},
	"site/fast-1.2.dist-info/METADATA":         {Data: []byte("Name: fast\nVersion: 1.2\n\nVersion: 0")},
}

func TestImports(t *testing.T) {
	root := t.TempDir()
	if err := os.CopyFS(root, importFixtures); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		name, source, want string
		confined           bool
	}{
		{name: "a file hides a standard module", source: "import textwrap; print(textwrap.whose)", want: "own"},
		{
			name:   "but not from embedded code",
			source: "import queue, heapq; q = queue.PriorityQueue(); q.put(1); print(q.get(), heapq.whose)", want: "1 own",
		},
		{name: "nor a built-in one", source: "import os; print(hasattr(os, 'whose'))", want: "False"},
		{name: "nor the embedder's", source: "import engine; print(engine.whose)", want: "embedded"},
		{name: "packages come last", source: "import string; print(string.digits[:3])", want: "012"},
		{name: "C extension", source: "from fast import _core", want: "ImportError: 'fast._core' is a C extension"},
		{
			name:   "metadata and data",
			source: "import importlib.metadata as m, pkgutil; print(m.version('Fast'), pkgutil.get_data('fast', 'data.txt'))",
			want:   "1.2 b'data'",
		},
		{
			name:   "unavailable until used",
			source: "from xml.etree.ElementTree import Element\nclass E(Element): pass\nprint('defined')\nE()",
			want:   "UnavailableError: xml.etree.ElementTree.Element is not available",
		},
		{
			name:   "entry points",
			source: "import importlib.metadata as m; print([e.load()('a', 'b') for e in m.entry_points(group='plugins')])",
			want:   "['a/b']",
		},
		{name: "exit handlers", source: "import atexit; [atexit.register(print, n) for n in (1, 2)]", want: "2\n1"},
		{name: "confined imports", source: "import json, fast", want: "No module named 'fast'", confined: true},
		{name: "confined children", source: "import os; os.system('true')", want: "PermissionError", confined: true},
	} {
		t.Run(test.name, func(t *testing.T) {
			var output bytes.Buffer
			in := python.New(python.Config{
				Sources: []fs.FS{fstest.MapFS{"engine.py": {Data: []byte("whose = 'embedded'")}}},
				Path:    []string{filepath.Join(root, "own")}, Packages: []string{filepath.Join(root, "site")},
				Stdout: &output, Stderr: &output,
			})
			if test.confined {
				_ = in.Do(t.Context(), func(thread *object.Thread) error { host.Policy{}.Apply(thread); return nil })
			}
			in.Exit(t.Context(), in.RunCode(t.Context(), test.source))
			if lines := "\n" + output.String(); !strings.Contains(lines, "\n"+test.want) && !strings.Contains(lines, ": "+test.want) {
				t.Errorf("want %q in\n%s", test.want, &output)
			}
		})
	}
}

func TestNeedsMore(t *testing.T) {
	for typed, want := range map[string]bool{
		"x = 1": false, "f(1,": true, "f(1,\n": true, "s = '''a": true, "x = 1 + \\": true, "@cache": true,
		"if x:": true, "if x:\n  y": true, "if x:\n  y\n": false, "try:\n  y": true, "if x:\n": false, "x y": false,
	} {
		if got := python.NeedsMore(strings.Split(typed, "\n")); got != want {
			t.Errorf("NeedsMore(%q) = %v", typed, got)
		}
	}
}
