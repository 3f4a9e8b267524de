package bind

import (
	"fmt"
	"strings"

	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/torch/meta"
)

// explain says why no overload takes the arguments.
func (f *Function) explain(t *object.Thread, args object.Args) string {
	if len(f.signatures) == 1 {
		return f.name + "()" + f.signatures[0].explain(t, args)
	}

	var given []string
	for _, value := range args.Positional()[f.signatures[0].first():] {
		given = append(given, typeName(value))
	}
	for i, value := range args.Keywords() {
		given = append(given, args.Names[i]+"="+typeName(value))
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s() received an invalid combination of arguments - got (%s), but expected one of:\n",
		f.name, strings.Join(given, ", "))
	for _, s := range f.signatures {
		fmt.Fprintf(&text, " * %v\n", s)
	}
	return text.String()
}

func (s *signature) explain(t *object.Thread, args object.Args) string {
	var b binding
	switch why := s.match(t, args, throughData, &b); why.reason {
	case tooMany:
		takes, given := s.positional-s.first(), len(args.Positional())-s.first()
		return fmt.Sprintf(" takes %d positional argument%s but %d were given", takes, object.Plural(takes), given)
	case unknownKeyword:
		return fmt.Sprintf(" got an unexpected keyword argument '%s'", args.Names[why.at])
	case givenTwice:
		return fmt.Sprintf(" got multiple values for argument '%s'", args.Names[why.at])
	case missing:
		return s.explainMissing(&b)
	default:
		p := s.parameters[why.at]
		position := ""
		if why.at < len(args.Positional()) {
			position = fmt.Sprintf(" (position %d)", why.at-s.first()+1)
		}
		return fmt.Sprintf(": argument '%s'%s must be %s, %s",
			p.keyword, position, p.name, p.culprit(t, b.values[why.at]))
	}
}

func (s *signature) explainMissing(b *binding) string {
	var names []string
	for i, p := range s.parameters {
		if b.values[i] == nil && p.field.Default == "" {
			names = append(names, `"`+p.keyword+`"`)
		}
	}
	return fmt.Sprintf(" missing %d required positional argument%s: %s",
		len(names), object.Plural(len(names)), strings.Join(names, ", "))
}

// culprit names the value that does not fit, or the item of it that does not.
func (p parameter) culprit(t *object.Thread, value object.Value) string {
	if items, ok := meta.Items(t, value); ok && p.field.Type.List {
		for i, item := range items {
			if elements[p.field.Type.Base].fitsInList(t, item) == unfit {
				return fmt.Sprintf("but found element of type %s at pos %d", typeName(item), i)
			}
		}
	}
	return "not " + typeName(value)
}

func typeName(v object.Value) string {
	if _, ok := v.(*pytensor.Tensor); ok {
		return "Tensor"
	}
	return object.TypeName(v)
}

func (s *signature) String() string {
	var parts []string
	for i := s.first(); i < len(s.parameters); i++ {
		if i == s.positional {
			parts = append(parts, "*")
		}
		p := s.parameters[i]
		part := p.name + " " + p.keyword
		if p.field.Default != "" {
			part += " = " + p.field.Default
		}
		parts = append(parts, part)
	}
	return "(" + strings.Join(parts, ", ") + ")"
}
