package compile

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/magneto/magneto/internal/python/syntax"
)

var update = flag.Bool("update", false, "rewrite the golden listings")

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func samples(t *testing.T) []string {
	t.Helper()
	paths, err := filepath.Glob("testdata/*.py")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no samples: %v", err)
	}
	return paths
}

func TestListings(t *testing.T) {
	for _, path := range samples(t) {
		code, err := Text(path, readFile(t, path), Exec)
		if err != nil {
			t.Fatal(err)
		}
		if err := verify(code); err != nil {
			t.Error(err)
		}
		golden, listing := strings.TrimSuffix(path, ".py")+".golden", Disassemble(code)
		if *update {
			if err := os.WriteFile(golden, []byte(listing), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if listing != readFile(t, golden) {
			t.Errorf("%s differs; run with -update and read the diff", golden)
		}
	}
}

// TestErrors reads pairs of lines: a source, with escapes, and what CPython 3.13 says about it.
func TestErrors(t *testing.T) {
	lines := strings.Split(readFile(t, "testdata/errors.txt"), "\n")
	for i := 0; i+1 < len(lines); i += 2 {
		source, err := strconv.Unquote(`"` + lines[i] + `\n"`)
		if err != nil {
			t.Fatalf("%s: %v", lines[i], err)
		}
		want := ":" + strings.TrimSpace(lines[i+1])
		if _, err = Text("", source, Exec); err == nil || err.Error() != want {
			t.Errorf("%s\n got %v\nwant %s", lines[i], err, want)
		}
	}
}

// TestDamagedSource cuts each sample at every byte, and drops every byte in turn.
func TestDamagedSource(t *testing.T) {
	for _, path := range samples(t) {
		source := readFile(t, path)
		for i := range len(source) {
			for _, damaged := range []string{source[:i], source[:i] + source[i+1:]} {
				code, err := Source(path, []byte(damaged), Exec)
				if err == nil {
					err = verify(code)
				}
				if mistake := (*syntax.Error)(nil); err != nil && !errors.As(err, &mistake) {
					t.Fatalf("%v in:\n%s", err, damaged)
				}
			}
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "# a comment\nif x:\n    y = '''é\n''' + \\\n    z\n"
	variants := map[string]string{
		"byte order mark":  "\xef\xbb\xbf" + clean,
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"tabs":             strings.ReplaceAll(clean, "    ", "\t"),
		"form feed":        strings.Replace(clean, "if", "\fif", 1),
		"no final newline": strings.TrimSpace(clean),
		"Latin-1":          strings.NewReplacer("a comment", "-*- coding: latin-1 -*-", "é", "\xe9").Replace(clean),
		"Windows-1252":     strings.NewReplacer("a comment", "coding=cp1252", "é", "\xe9").Replace(clean),
		"wide letters":     strings.Replace(clean, "x", "ｘ", 1),
	}
	want, err := Text("", clean, Exec)
	if err != nil {
		t.Fatal(err)
	}
	for name, source := range variants {
		if got, err := Source("", []byte(source), Exec); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if Disassemble(got) != Disassemble(want) {
			t.Errorf("%s compiles to:\n%s", name, Disassemble(got))
		}
	}
}

func nestedFinally(depth int) string {
	var source strings.Builder
	for i := range depth {
		margin := strings.Repeat(" ", i)
		source.WriteString(margin + "try: x\n" + margin + "finally:\n")
	}
	return source.String() + strings.Repeat(" ", depth) + "x\n"
}

func TestRefusals(t *testing.T) {
	const many = 100_000
	for _, test := range []struct{ source, want string }{
		{strings.Repeat("(", many), "too many nested parentheses"},
		{strings.Repeat("f'{", many), "too many nested parentheses"},
		{strings.Repeat("-", many) + "x", "levels deep"},
		{strings.Repeat("x + ", many) + "x", "levels deep"},
		{strings.Repeat("x ** ", many) + "x", "levels deep"},
		{strings.Repeat("lambda: ", many) + "x", "levels deep"},
		{"x" + strings.Repeat(".y", many), "levels deep"},
		{"if x: y\n" + strings.Repeat("elif x: y\n", many), "levels deep"},
		{"with " + strings.Repeat("x, ", many) + "x: y", "too many statically nested blocks"},
		{nestedFinally(50), "instructions"},
		{nestedFinally(101), "too many levels of indentation"},
		{strings.Repeat("1", many), "4300 digits"},
		{strings.Repeat(" ", syntax.MaxSourceBytes+1), "larger than the limit"},
		{"x = 1\x00", "null bytes"},
		{"x = '\xe9'", "Non-UTF-8 code starting with '\\xe9'"},
		{"\xff\xfex\x00", "UTF-16"},
		{"# coding: klingon\n", "unknown encoding: klingon"},
	} {
		if _, err := Source("", []byte(test.source), Exec); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.20q: got %v, want %q", test.source, err, test.want)
		}
	}
}

func BenchmarkEmbeddedLibrary(b *testing.B) {
	paths, err := filepath.Glob("../stdlib/lib/*.py")
	if err != nil {
		b.Fatal(err)
	}
	sources, size := map[string][]byte{}, 0
	for _, path := range paths {
		sources[path] = []byte(readFile(b, path))
		size += len(sources[path])
	}
	b.SetBytes(int64(size))
	for b.Loop() {
		for path, source := range sources {
			if _, err := Source(path, source, Exec); err != nil {
				b.Fatal(err)
			}
		}
	}
}
