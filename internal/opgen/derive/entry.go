// Package derive works out, from schemas and a table of formulas, how each operator is differentiated.
// It reads any table in the layout of PyTorch's derivatives.yaml, whatever the language of its formulas.
package derive

import (
	"errors"
	"fmt"

	"go.yaml.in/yaml/v3"

	"github.com/magneto/magneto/internal/ops/schema"
)

// Entry is an item of derivatives.yaml, as written.
type Entry struct {
	// Place is the file and line, for messages.
	Place string
	// Name is an operator's name with its overload, or its whole schema.
	Name     string
	Formulas []Definition
	// OutputDifferentiability is nil if not given. A condition counts as true.
	OutputDifferentiability []bool
}

// Definition gives the gradients of some parameters, or the tangents of some results.
type Definition struct {
	Names []string
	Text  string
}

// ReadEntry reads an item. Where it has formulas for several dispatch keys, the default ones count.
func ReadEntry(place string, item *yaml.Node) (*Entry, error) {
	if item.Kind != yaml.MappingNode {
		return nil, errors.New("an entry is a mapping from names to formulas")
	}
	entry := &Entry{Place: place}
	return entry, entry.read(item)
}

func (e *Entry) read(mapping *yaml.Node) error {
	for i := 0; i < len(mapping.Content); i += 2 {
		key, value := mapping.Content[i].Value, mapping.Content[i+1]
		switch {
		case key == "name":
			e.Name = value.Value
		case key == "output_differentiability":
			for _, flag := range value.Content {
				e.OutputDifferentiability = append(e.OutputDifferentiability, flag.Value != "false" && flag.Value != "False")
			}
		case key == "dispatch":
			if err := e.readDefault(value); err != nil {
				return err
			}
		case value.Kind != yaml.ScalarNode:
			return fmt.Errorf("the formula for %s is not text: put it in quotes", key)
		default:
			e.Formulas = append(e.Formulas, Definition{Names: schema.SplitList(key), Text: value.Value})
		}
	}
	return nil
}

func (e *Entry) readDefault(keys *yaml.Node) error {
	for i := 0; i < len(keys.Content); i += 2 {
		if keys.Content[i].Value == "Default" {
			return e.read(keys.Content[i+1])
		}
	}
	return nil
}

// Use says how much of a tensor a formula reads.
type Use uint8

// The uses. Metadata is sizes, strides and dtype.
const (
	Unused Use = iota
	Metadata
	Data
)

// Language finds the variables in a formula.
type Language interface {
	// Uses tells which of the variables a formula reads. They are named as in schemas: grad_input_mask, self_t.
	// It fails if the formula is faulty.
	Uses(formula string, variables []string) (map[string]Use, error)
}
