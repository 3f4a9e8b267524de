// Opgen writes the generated files of package ops, whose folder is its argument.
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/magneto/magneto/internal/opgen"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "opgen:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) != 1 {
		return errors.New("usage: opgen FOLDER")
	}
	files, err := opgen.Generate(args[0])
	if err != nil {
		return err
	}
	for path, text := range files {
		if err := os.WriteFile(path, text, 0o644); err != nil {
			return err
		}
	}
	return nil
}
