package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/journal"
	"github.com/magneto/magneto/internal/python"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/report"
)

// reportCommand runs a program, and then tells what the compiler did.
type reportCommand struct {
	runCommand

	JSON  bool   `name:"json" help:"Print the report as JSON, and the program's own output to standard error."`
	HTML  string `name:"html" placeholder:"FILE" help:"Also write a page with annotated source, graph pictures and a timeline."`
	CSV   string `name:"csv" placeholder:"FILE" help:"Also write the kernels as a table."`
	Trace string `placeholder:"FILE" help:"Also write the timeline as a Chrome trace, which Perfetto opens."`
	Rows  *uint  `placeholder:"N" help:"List at most this many graphs and kernels, or all for 0."`
}

type explainCommand struct{ reportCommand }

func (c *explainCommand) Run() error { return c.report(10) }

type profileCommand struct{ reportCommand }

func (c *profileCommand) Run() error { return c.report(40) }

func (c *reportCommand) report(rows uint) error {
	directory, err := os.Getwd()
	if err != nil {
		return err
	}
	c.watch = &watch{
		title: cmp.Or(c.File, c.Module, "magneto"), asJSON: c.JSON,
		text: report.TextOptions{Directory: directory, Rows: int(*cmp.Or(c.Rows, &rows))},
	}

	for _, file := range []reportFile{
		{"--html", c.HTML, (*report.Run).WriteHTML},
		{"--csv", c.CSV, (*report.Run).WriteCSV},
		{"--trace", c.Trace, (*report.Run).WriteTrace},
	} {
		if file.path == "" {
			continue
		}
		if err := file.check(); err != nil {
			return err
		}
		c.watch.files = append(c.watch.files, file)
	}
	return c.runCommand.Run()
}

// reportFile is one form of the report, and where a flag sends it.
type reportFile struct {
	flag, path string
	write      func(*report.Run, io.Writer) error
}

// check finds before the run what would lose its report, or a program.
func (f reportFile) check() error {
	switch folder := filepath.Dir(f.path); {
	case slices.Contains([]string{".py", ".pyw"}, strings.ToLower(filepath.Ext(f.path))):
		return fmt.Errorf("%s takes the file to write, and '%s' is Python source: name that file first", f.flag, f.path)
	case isDirectory(f.path):
		return fmt.Errorf("%s: '%s' is a folder", f.flag, f.path)
	case !isDirectory(folder):
		return fmt.Errorf("%s: there is no folder '%s'", f.flag, folder)
	}
	return nil
}

func (f reportFile) save(run *report.Run) error {
	var contents bytes.Buffer
	if err := f.write(run, &contents); err != nil {
		return err
	}
	return os.WriteFile(f.path, contents.Bytes(), 0o666)
}

// watch follows a run for a report. A nil one does nothing.
type watch struct {
	title   string
	asJSON  bool
	text    report.TextOptions
	files   []reportFile
	journal *journal.Journal
}

// programOutput keeps standard output free for JSON.
func (w *watch) programOutput() *os.File {
	if w != nil && w.asJSON {
		return os.Stderr
	}
	return os.Stdout
}

func (w *watch) begin(ctx context.Context, interpreter *python.Interpreter) error {
	if w == nil {
		return nil
	}
	return interpreter.Do(ctx, func(t *object.Thread) error {
		w.journal = journal.Begin(t, journal.Options{Kernels: true, Timeline: len(w.files) > 0})
		return nil
	})
}

// finish also reports on a program that failed or was interrupted.
func (w *watch) finish(interpreter *python.Interpreter) error {
	if w == nil || w.journal == nil {
		return nil
	}
	var run *report.Run
	if err := interpreter.Do(context.Background(), func(t *object.Thread) error {
		w.journal.End(t)
		run = w.journal.Run(t)
		return nil
	}); err != nil {
		return err
	}
	run.Title, run.Directory = w.title, w.text.Directory

	failures := []error{w.print(run.Report)}
	for _, file := range w.files {
		failures = append(failures, file.save(run))
	}
	return errors.Join(failures...)
}

func (w *watch) print(r report.Report) error {
	if w.asJSON {
		return r.WriteJSON(os.Stdout)
	}
	_, err := fmt.Print("\n", report.Text(r, w.text))
	return err
}
