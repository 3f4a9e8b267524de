// Package opgen generates Go code from the operator tables.
package opgen

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/magneto/magneto/internal/opgen/derive"
	"github.com/magneto/magneto/internal/ops/schema"
)

// row is an entry of ops.yaml, as written. Package ops documents the keys.
type row struct {
	Func          string
	View          string
	Lowering      string
	Decomposition string
	Foreach       string
	Variants      string
	Aliases       string
	Inplace       bool
	Numbers       bool
	Factory       bool
	Go            string
	Public        string
	Doc           string
	Options       map[string]string
}

var rowKeys = strings.Fields(`func view lowering decomposition foreach variants aliases inplace numbers factory go
	public doc options`)

var variantNames = map[string]string{
	"function": "Function", "method": "Method", "nn": "NN", "linalg": "Linalg", "special": "Special", "fft": "FFT",
	"none": "0",
}

// operator is a row that has been checked, or a form derived from one.
type operator struct {
	*schema.Schema
	row
	goName string
	// kind is the name of an ops.Kind, and function the Go expression that implements it.
	kind, function string
	functional     *operator
	analysis       *derive.Function
	// place is the entry's file and line.
	place string
	// item and places make the ops.Itemwise of a foreach entry.
	item   *operator
	places []int
}

// family is one folder's operators.
type family struct {
	name      string
	operators []*operator
	entries   []*derive.Entry
}

// readFamilies reads the table in each folder under root.
func readFamilies(root string) ([]*family, error) {
	paths, err := filepath.Glob(filepath.Join(root, "*", "ops.yaml"))
	if err != nil {
		return nil, err
	}
	var families []*family
	taken := map[string]bool{}
	for _, path := range paths {
		f := &family{name: filepath.Base(filepath.Dir(path))}
		if err := eachEntry(path, func(entry *yaml.Node) error { return f.add(path, entry, taken) }); err != nil {
			return nil, err
		}
		families = append(families, f)
	}
	return families, nil
}

// eachEntry visits the items of a YAML list, and puts an item's line in front of its error.
func eachEntry(path string, visit func(entry *yaml.Node) error) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var entries []yaml.Node
	if err := yaml.Unmarshal(text, &entries); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	for i := range entries {
		if err := visit(&entries[i]); err != nil {
			return fmt.Errorf("%s:%d: %w", path, entries[i].Line, err)
		}
	}
	return nil
}

func (f *family) add(path string, entry *yaml.Node, taken map[string]bool) error {
	op, err := readOperator(entry)
	if err != nil {
		return err
	}
	op.place = fmt.Sprintf("%s:%d", path, entry.Line)
	if op.goName = op.Go; op.Go == "" {
		op.goName = exportedName(op.Name)
		if taken[op.goName] {
			op.goName += exportedName(op.Overload)
		}
	}

	forms := []*operator{op}
	if op.Inplace {
		forms = append(forms, op.inPlaceForm())
	}
	for _, form := range forms {
		if taken[form.goName] || taken[form.FullName()+"()"] {
			return fmt.Errorf("%s, or its Go name %s, is already defined", form.FullName(), form.goName)
		}
		taken[form.goName], taken[form.FullName()+"()"] = true, true
	}
	f.operators = append(f.operators, forms...)
	return nil
}

func readOperator(entry *yaml.Node) (*operator, error) {
	for i := 0; i < len(entry.Content); i += 2 {
		if key := entry.Content[i].Value; !slices.Contains(rowKeys, key) {
			return nil, fmt.Errorf("unknown key %q", key)
		}
	}
	op := &operator{row: row{Variants: "function, method"}}
	err := entry.Decode(&op.row)
	if err != nil {
		return nil, err
	}
	if op.Schema, err = schema.Parse(op.Func); err != nil {
		return nil, err
	}

	op.function = op.View + op.Lowering + op.Decomposition + op.Foreach
	kinds := map[string]string{op.View: "View", op.Lowering: "Lowering", op.Decomposition: "Decomposition"}
	if op.Foreach != "" {
		kinds[op.Foreach], op.Variants = "Decomposition", "function"
	}
	if op.kind = kinds[op.function]; op.function == "" || op.kind == "" {
		return nil, errors.New("an entry has exactly one of view, lowering, decomposition and foreach")
	}
	return op, op.check()
}

func (op *operator) check() error {
	for _, variant := range schema.SplitList(op.Variants) {
		if variantNames[variant] == "" {
			return fmt.Errorf("unknown variant %q", variant)
		}
	}
	for _, field := range slices.Concat(op.Params, op.Results) {
		if goTypes[field.Type.Base] == "" {
			return fmt.Errorf("unknown type %q", field.Type.Base)
		}
	}
	if op.Inplace && !op.startsWithTensor() && op.Foreach == "" {
		return errors.New("an in-place form needs a tensor as its first parameter")
	}
	return nil
}

func (op *operator) startsWithTensor() bool {
	return len(op.Params) > 0 && isTensor(op.Params[0].Type) && !op.Params[0].Type.Optional
}

func (op *operator) inPlaceForm() *operator {
	written := schema.Type{Base: schema.Tensor, List: op.Foreach != "", Alias: "a", Mutable: true}
	signature := *op.Schema
	signature.Name += "_"
	signature.Params = slices.Clone(op.Params)
	signature.Params[0].Type = written
	signature.Results = []schema.Field{{Type: written}}

	form := &operator{Schema: &signature, row: op.row, goName: op.goName + "InPlace", kind: "InPlace", functional: op}
	if form.place = op.place; op.Foreach != "" {
		form.kind = op.kind
	}
	if op.Aliases != "" {
		form.Aliases = strings.Join(schema.SplitList(op.Aliases), "_,") + "_"
	}
	return form
}
