package opgen

import (
	"fmt"
	"strings"

	"github.com/magneto/magneto/internal/ops/schema"
)

// declarations writes a family's part of package ops: an Op and a method for each operator.
func (f *family) declarations() *source {
	var s source
	s.line("func init() {\nregister(")
	for _, op := range f.operators {
		s.line("Op%s,", op.goName)
	}
	s.line(")\n}")

	for _, op := range f.operators {
		op.declare(&s)
		if op.item == nil {
			op.method(&s)
		}
	}
	return &s
}

func (op *operator) declare(s *source) {
	s.line("\n// Op%s is %s.", op.goName, op.FullName())
	s.line("var Op%s = &Op{", op.goName)
	s.line("Schema: schema.Schema{\nName: %q, Overload: %q,", op.Name, op.Overload)
	s.line("Params: %s,\nResults: %s,\n},", fieldLiterals(op.Params), fieldLiterals(op.Results))
	s.line("Defaults: []any{%s},", join(op.Params, func(_ int, p schema.Field) string {
		return defaultValue(p.Type, p.Default)
	}))

	variants := join(schema.SplitList(op.Variants), func(_ int, name string) string { return variantNames[name] })
	s.line("Kind: %s, Variants: %s,", op.kind, strings.ReplaceAll(variants, ",", " |"))
	if op.Aliases != "" {
		s.line("Aliases: %#v,", schema.SplitList(op.Aliases))
	}
	if op.Numbers {
		s.line("TakesNumbers: true,")
	}
	if op.Factory {
		s.line("IsFactory: true,")
	}
	if op.item != nil {
		s.line("Each: &Itemwise{Op%s, %#v},", op.item.goName, op.places)
	} else if op.functional != nil {
		s.line("Functional: Op%s,", op.functional.goName)
	}
	s.line("}")
}

func fieldLiterals(fields []schema.Field) string {
	text := "[]schema.Field{\n"
	for _, field := range fields {
		text += strings.TrimPrefix(fmt.Sprintf("%#v,\n", field), "schema.Field")
	}
	zeroFields := strings.NewReplacer(
		`Name:"", `, "", `, List:false`, "", `, Length:0`, "", `, Optional:false`, "", `, Holes:false`, "",
		`, Alias:""`, "", `, Mutable:false`, "", `, Default:""`, "", `, KeywordOnly:false`, "")
	return zeroFields.Replace(text) + "}"
}

// method writes a method of Value, or a function of a Builder if the first parameter is not a tensor.
func (op *operator) method(s *source) {
	var params, required []string
	rest := "nil"
	for _, param := range op.Params {
		if param.Default != "" {
			params, rest = append(params, "rest ...any"), "rest"
			break
		}
		params = append(params, localName(param.Name)+" "+callerType(param.Type))
		required = append(required, localName(param.Name))
	}

	receiver, builder := "", "builder"
	if op.startsWithTensor() {
		receiver, builder, params, required[0] = "(v Value)", "v.builder", params[1:], "v"
	} else {
		params = append([]string{"builder Builder"}, params...)
	}

	s.line("\n// %s calls %s.", op.goName, op.describe())
	s.line("func %s %s(%s) (%s) {", receiver, op.goName, strings.Join(params, ", "),
		join(op.Results, func(_ int, r schema.Field) string { return goType(r.Type) }))
	call := fmt.Sprintf("invoke(%s, Op%s, []any{%s}, %s)", builder, op.goName, strings.Join(required, ", "), rest)
	if len(op.Results) == 0 {
		s.line("%s\n}", call)
		return
	}
	s.line("results := %s\nreturn %s\n}", call, join(op.Results, func(i int, r schema.Field) string {
		return unpack(r.Type, builder, fmt.Sprintf("results[%d]", i))
	}))
}

func (op *operator) describe() string {
	if op.functional != nil {
		return "the in-place form of " + op.functional.goName
	}
	return op.Func
}

// links writes the file in a family's own package that ties each Op to its function.
func (f *family) links() *source {
	var s source
	s.line("func init() {")
	for _, op := range f.operators {
		if op.functional == nil && op.item == nil {
			op.link(&s)
		}
	}
	s.line("}")
	return &s
}

func (op *operator) link(s *source) {
	args := join(op.Params, func(i int, p schema.Field) string { return unpack(p.Type, "b", fmt.Sprintf("args[%d]", i)) })
	switch {
	case op.kind == "Lowering":
		args = "b.(*ops.Tracer), " + args
	case !op.startsWithTensor():
		args = "b, " + args
	}
	name := func(i int, _ schema.Field) string { return fmt.Sprintf("r%d", i) }

	s.line("ops.Op%s.Implement(func(b ops.Builder, args []any) []any {", op.goName)
	if len(op.Results) > 0 {
		s.WriteString(join(op.Results, name) + " := ")
	}
	s.line("%s(%s)", op.function, args)
	s.line("return []any{%s}\n})", join(op.Results, func(i int, r schema.Field) string { return pack(r.Type, name(i, r)) }))
}

// join writes a list with commas.
func join[T any](items []T, write func(int, T) string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = write(i, item)
	}
	return strings.Join(parts, ", ")
}
