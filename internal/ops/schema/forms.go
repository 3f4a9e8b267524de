package schema

import (
	"fmt"
	"slices"
	"strings"
)

// Form tells apart the operators that compute one thing but deliver it differently.
type Form uint8

// The forms. A Mutable operator writes to an argument other than its first.
const (
	Functional Form = iota
	InPlace
	Out
	Mutable
)

// IsOut reports whether a parameter is an out= argument.
func (f Field) IsOut() bool { return f.KeywordOnly && f.Type.Mutable }

// Form gives the operator's form.
func (s *Schema) Form() Form {
	switch {
	case s.BaseName() != s.Name:
		return InPlace
	case slices.ContainsFunc(s.Params, Field.IsOut):
		return Out
	case slices.ContainsFunc(s.Params, func(p Field) bool { return p.Type.Mutable && p.Name != "self" }):
		return Mutable
	}
	return Functional
}

var augmentedOperators = strings.Fields("add sub mul matmul truediv floordiv mod divmod pow lshift rshift and xor or div")

// BaseName gives the name without the mark of an in-place form: add for add_, and __and__ for __iand__.
func (s *Schema) BaseName() string {
	if !strings.HasSuffix(s.Name, "__") {
		return strings.TrimSuffix(s.Name, "_")
	}
	if rest, found := strings.CutPrefix(s.Name, "__i"); found && slices.Contains(augmentedOperators, rest[:len(rest)-2]) {
		return "__" + rest
	}
	return s.Name
}

// Inputs gives the parameters without the out= arguments.
func (s *Schema) Inputs() []Field {
	return slices.DeleteFunc(slices.Clone(s.Params), Field.IsOut)
}

// FunctionalForm gives the schema that returns what s writes, under the same base name.
func (s *Schema) FunctionalForm() *Schema {
	form := &Schema{Name: s.BaseName(), Overload: s.Overload, Params: s.Inputs(), Results: slices.Clone(s.Results)}
	for _, param := range s.Params {
		returned := slices.ContainsFunc(s.Results, func(r Field) bool { return r.Type.Alias == param.Type.Alias })
		if param.Type.Mutable && !returned {
			form.Results = append(form.Results, Field{Name: param.Name + "_out", Type: param.Type})
		}
	}
	for _, fields := range [][]Field{form.Params, form.Results} {
		for i := range fields {
			fields[i].Type = fields[i].Type.Plain()
		}
	}
	return form
}

// Plain gives the type without its alias marks.
func (t Type) Plain() Type {
	t.Alias, t.Mutable = "", false
	return t
}

// Element gives the type of a list's items.
func (t Type) Element() Type { return Type{Base: t.Base, Optional: t.Holes} }

// Signature gives a text that all forms of one overload share.
func (s *Schema) Signature() string {
	form := s.FunctionalForm()
	text := strings.TrimSuffix(form.Name, "_functional")
	for _, param := range withoutTensorOptions(form.Params) {
		text += fmt.Sprint(" ", param.Name, param.Type, param.KeywordOnly)
	}
	for _, result := range form.Results {
		text += fmt.Sprint(" -> ", result.Type)
	}
	return text
}

// withoutTensorOptions drops the four parameters that a factory has and its out= form lacks.
func withoutTensorOptions(params []Field) []Field {
	at := slices.IndexFunc(params, func(p Field) bool { return p.Name == "pin_memory" && p.KeywordOnly })
	if at < 3 || params[at-3].Name != "dtype" {
		return params
	}
	return slices.Concat(params[:at-3], params[at+1:])
}

// ResultNames gives the names by which formulas refer to the results.
func (s *Schema) ResultNames() []string {
	outs := slices.DeleteFunc(slices.Clone(s.Params), func(p Field) bool { return !p.IsOut() })
	names := make([]string, len(s.Results))
	for i, result := range s.Results {
		switch {
		case s.Form() == InPlace:
			names[i] = "self"
		case s.Form() == Out:
			names[i] = outs[i].Name
		case result.Name != "" && s.Param(result.Name) >= 0:
			names[i] = result.Name + "_return"
		case result.Name != "":
			names[i] = result.Name
		case len(s.Results) == 1:
			names[i] = "result"
		default:
			names[i] = fmt.Sprint("result", i)
		}
	}
	return names
}

// Param gives the position of a parameter, or -1.
func (s *Schema) Param(name string) int {
	return slices.IndexFunc(s.Params, func(p Field) bool { return p.Name == name })
}
