package derive

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/ops/schema"
)

// The formulas that are keywords.
const (
	NonDifferentiable = "non_differentiable"
	AutoElementWise   = "auto_element_wise"
	AutoLinear        = "auto_linear"
)

// Info is what an entry says about its operator.
type Info struct {
	*schema.Schema
	Entry    *Entry
	Backward []Formula
	Forward  []Formula
	// NonDifferentiable lists parameters that are declared so.
	NonDifferentiable       []string
	OutputDifferentiability []bool
}

// Formula is a definition with the variables that it reads. Backward, those are what the operator must save.
type Formula struct {
	Definition
	Uses map[string]Use
}

// Differentiable lists the parameters that have a gradient, in order.
func (info *Info) Differentiable() []string {
	var names []string
	for _, param := range info.Params {
		if slices.ContainsFunc(info.Backward, func(f Formula) bool { return slices.Contains(f.Names, param.Name) }) {
			names = append(names, param.Name)
		}
	}
	return names
}

// Uses reports whether any backward formula reads a variable, such as grad, grads or retain_variables.
func (info *Info) Uses(variable string) bool {
	return slices.ContainsFunc(info.Backward, func(f Formula) bool { return f.Uses[variable] != Unused })
}

// Outputs gives the names of the results in formulas, where that of an in-place form is "result".
func (info *Info) Outputs() []string {
	if info.Form() == schema.InPlace {
		return []string{"result"}
	}
	return info.ResultNames()
}

// NamedGradients lists grad_NAME for each named result that may be differentiable, with "" for the others.
func (info *Info) NamedGradients() []string {
	names := make([]string, len(info.Results))
	for i, result := range info.Results {
		allowed := info.OutputDifferentiability == nil || info.OutputDifferentiability[i]
		if allowed && result.Name != "" && result.Type.Base == schema.Tensor {
			names[i] = "grad_" + result.Name
		}
	}
	return names
}

func newInfo(entry *Entry, s *schema.Schema, language Language) (*Info, error) {
	info := &Info{Schema: s, Entry: entry, OutputDifferentiability: entry.OutputDifferentiability}
	if flags := entry.OutputDifferentiability; flags != nil && len(flags) != len(s.Results) {
		return nil, fmt.Errorf("output_differentiability has %d items for %d results", len(flags), len(s.Results))
	}

	var forward []Definition
	for _, definition := range entry.Formulas {
		switch {
		case s.Param(definition.Names[0]) < 0:
			forward = append(forward, definition)
		case strings.EqualFold(strings.TrimSpace(definition.Text), NonDifferentiable):
			info.NonDifferentiable = append(info.NonDifferentiable, definition.Names...)
		default:
			if err := info.addBackward(definition, language); err != nil {
				return nil, err
			}
		}
	}
	for _, definition := range forward {
		if err := info.addForward(definition, language); err != nil {
			return nil, err
		}
	}
	return info, info.checkGradients()
}

func (info *Info) addBackward(definition Definition, language Language) error {
	for _, name := range definition.Names {
		if info.Param(name) < 0 {
			return fmt.Errorf("%s has no parameter named %s", info.FullName(), name)
		}
		if slices.Contains(info.Differentiable(), name) {
			return fmt.Errorf("%s has two formulas", name)
		}
	}

	variables := slices.Concat(
		[]string{"grad", "grads", "grad_input_mask", "retain_variables"}, info.NamedGradients(), info.Outputs())
	for _, param := range info.Params {
		variables = append(variables, param.Name)
	}
	uses, err := language.Uses(definition.Text, slices.DeleteFunc(variables, func(name string) bool { return name == "" }))
	info.Backward = append(info.Backward, Formula{definition, uses})
	return err
}

func (info *Info) addForward(definition Definition, language Language) error {
	for _, name := range definition.Names {
		if info.Output(name) < 0 {
			return fmt.Errorf("%s has no parameter or result named %s", info.FullName(), name)
		}
	}
	formula, differentiable := Formula{definition, map[string]Use{}}, info.Differentiable()

	var err error
	switch definition.Text {
	case AutoElementWise:
		if len(differentiable) != 1 || len(definition.Names) != 1 || info.Form() == schema.InPlace {
			return errors.New("auto_element_wise needs a functional operator with one differentiable input and output")
		}
		formula.Uses[differentiable[0]+"_t"] = Data
		formula.Uses[differentiable[0]+"_p"] = info.Backward[0].Uses[differentiable[0]]
	case AutoLinear:
		if len(differentiable) == 0 || len(definition.Names) != 1 {
			return errors.New("auto_linear needs a differentiable input and one differentiable output")
		}
		for _, name := range differentiable {
			formula.Uses[name+"_t"] = Data
		}
	default:
		formula.Uses, err = info.forwardUses(definition.Text, language)
	}

	info.Forward = append(info.Forward, formula)
	return err
}

func (info *Info) forwardUses(text string, language Language) (map[string]Use, error) {
	variables := info.Outputs()
	for _, param := range info.Params {
		variables = append(variables, param.Name, param.Name+"_p", param.Name+"_t")
	}
	if info.Form() == schema.InPlace {
		variables = append(variables, "original_self_p", "original_self_t")
	}
	uses, err := language.Uses(text, variables)
	if err != nil {
		return nil, err
	}

	for _, name := range info.Differentiable() {
		if uses[name] != Unused && !info.Params[info.Param(name)].Type.List {
			return nil, fmt.Errorf("%s is ambiguous in a forward formula: name its primal or its tangent", name)
		}
	}
	if info.Form() == schema.InPlace && uses["self_p"] != Unused {
		return nil, errors.New("the forward formula reads self, which the in-place operator has overwritten: use result")
	}
	return uses, nil
}

// Output gives the position of a result that is named by its own name or its number, or -1.
func (info *Info) Output(name string) int {
	for i, output := range info.Outputs() {
		if name == output || name == fmt.Sprint("result", i) || name == "result" && len(info.Results) == 1 {
			return i
		}
	}
	return -1
}

func (info *Info) checkGradients() error {
	for _, name := range info.NonDifferentiable {
		if slices.Contains(info.Differentiable(), name) {
			return fmt.Errorf("%s has a formula, and is non_differentiable too", name)
		}
	}
	styles := 0
	named := slices.ContainsFunc(info.NamedGradients(), func(name string) bool { return info.Param(name) < 0 && info.Uses(name) })
	for _, used := range []bool{info.Uses("grad"), info.Uses("grads"), named} {
		if used {
			styles++
		}
	}
	if styles > 1 {
		return errors.New("the formulas mix grad, grads and named gradients: use one of them")
	}
	return nil
}
