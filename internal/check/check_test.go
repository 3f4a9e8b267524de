package check_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/magneto/magneto/internal/check"
	"github.com/magneto/magneto/internal/python"
	"github.com/magneto/magneto/internal/torch"
)

func config() python.Config {
	return python.Config{Modules: torch.Modules(), Sources: []fs.FS{torch.Sources()}}
}

// TestFindings holds a project to its own comments. "#! KIND NAME" is a finding, and "#? KIND NAME" an optional one.
func TestFindings(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/project.txtar")
	root := t.TempDir()
	if err != nil || txtar.Write(archive, root) != nil {
		t.Fatal("cannot write the project", err)
	}

	var want, got []string
	for _, file := range archive.Files {
		for i, line := range strings.Split(string(file.Data), "\n") {
			if _, note, found := strings.Cut(line, "  #"); found {
				want = append(want, fmt.Sprintf("%s:%d %s", file.Name, i+1, note))
			}
		}
	}

	settings := config()
	settings.Path, settings.Packages = []string{filepath.Join(root, "extra")}, []string{filepath.Join(root, "site-packages")}
	result, err := check.Run(t.Context(), settings, []string{filepath.Join(root, "project")})
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range result.Findings {
		name, _ := filepath.Rel(root, f.File)
		mark := map[bool]string{false: "!", true: "?"}[f.Optional]
		got = append(got, strings.TrimSpace(fmt.Sprintf("%s:%d %s %s %s", filepath.ToSlash(name), f.Line, mark, f.Kind, f.Name)))
	}

	for _, finding := range slices.Concat(want, got) {
		if slices.Contains(want, finding) != slices.Contains(got, finding) {
			t.Errorf("%s: wanted %v", finding, slices.Contains(want, finding))
		}
	}
	if _, err := os.Stat("ran"); err == nil {
		t.Error("the project's code ran")
	}
}
