package main

import (
	"fmt"
	"os"

	"github.com/magneto/magneto/internal/diag"
)

// reportCommand runs a program, and then tells what the compiler did.
type reportCommand struct {
	runCommand

	JSON bool `name:"json" help:"Print the report as JSON, and the program's own output to standard error."`
}

type explainCommand struct{ reportCommand }

func (c *explainCommand) Run() error { return c.report("False") }

type profileCommand struct{ reportCommand }

func (c *profileCommand) Run() error { return c.report("True") }

func (c *reportCommand) report(timed string) error {
	asJSON := map[bool]string{false: "False", true: "True"}[c.JSON]
	c.prelude = append(c.prelude, callInto("_report", fmt.Sprintf("begin(%s, %s)", timed, asJSON)))
	return c.runCommand.Run()
}

// callInto gives Python that calls into a module of torch._dynamo, and leaves no name behind.
func callInto(module, call string) string {
	return fmt.Sprintf("__import__('torch._dynamo.%s', fromlist=['_']).%s", module, call)
}

type configCommand struct {
	Names []string `arg:"" optional:"" help:"The settings to show. Without any, all are shown."`
}

func (c configCommand) Run() error {
	settings, err := diag.SettingsNamed(c.Names)
	for _, setting := range settings {
		value, err := setting.Initial(os.Getenv)
		if err != nil {
			return err
		}
		name := setting.Name + " = " + diag.Spell(value)
		if setting.Role == diag.Alias {
			name = setting.Name
		}
		if _, err := fmt.Printf("%s (%s)\n    %s\n", name, setting.Role, setting.Summary()); err != nil {
			return err
		}
	}
	return err
}
