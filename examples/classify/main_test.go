package main

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/magneto/magneto/examples/internal/tiny"
)

func TestClassify(t *testing.T) {
	weights := tiny.Weights(t, source, "resnet", "ResNet18", 2)
	path := filepath.Join(t.TempDir(), "été.ppm")
	if err := os.WriteFile(path, []byte("P6 2 1 255\n\xff\x00\x00\x00\x00\xff"), 0o666); err != nil {
		t.Fatal(err)
	}

	var out bytes.Buffer
	err := run(t.Context(), &out, weights, map[int]string{0: "cat", 1: "dog"}, []string{path, "main.go"})
	if err == nil || !strings.HasPrefix(err.Error(), "main.go: ") {
		t.Errorf("a file that is no picture gives %v", err)
	}

	var first, second float64
	var class int
	var name string
	_, err = fmt.Sscanf(strings.TrimPrefix(out.String(), path+"\n"), "%f%% %d %s\n%f%%", &first, &class, &name, &second)
	if err != nil || first < second || math.Abs(first+second-100) > 0.02 {
		t.Errorf("got %q (%v)", &out, err)
	}
}
