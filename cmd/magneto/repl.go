package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/peterh/liner"

	"github.com/magneto/magneto/internal/python"
)

// A prompt reads statements from the terminal, with line editing and history, and runs them.
type prompt struct {
	editor     *liner.State
	plain, raw liner.ModeApplier // the terminal's modes while Python runs, and while a line is edited
	out        *output
	interrupts *interrupts
}

// interact runs a prompt until the input ends. It returns the SystemExit that a statement raised, if any.
func interact(in *python.Interpreter, out *output, interrupts *interrupts) error {
	p := prompt{out: out, interrupts: interrupts}
	plain, err := liner.TerminalMode()
	p.editor = liner.NewLiner()
	defer p.editor.Close()
	if raw, rawErr := liner.TerminalMode(); err == nil && rawErr == nil {
		p.plain, p.raw = plain, raw
		fmt.Println("Magneto, with Python 3.13 and torch. Ctrl-D leaves.")
		p.useHistory(os.O_RDONLY, func(file *os.File) (int, error) { return p.editor.ReadHistory(file) })
		defer p.useHistory(os.O_WRONLY|os.O_CREATE|os.O_TRUNC, func(file *os.File) (int, error) {
			return p.editor.WriteHistory(file)
		})
	}
	p.editor.SetCtrlCAborts(true)
	p.editor.SetWordCompleter(func(line string, at int) (string, []string, string) {
		typed := []rune(line)
		return string(typed[:at]), []string{"    "}, string(typed[at:]) // Tab indents
	})
	return p.loop(in)
}

func (p *prompt) loop(in *python.Interpreter) error {
	for {
		source, err := p.read()
		switch {
		case errors.Is(err, liner.ErrPromptAborted):
			fmt.Fprintln(os.Stderr, "KeyboardInterrupt")
			continue
		case errors.Is(err, io.EOF):
			fmt.Println()
			return nil
		case err != nil:
			return err
		}
		if failure := p.run(p.interrupts.Context(), in, source); python.IsExit(failure) {
			return failure
		} else if failure != nil {
			fmt.Fprint(os.Stderr, in.Traceback(failure))
		}
	}
}

// read returns one whole statement.
func (p *prompt) read() (string, error) {
	var lines []string
	for mark := ">>> "; len(lines) == 0 || python.NeedsMore(lines); mark = "... " {
		line, err := p.editor.Prompt(mark)
		if errors.Is(err, io.EOF) && len(lines) > 0 {
			break
		} else if err != nil {
			return "", err
		}
		if lines = append(lines, line); strings.TrimSpace(line) != "" {
			p.editor.AppendHistory(line)
		}
	}
	return strings.Join(lines, "\n") + "\n", nil
}

func (p *prompt) run(ctx context.Context, in *python.Interpreter, source string) error {
	if p.raw != nil { // input() needs the terminal's own echo and lines
		_ = p.plain.ApplyMode()
		defer func() { _ = p.raw.ApplyMode() }()
	}
	return errors.Join(in.RunEntry(ctx, source), p.out.Flush())
}

// useHistory reads or writes the history file. A prompt works without one, so failures pass in silence.
func (*prompt) useHistory(flags int, transfer func(*os.File) (int, error)) {
	path := os.Getenv("MAGNETO_HISTORY")
	if home, err := os.UserHomeDir(); path == "" && err == nil {
		path = filepath.Join(home, ".magneto_history")
	}
	if file, err := os.OpenFile(path, flags, 0o600); err == nil {
		_, _ = transfer(file)
		_ = file.Close()
	}
}
