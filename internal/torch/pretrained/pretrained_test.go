package pretrained_test

import (
	"os"
	"strings"
	"testing"

	"github.com/magneto/magneto"
	"github.com/magneto/magneto/internal/download/hubtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// call runs a function of a program in testdata, in a runtime of its own.
func call(t *testing.T, function string, options ...magneto.Option) {
	t.Helper()
	rt := must(magneto.New(append(options, magneto.WithPath("testdata"))...))
	defer rt.Close()

	name, function, _ := strings.Cut(function, ".")
	module, _ := rt.Import(t.Context(), name) // the error rides on
	if _, err := module.Attr(function).Call(t.Context()); err != nil {
		if exception, ok := err.(*magneto.Exception); ok { //nolint:errorlint // it is not wrapped
			t.Fatal(exception.Traceback)
		}
		t.Fatal(err)
	}
}

func TestTokenizers(t *testing.T) {
	call(t, "tokens.main", magneto.WithReadable("../../../tokenizer/testdata"))
}

func TestHub(t *testing.T) {
	hub := hubtest.New(map[string]string{
		"config.json": "{}", "onnx/model.bin": "weights",
		"tokenizer.json": string(must(os.ReadFile("../../../tokenizer/testdata/bpe.json"))),
	})
	defer hub.Close()
	home := t.TempDir()
	variables := magneto.WithEnv("HF_ENDPOINT="+hub.URL, "HF_HOME="+home)

	call(t, "downloads.refused", variables, magneto.WithWritable(home))
	if requests := hub.Requests(); len(requests) > 0 {
		t.Errorf("a runtime without the network made %d requests", len(requests))
	}
	call(t, "downloads.refused", variables, magneto.WithReadable(home), magneto.WithNetwork())
	if entries := must(os.ReadDir(home)); len(entries) > 0 {
		t.Errorf("a runtime that may only read made %v", entries)
	}

	call(t, "downloads.online", variables, magneto.WithWritable(home), magneto.WithNetwork())
	call(t, "downloads.cached", variables, magneto.WithReadable(home))
}
