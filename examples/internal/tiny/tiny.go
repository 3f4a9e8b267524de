// Package tiny makes small models with random weights, so that the examples' tests need no network.
package tiny

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/magneto/magneto"
)

const builder = `
import torch

def build(module, name, argument):
    model = getattr(__import__(module), name)(argument)
    for name, weight in model.named_parameters():
        torch.nn.init.normal_(weight, std=weight[0].numel() ** -0.5, generator=torch.Generator().manual_seed(len(name)))
    return model
`

// Must gives a value that comes without an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Runtime gives one that is closed when the test ends.
func Runtime(t *testing.T, source fs.FS) *magneto.Runtime {
	rt := Must(magneto.New(magneto.WithFS(source), magneto.WithFS(fstest.MapFS{"tiny.py": {Data: []byte(builder)}})))
	t.Cleanup(func() { _ = rt.Close() })
	return rt
}

// Weights saves a class's model in a new folder, as model.safetensors.
func Weights(t *testing.T, source fs.FS, module, class string, argument any) (folder string) {
	folder = filepath.Join(t.TempDir(), "petit modèle")
	tiny := Must(Runtime(t, source).Import(t.Context(), "tiny"))
	model := Must(tiny.Attr("build").Call(t.Context(), module, class, argument))
	if err := os.Mkdir(folder, 0o777); err != nil {
		t.Fatal(err)
	} else if err := model.SaveWeights(filepath.Join(folder, "model.safetensors")); err != nil {
		t.Fatal(err)
	}
	return folder
}

// Folder is Weights with a config.json, saved as Windows would, and the tokenizer "bpe" or "wordpiece".
func Folder(t *testing.T, source fs.FS, module, class, config, tokenizer string) string {
	saved := []byte("\ufeff" + config + "\r\n")
	folder := Weights(t, source, module, class, saved)
	files := map[string][]byte{
		"config.json": saved, "tokenizer.json": Must(os.ReadFile("../../tokenizer/testdata/" + tokenizer + ".json")),
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}
