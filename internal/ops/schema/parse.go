package schema

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

var fieldPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\w+)(?:\(([^)]*)\))?(\?)?(?:(\[)(\d*)\](?:\(([^)]*)\))?(\?)?)?(?: (\w+)(?:=(.+))?)?$`)
})

// Parse reads a signature such as "add.Tensor(Tensor self, Tensor other, *, Scalar alpha=1) -> Tensor".
func Parse(text string) (*Schema, error) {
	name, rest, _ := strings.Cut(text, "(")
	arrow := strings.LastIndex(rest, ") -> ")
	if arrow < 0 {
		return nil, fmt.Errorf("%q is not of the form name(parameters) -> results", text)
	}
	params, results := rest[:arrow], rest[arrow+len(") -> "):]
	if strings.HasPrefix(results, "(") {
		results = strings.TrimSuffix(results[1:], ")")
	}

	var s Schema
	var err error
	s.Name, s.Overload, _ = strings.Cut(name, ".")
	if s.Params, err = parseFields(params); err != nil {
		return nil, err
	}
	if s.Results, err = parseFields(results); err != nil {
		return nil, err
	}
	return &s, nil
}

func parseFields(text string) ([]Field, error) {
	var fields []Field
	keywordOnly := false
	for _, part := range SplitList(text) {
		if part == "*" {
			keywordOnly = true
			continue
		}
		field, err := parseField(part)
		if err != nil {
			return nil, err
		}
		field.KeywordOnly = keywordOnly
		fields = append(fields, field)
	}
	return fields, nil
}

func parseField(text string) (Field, error) {
	match := fieldPattern().FindStringSubmatch(text)
	if match == nil {
		return Field{}, fmt.Errorf("cannot read the parameter or result %q", text)
	}
	t := Type{Base: Base(match[1]), List: match[4] != "", Optional: match[3] != ""}
	if t.List {
		t.Holes, t.Optional = t.Optional, match[7] != ""
		t.Length, _ = strconv.Atoi(match[5])
	}
	alias, _, _ := strings.Cut(match[2]+match[6], " ")
	t.Alias, t.Mutable = strings.CutSuffix(alias, "!")
	return Field{Name: match[8], Type: t, Default: match[9]}, nil
}

// SplitList splits text at the commas that are outside brackets and quotes, and trims the parts.
func SplitList(text string) []string {
	var parts []string
	var quote rune
	depth, start := 0, 0
	for at, char := range text {
		switch {
		case quote != 0:
			if char == quote {
				quote = 0
			}
		case char == '"' || char == '\'':
			quote = char
		case char == '(' || char == '[':
			depth++
		case char == ')' || char == ']':
			depth--
		case char == ',' && depth == 0:
			parts = append(parts, strings.TrimSpace(text[start:at]))
			start = at + 1
		}
	}
	if last := strings.TrimSpace(text[start:]); last != "" {
		parts = append(parts, last)
	}
	return parts
}
