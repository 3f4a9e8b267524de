package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const command = "./cmd/magneto"

type target struct{ system, architecture string }

// contents builds what goes in a target's archive.
func (t target) contents(version string) ([]member, error) {
	binary, err := t.build(version)
	if err != nil {
		return nil, err
	}
	notices, err := t.notices()
	if err != nil {
		return nil, err
	}

	members := []member{binary, {"NOTICES", notices, readable}}
	for _, name := range []string{"LICENSE", "README.md"} {
		text, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		members = append(members, member{name, text, readable})
	}
	return members, nil
}

func (t target) build(version string) (member, error) {
	scratch, err := os.MkdirTemp("", "release")
	if err != nil {
		return member{}, err
	}
	defer os.RemoveAll(scratch)

	name := "magneto"
	if t.system == "windows" {
		name += ".exe"
	}
	path := filepath.Join(scratch, name)
	if _, err := t.goTool("build", "-ldflags=-s -w -X main.releasedAs="+version, "-o", path, command); err != nil {
		return member{}, err
	}

	binary, err := os.ReadFile(path)
	return member{name, binary, executable}, err
}

// notices gathers the licences of Go and of each module that is linked in, which ask to go along with a binary.
func (t target) notices() ([]byte, error) {
	const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}"
	listed, err := t.goTool("list", "-deps", "-f", format, command)
	if err != nil {
		return nil, err
	}
	goRoot, err := t.goTool("env", "GOROOT")
	if err != nil {
		return nil, err
	}

	var notices bytes.Buffer
	for _, line := range slices.Compact(slices.Sorted(strings.Lines("Go " + goRoot + listed))) {
		module, folder, _ := strings.Cut(strings.TrimSpace(line), " ")
		entries, _ := os.ReadDir(folder) // some distributions of Go keep its licence elsewhere
		for _, entry := range entries {
			if entry.IsDir() || !isNotice(entry.Name()) {
				continue
			}
			text, err := os.ReadFile(filepath.Join(folder, entry.Name()))
			if err != nil {
				return nil, err
			}
			fmt.Fprintf(&notices, "==== %s, %s\n\n%s\n", module, entry.Name(), text)
		}
	}
	return notices.Bytes(), nil
}

func isNotice(name string) bool {
	return slices.ContainsFunc([]string{"LICEN", "COPYING", "NOTICE"}, func(start string) bool {
		return strings.HasPrefix(strings.ToUpper(name), start)
	})
}

// goTool runs the go command, with all that could change its output set here.
func (t target) goTool(args ...string) (string, error) {
	tool := exec.Command("go", args...)
	tool.Env = append(os.Environ(), "GOOS="+t.system, "GOARCH="+t.architecture, "CGO_ENABLED=0", "GOWORK=off",
		"GOFLAGS=-trimpath -buildvcs=false", "GOAMD64=v1", "GOARM64=v8.0", "GOEXPERIMENT=")
	tool.Stderr = os.Stderr
	output, err := tool.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return string(output), nil
}
