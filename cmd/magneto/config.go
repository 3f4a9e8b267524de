package main

import (
	"fmt"
	"os"

	"github.com/magneto/magneto/internal/diag"
)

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
