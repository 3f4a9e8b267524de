package opgen

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/ops/schema"
)

// publicForm is an operator as package tensor offers it.
type publicForm struct {
	*operator
	name string
	// declaration is the signature as the table has it, without its closing parenthesis.
	declaration string
	isMethod    bool
	// arguments has a Go expression for each of the schema's parameters.
	arguments []string
}

// byDefault stands, in package tensor, for an argument that is not given.
const byDefault = "byDefault"

// publicFile writes the methods and functions of package tensor.
func publicFile(families []*family) (*source, error) {
	var s source
	for _, f := range families {
		for _, op := range f.operators {
			if op.Public == "" || op.functional != nil {
				continue
			}
			form, err := op.publicForm()
			if err != nil {
				return nil, fmt.Errorf("%s: %w", op.place, err)
			}
			form.writeOptions(&s)
			form.write(&s)
		}
	}
	return &s, nil
}

func (op *operator) publicForm() (*publicForm, error) {
	signature, isFunction := strings.CutPrefix(op.Public, "func ")
	name, params, _ := strings.Cut(signature, "(")
	tree, err := parser.ParseExpr("func(" + params)
	function, ok := tree.(*ast.FuncType)
	if err != nil || !ok || function.Results != nil {
		return nil, fmt.Errorf("%q is not a Go signature without results", op.Public)
	}
	if op.Doc == "" {
		return nil, errors.New("a public operator needs a doc")
	}

	form := &publicForm{
		operator: op, name: name, declaration: strings.TrimSuffix(signature, ")"), isMethod: !isFunction,
		arguments: make([]string, len(op.Params)),
	}
	var given []string
	if form.isMethod {
		given = append(given, "t")
	}
	for _, field := range function.Params.List {
		for _, param := range field.Names {
			given = append(given, param.Name+sliceOf(types.ExprString(field.Type)))
		}
	}
	return form, form.bind(given)
}

// sliceOf gives what turns an array of the type into a slice.
func sliceOf(goType string) string {
	if strings.HasPrefix(goType, "[") && !strings.HasPrefix(goType, "[]") {
		return "[:]"
	}
	return ""
}

// bind pairs Go parameters with the schema's: by name, or else in order.
func (p *publicForm) bind(given []string) error {
	for i, param := range p.Params {
		if at := slices.Index(given, localName(param.Name)); at >= 0 {
			p.arguments[i] = given[at]
			given = slices.Delete(given, at, at+1)
		}
	}

	options := 0
	for i, param := range p.Params {
		switch field, goType := p.option(param); {
		case p.arguments[i] != "":
		case field != "":
			p.arguments[i] = fmt.Sprintf("unlessZero(options.%s, options.%[1]s%s)", field, sliceOf(goType))
			options++
		case len(given) > 0:
			p.arguments[i], given = given[0], given[1:]
		case param.Default != "":
			p.arguments[i] = byDefault
		default:
			return fmt.Errorf("%s gives nothing for %s", p.name, param.Name)
		}
	}
	if len(given) > 0 || options != len(p.Options) {
		return fmt.Errorf("%s has a parameter or an option that the operator lacks", p.name)
	}

	for len(p.arguments) > 0 && p.arguments[len(p.arguments)-1] == byDefault {
		p.arguments = p.arguments[:len(p.arguments)-1]
	}
	return nil
}

// option gives the field of the options that stands for a parameter, which is the first word of its doc, or "".
func (p *publicForm) option(param schema.Field) (field, fieldType string) {
	field, _, _ = strings.Cut(p.Options[param.Name], " ")
	switch t := param.Type; {
	case t.Base == schema.Tensor:
		return field, "*Tensor"
	case t.Length > 1:
		return field, fmt.Sprintf("[%d]int", t.Length)
	default:
		return field, goTypes[t.Base]
	}
}

func (p *publicForm) writeOptions(s *source) {
	if len(p.Options) == 0 {
		return
	}
	link := p.name
	if p.isMethod {
		link = "Tensor." + link
	}
	s.comment(fmt.Sprintf("%sOptions are the optional settings of [%s]. A nil pointer or a zero field means the default.",
		p.name, link))
	s.line("type %sOptions struct {", p.name)
	for _, param := range p.Params {
		if field, fieldType := p.option(param); field != "" {
			s.line("// %s\n%s %s", p.Options[param.Name], field, fieldType)
		}
	}
	s.line("}")
}

func (p *publicForm) write(s *source) {
	receiver, declaration := "", p.declaration
	if p.isMethod {
		receiver = "(t *Tensor)"
	}
	if len(p.Options) > 0 {
		declaration += ", options *" + p.name + "Options"
	}

	results, caller := "*Tensor", "call"
	switch {
	case p.Results[0].Type.List:
		results, caller = "([]*Tensor, error)", "callForList"
	case len(p.Results) == 2:
		results, caller = fmt.Sprintf("(%s, %s *Tensor)", p.Results[0].Name, p.Results[1].Name), "callForPair"
	}

	s.comment(p.name + " " + p.Doc)
	s.line("func %s %s) %s {", receiver, declaration, results)
	if len(p.Options) > 0 {
		s.line("if options == nil {\noptions = &%sOptions{}\n}", p.name)
	}
	s.line("return %s(%q, ops.Op%s, %s)\n}", caller, p.name, p.goName, strings.Join(p.arguments, ", "))
}

// comment starts a declaration with a doc comment.
func (s *source) comment(text string) {
	const width = 118
	line := "\n//"
	for word := range strings.FieldsSeq(text) {
		if len(line)+len(word) >= width {
			s.line("%s", line)
			line = "//"
		}
		line += " " + word
	}
	s.line("%s", line)
}
