// Package check finds the imports and names that a project uses and Magneto lacks, without running the project.
//
// It follows what each variable is bound to through the syntax tree, and asks Magneto's own modules for the names.
// Those are the only code that runs, so there is no list of names to keep current.
package check

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"

	"github.com/magneto/magneto/internal/python"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/syntax"
)

// Kind says what is wrong.
type Kind string

// The kinds of finding.
const (
	NotInstalled Kind = "not_installed" // no file provides the module
	Extension    Kind = "extension"     // the module needs CPython
	Absent       Kind = "absent"        // a built-in package has no such name or module
	Unusable     Kind = "unusable"      // the name exists, and raises when it is used
	Dependency   Kind = "dependency"    // an installed module has one of the others, in code that its import runs
	Method       Kind = "method"        // tensors lack a method of this name, and this may be a tensor
	Unreadable   Kind = "unreadable"    // the file is not Python that Magneto can read
)

// Finding is one thing that a line needs.
type Finding struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Kind    Kind   `json:"kind"`
	Name    string `json:"name"`
	Message string `json:"message"`
	// Optional says that the program can do without it: it handles the failure, or first asks whether the thing exists.
	Optional bool `json:"optional"`
}

// Result has the findings in the order of their files and lines.
type Result struct {
	Files    int       `json:"files"`
	Findings []Finding `json:"findings"`
}

// checker holds what all files share.
type checker struct {
	interpreter    *python.Interpreter
	t              *object.Thread
	path, packages []string

	project map[string]bool
	// obstacles has the first thing that stops each installed file from being imported, or nil.
	obstacles map[string]*Finding
	// supplied holds the dotted names that the project assigns to, and the methods that it defines.
	supplied map[string]bool
}

// Run checks Python files, and those in folders, against the modules and the search path of a configuration.
func Run(ctx context.Context, config python.Config, paths []string) (Result, error) {
	files, err := listFiles(paths)
	if err != nil {
		return Result{}, err
	}
	c := checker{
		path: config.Path, packages: config.Packages,
		project: map[string]bool{}, obstacles: map[string]*Finding{}, supplied: map[string]bool{},
	}
	for _, file := range files {
		c.project[file.absolute] = true
	}
	// With no path, a built-in module cannot import a user's.
	config.Path, config.Packages = nil, nil
	c.interpreter = python.New(config)

	result := Result{Files: len(files), Findings: []Finding{}}
	err = c.interpreter.Do(ctx, func(t *object.Thread) error {
		c.t = t
		for _, file := range files {
			result.Findings = append(result.Findings, c.check(file)...)
		}
		return ctx.Err()
	})
	result.Findings = slices.DeleteFunc(result.Findings, func(f Finding) bool { return c.supplied[f.Name] })
	return result, err
}

func (c *checker) check(file *sourceFile) []Finding {
	body, err := parse(file.absolute)
	if err != nil {
		finding := Finding{File: file.shown, Line: 1, Kind: Unreadable, Message: err.Error()}
		if mistake, ok := errors.AsType[*syntax.Error](err); ok {
			finding.Line, finding.Message = max(mistake.Line, 1), string(mistake.Kind)+": "+mistake.Msg
		}
		return []Finding{finding}
	}

	w := walker{checker: c, file: file, situation: situation{scope: newScope(nil)}}
	w.block(body)
	for len(w.later) > 0 {
		next := w.later[0]
		w.later = w.later[1:]
		next()
	}

	slices.SortStableFunc(w.findings, func(a, b Finding) int { return cmp.Compare(a.Line, b.Line) })
	seen := map[Finding]bool{}
	return slices.DeleteFunc(w.findings, func(f Finding) bool {
		repeated := seen[f]
		seen[f] = true
		return repeated
	})
}

func parse(path string) ([]syntax.Stmt, error) {
	source, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, err := syntax.Decode(path, source)
	if err != nil {
		return nil, err
	}
	return syntax.Parse(syntax.NewFile(path, text))
}
