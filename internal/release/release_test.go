package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// releaseOfStandIn releases a tiny command from a new folder, and gives the checksums.
func releaseOfStandIn(t *testing.T) string {
	t.Chdir(t.TempDir())
	if err := os.MkdirAll(command, 0o755); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"go.mod": "module tiny\n", "LICENSE": "free", "README.md": "read me",
		command + "/main.go": "package main\nvar releasedAs string\nfunc main() { println(releasedAs) }",
	} {
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if err := release("v1.2.3", []string{"linux/" + runtime.GOARCH}, "dist"); err != nil {
		t.Fatal(err)
	}
	return string(must(os.ReadFile("dist/SHA256SUMS")))
}

func TestReleasesAreReproducible(t *testing.T) {
	first, second := releaseOfStandIn(t), releaseOfStandIn(t)
	name := strings.Fields(second)[1]
	archive := must(os.ReadFile("dist/" + name))
	if want := fmt.Sprintf("%x  %s\n", sha256.Sum256(archive), name); first != want || second != want {
		t.Errorf("got %q and %q, want %q", first, second, want)
	}

	binary := must(tar.NewReader(must(gzip.NewReader(bytes.NewReader(archive)))).Next())
	if binary.Name != strings.TrimSuffix(name, ".tar.gz")+"/magneto" || binary.FileInfo().Mode() != executable {
		t.Errorf("the first member is %+v", binary)
	}
}

func TestZipHoldsItsMembers(t *testing.T) {
	packed := must(packZip("top", []member{{"a.exe", []byte("code"), executable}}))
	archive := must(zip.NewReader(bytes.NewReader(packed), int64(len(packed))))
	if got := must(fs.ReadFile(archive, "top/a.exe")); string(got) != "code" {
		t.Errorf("got %q", got)
	}
}
