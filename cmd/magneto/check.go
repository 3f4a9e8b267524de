package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/check"
	"github.com/magneto/magneto/internal/python"
	"github.com/magneto/magneto/internal/torch"
)

type checkCommand struct {
	Venv  string   `placeholder:"DIR" help:"Look for packages in this virtual environment, not in the active one."`
	JSON  bool     `name:"json" help:"Print the findings as JSON."`
	Paths []string `arg:"" name:"path" help:"Python files, or folders of them."`
}

func (c checkCommand) Run() error {
	packages, err := sitePackages(c.Venv)
	if err != nil {
		return err
	}
	config := python.Config{
		Modules: torch.Modules(), Sources: []fs.FS{torch.Sources()}, Path: searchPath(), Packages: packages,
	}
	result, err := check.Run(context.Background(), config, c.Paths)
	if err != nil {
		return err
	}

	if c.JSON {
		encoder := json.NewEncoder(os.Stdout)
		encoder.SetIndent("", "  ")
		err = encoder.Encode(result)
	} else {
		_, err = fmt.Print(describeFindings(result, len(packages) > 0))
	}
	if err == nil && slices.ContainsFunc(result.Findings, func(f check.Finding) bool { return !f.Optional }) {
		return exitStatus(1)
	}
	return err
}

func describeFindings(result check.Result, hasEnvironment bool) string {
	var needed, optional []string
	advice := ""
	for _, f := range result.Findings {
		if f.Optional {
			optional = append(optional, fmt.Sprintf("%s:%d: optional: %s\n", f.File, f.Line, f.Message))
			continue
		}
		needed = append(needed, fmt.Sprintf("%s:%d: %s\n", f.File, f.Line, f.Message))
		if f.Kind == check.NotInstalled && !hasEnvironment {
			advice = "No virtual environment is active. Name the one with the project's packages with --venv.\n"
		}
	}

	summary := fmt.Sprintf("Files: %d. Missing: %d. Missing but optional: %d.\n", result.Files, len(needed), len(optional))
	return strings.Join(slices.Concat(needed, optional, []string{summary, advice}), "")
}
