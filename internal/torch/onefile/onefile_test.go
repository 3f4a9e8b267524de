package onefile

import (
	"bytes"
	"errors"
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/magneto/magneto/internal/checkpoint"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/python/syntax"
)

var update = flag.Bool("update", false, "rewrite the golden files")

type records map[string][]byte

func (r records) Names() []string { return slices.Sorted(maps.Keys(r)) }

func (r records) Bytes(name string) ([]byte, error) {
	if r[name] == nil {
		return nil, diag.Errorf(diag.Runtime, "no record %s", name)
	}
	return r[name], nil
}

func open(t testing.TB, name string) records {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("..", "testdata", "models", "files", name))
	if err != nil {
		t.Fatal(err)
	}
	model, err := checkpoint.OpenModel(checkpoint.Source{ReaderAt: bytes.NewReader(data), Size: int64(len(data))},
		new(dense.Allocator), checkpoint.ExportedFormat, checkpoint.TorchScriptFormat)
	if err != nil {
		t.Fatal(err)
	}
	all := records{}
	for _, record := range model.Names() {
		if data, err = model.Bytes(record); err != nil {
			t.Fatal(err)
		}
		all[record] = slices.Clone(data)
	}
	return all
}

func TestGolden(t *testing.T) {
	translators := map[string]func(Archive) (string, error){
		"stateful_core.pt2": Exported,
		"traced.pt":         func(a Archive) (string, error) { return Script(a, map[int]int64{0: 2}) },
	}
	for name, translate := range translators {
		got, err := translate(open(t, name))
		if err != nil {
			t.Fatal(err)
		}
		golden := filepath.Join("testdata", name+".golden")
		if *update {
			if err := os.WriteFile(golden, []byte(got), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if want, _ := os.ReadFile(golden); got != strings.ReplaceAll(string(want), "\r\n", "\n") {
			t.Errorf("%s differs from %s (go test -update rewrites it):\n%s", name, golden, got)
		}
	}
}

// refused fails the test for an error that is a fault of the translator's own.
func refused(t *testing.T, err error) bool {
	t.Helper()
	if failure, ok := errors.AsType[*diag.Error](err); err != nil && (!ok || failure.Kind == diag.Internal) {
		t.Fatal(err)
	}
	return err != nil
}

func FuzzExported(f *testing.F) {
	archive := open(f, "stateful_core.pt2")
	f.Add(archive[modelRecord])
	f.Add(open(f, "stateful.pt2")[modelRecord])
	f.Add(bytes.ReplaceAll(archive[modelRecord], []byte(`"add`), []byte(`"'\nimport os #`)))

	f.Fuzz(func(t *testing.T, program []byte) {
		archive[modelRecord] = program
		text, err := Exported(archive)
		if refused(t, err) {
			return
		}
		statements, err := syntax.Parse(syntax.NewFile("", text))
		if err != nil {
			t.Fatalf("%v in:\n%s", err, text)
		}
		for _, statement := range statements {
			switch statement.(type) {
			case *syntax.Assign, *syntax.FunctionDef:
			default:
				t.Fatalf("a %T in:\n%s", statement, text)
			}
		}
	})
}

func FuzzScript(f *testing.F) {
	const record = "code/__torch__/sources.py"
	f.Add(open(f, "traced.pt")[record])
	f.Add(open(f, "scripted.pt")[record])

	f.Fuzz(func(t *testing.T, code []byte) {
		_, err := Script(records{record: code, "version": []byte("3")}, map[int]int64{0: 2})
		refused(t, err)
	})
}
