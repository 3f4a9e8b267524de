package opgen

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	files, err := Generate("../ops")
	if err != nil || len(files) == 0 {
		t.Fatalf("%d files, %v", len(files), err)
	}
	for path, want := range files {
		if got, _ := os.ReadFile(path); !bytes.Equal(got, want) {
			t.Errorf("%s is stale: run go generate ./internal/ops", path)
		}
	}
}

func TestFaultsNameTheirLineAndCause(t *testing.T) {
	const good = "- func: f(Tensor self) -> Tensor\n  lowering: f\n"
	for entry, cause := range map[string]string{
		good:                                 "already defined",
		"- func: g(Tensor self) -> Tensor":   "exactly one of",
		"- func: g(Tensor self)\n  view: g":  "not of the form",
		"- func: g(Blob x) -> ()\n  view: g": `unknown type "Blob"`,
		"- func: g(Tensor[] self) -> Tensor[]\n  foreach: h":        "does not exist",
		"- func: g(Tensor[] self, int n) -> Tensor[]\n  foreach: f": "no parameter for n",
		"- func: g() -> ()\n  lowring: g":                           `unknown key "lowring"`,
		"- {func: g() -> (), view: g, variants: x}":                 `unknown variant "x"`,
	} {
		root := t.TempDir()
		if err := os.Mkdir(filepath.Join(root, "some"), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(root, "some", "ops.yaml"), []byte(good+entry), 0o644); err != nil {
			t.Fatal(err)
		}
		_, err := Generate(root)
		if err == nil || !strings.Contains(err.Error(), "ops.yaml:3: ") || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gave %v, want %q", entry, err, cause)
		}
	}
}
