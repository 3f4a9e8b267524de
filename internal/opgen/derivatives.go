package opgen

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/magneto/magneto/internal/opgen/derive"
	"github.com/magneto/magneto/internal/ops/schema"
)

// analyze reads each family's derivatives.yaml, and finds the entry that serves each operator.
func analyze(root string, families []*family) error {
	var functions []*derive.Function
	var entries []*derive.Entry
	for _, f := range families {
		for _, op := range f.operators {
			op.analysis = &derive.Function{Schema: op.Schema, Abstract: op.Decomposition == "" && op.item == nil}
			functions = append(functions, op.analysis)
		}

		path := filepath.Join(root, f.name, "derivatives.yaml")
		err := eachEntry(path, func(item *yaml.Node) error {
			entry, err := derive.ReadEntry(fmt.Sprintf("%s:%d", path, item.Line), item)
			entries, f.entries = append(entries, entry), append(f.entries, entry)
			return err
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}

	language, err := newGolang(root)
	if err != nil {
		return err
	}
	return derive.Analyze(functions, entries, language)
}

// derivatives writes the formulas of a family's entries, for each operator that they serve.
// In-place forms and list operators get none: they call the operator whose formulas they share.
func (f *family) derivatives(families []*family) *source {
	var s source
	s.line("func init() {")
	overloads := map[string]int{}
	for _, owner := range families {
		for _, op := range owner.operators {
			info := op.analysis.Info
			if info == nil || op.functional != nil || strings.HasPrefix(op.Name, "_foreach_") {
				continue
			}
			if slices.Contains(f.entries, info.Entry) && (op.analysis.UsesFormula() || info.OutputDifferentiability != nil) {
				op.derivative(&s, fmt.Sprint(exportedName(op.BaseName()), "Backward", overloads[op.Name]))
				overloads[op.Name]++
			}
		}
	}
	s.line("}")
	return &s
}

func (op *operator) derivative(s *source, node string) {
	info := op.analysis.Info
	s.line("ops.Op%s.Derivative = &ops.Derivative{", op.goName)
	s.line("Node: %q, Outputs: %#v,", node, op.analysis.DifferentiableOutputs())

	s.line("Backward: []ops.Formula{")
	for _, formula := range info.Backward {
		targets := positions(formula.Names, info.Param)
		s.line("{Targets: %#v, SavedArgs: %#b, SavedResults: %#b,", targets,
			savedSet(formula, info.Params, func(i int) string { return info.Params[i].Name }),
			savedSet(formula, info.Results, func(i int) string { return info.Outputs()[i] }))
		op.evaluator(s, formula, pick(info.Params, targets), "f.Grads[0]")
	}
	s.line("},\nForward: []ops.Formula{")
	for _, formula := range info.Forward {
		op.forwardFormula(s, formula)
	}
	s.line("},\n}\n")
}

func (op *operator) forwardFormula(s *source, formula derive.Formula) {
	info := op.analysis.Info
	targets := positions(formula.Names, info.Output)
	s.line("{Targets: %#v,", targets)

	switch formula.Text {
	case derive.AutoLinear:
		s.line("Eval: func(f *ops.Frame) []any { return f.OnTangents(ops.Op%s)[%d:][:1] }},", op.goName, targets[0])
	case derive.AutoElementWise:
		tangent := fmt.Sprintf("ops.ValueArg(f.Builder, f.Tangents[%d])", info.Param(info.Differentiable()[0]))
		op.evaluator(s, info.Backward[0], pick(info.Results, targets), tangent)
	default:
		op.evaluator(s, formula, pick(info.Results, targets), "")
	}
}

// evaluator writes the function that binds a formula's variables and computes it.
func (op *operator) evaluator(s *source, formula derive.Formula, targets []schema.Field, grad string) {
	s.line("Eval: func(f *ops.Frame) []any {")
	for _, variable := range slices.Sorted(maps.Keys(formula.Uses)) {
		s.line("%s := %s", localName(variable), op.binding(variable, grad))
	}
	if usesBuilder(formula.Text) {
		s.line("b := f.Builder")
	}
	name := func(i int, _ schema.Field) string { return fmt.Sprintf("r%d", i) }
	s.line("%s := %s", join(targets, name), formula.Text)
	s.line("return []any{%s}\n}},", join(targets, func(i int, target schema.Field) string {
		return pack(target.Type, name(i, target))
	}))
}

// binding gives the expression for a variable of a formula.
func (op *operator) binding(variable, grad string) string {
	info := op.analysis.Info
	element := func(list string, fields []schema.Field, i int) string {
		return unpack(fields[i].Type, "f.Builder", fmt.Sprintf("f.%s[%d]", list, i))
	}
	builtIn := map[string]string{
		"grad": grad, "grads": "f.Grads", "grad_input_mask": "f.Mask", "retain_variables": "f.Retain",
	}

	switch named := slices.Index(info.NamedGradients(), variable); {
	case info.Param(variable) >= 0:
		return element("Args", info.Params, info.Param(variable))
	case builtIn[variable] != "":
		return builtIn[variable]
	case info.Output(variable) >= 0:
		return element("Results", info.Results, info.Output(variable))
	case named >= 0:
		return fmt.Sprintf("f.Grads[%d]", slices.Index(op.analysis.DifferentiableOutputs(), named))
	case strings.HasSuffix(variable, "_t"):
		return element("Tangents", info.Params, info.Param(strings.TrimSuffix(variable, "_t")))
	}
	return element("Args", info.Params, info.Param(strings.TrimSuffix(variable, "_p")))
}

// savedSet has a bit for each tensor whose elements a formula reads.
func savedSet(formula derive.Formula, fields []schema.Field, name func(int) string) uint32 {
	var set uint32
	for i, field := range fields {
		if field.Type.Base == schema.Tensor && formula.Uses[name(i)] == derive.Data {
			set |= 1 << i
		}
	}
	return set
}

func positions(names []string, position func(string) int) []int {
	found := make([]int, len(names))
	for i, name := range names {
		found[i] = position(name)
	}
	return found
}

func pick(fields []schema.Field, positions []int) []schema.Field {
	picked := make([]schema.Field, len(positions))
	for i, position := range positions {
		picked[i] = fields[position]
	}
	return picked
}
