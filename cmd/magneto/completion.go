package main

import (
	"embed"
	"io"
	"os"
	"strings"
	"text/template"

	"github.com/alecthomas/kong"
)

//go:embed completions
var completionTemplates embed.FS

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"One of ${enum}."`
}

func (c completionCommand) Run(parsed *kong.Context) error {
	return writeCompletion(os.Stdout, c.Shell, parsed.Model)
}

// writeCompletion makes a shell's script from the command line's own model, so that the two cannot disagree.
func writeCompletion(out io.Writer, shell string, model *kong.Application) error {
	script, err := template.New(shell).Funcs(template.FuncMap{
		// All three shells read this as one word, whatever the text holds.
		"quote": func(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" },
	}).ParseFS(completionTemplates, "completions/"+shell)
	if err != nil {
		return err
	}
	return script.Execute(out, model.Children)
}
