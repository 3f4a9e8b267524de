package opgen

import (
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/magneto/magneto/internal/ops/schema"
)

// goTypes gives the type that an operator's function sees.
var goTypes = map[schema.Base]string{
	schema.Tensor:       "ops.Value",
	schema.Scalar:       "graph.Scalar",
	schema.Int:          "int",
	schema.SymInt:       "graph.Int",
	schema.Float:        "float64",
	schema.Bool:         "bool",
	schema.Str:          "string",
	schema.ScalarType:   "dense.DType",
	schema.MemoryFormat: "ops.MemoryFormat",
	schema.Generator:    "*dense.Generator",
}

var namedDefaults = map[string]string{
	"None": "nil", "True": "true", "False": "false", "Mean": "1",
	"long": "dense.Int64", "contiguous_format": "ops.ContiguousFormat",
}

func isTensor(t schema.Type) bool { return t.Base == schema.Tensor && !t.List }

func goType(t schema.Type) string {
	if t.List {
		return "[]" + goTypes[t.Base]
	}
	return goTypes[t.Base]
}

// needsOption reports whether None has to be told from the type's zero value.
func needsOption(t schema.Type) bool {
	hasNone := []schema.Base{schema.Tensor, schema.ScalarType, schema.MemoryFormat, schema.Generator}
	return t.Optional && !t.List && !slices.Contains(hasNone, t.Base)
}

// callerType gives the type that a generated method accepts: any, where several Go types make sense.
func callerType(t schema.Type) string {
	loose := t.Base == schema.Scalar || t.Base == schema.SymInt || t.Base == schema.Int && t.List
	if loose || isTensor(t) || needsOption(t) {
		return "any"
	}
	return goType(t)
}

// unpack gives the expression that reads an element of a list of arguments or results.
func unpack(t schema.Type, builder, element string) string {
	switch {
	case isTensor(t):
		return "ops.ValueArg(" + builder + ", " + element + ")"
	case t.Base == schema.Tensor:
		return "ops.ValuesArg(" + builder + ", " + element + ")"
	case needsOption(t):
		return "ops.OptionArg[" + goType(t) + "](" + element + ")"
	}
	return "ops.Arg[" + goType(t) + "](" + element + ")"
}

// pack is the inverse of unpack, for results.
func pack(t schema.Type, value string) string {
	switch {
	case isTensor(t):
		return value + ".Result()"
	case t.Base == schema.Tensor:
		return "ops.TensorsOf(" + value + ")"
	}
	return value
}

// defaultValue gives the Go expression for a default, as it travels in a list of arguments.
func defaultValue(t schema.Type, text string) string {
	if text == "" || text == "None" {
		return "nil"
	}
	if t.List {
		return defaultList(t, text)
	}
	if named := namedDefaults[text]; named != "" {
		text = named
	}

	switch t.Base {
	case schema.Str:
		return strconv.Quote(strings.Trim(text, `'"`))
	case schema.Float:
		return "float64(" + text + ")"
	case schema.SymInt:
		return "graph.N(" + text + ")"
	case schema.Scalar:
		return "toScalar(" + text + ")"
	default:
		return text
	}
}

func defaultList(t schema.Type, text string) string {
	items := slices.Repeat([]string{text}, t.Length)
	if strings.HasPrefix(text, "[") {
		items = schema.SplitList(strings.Trim(text, "[]"))
	}
	for i, item := range items {
		items[i] = defaultValue(schema.Type{Base: t.Base}, item)
	}
	return goType(t) + "{" + strings.Join(items, ", ") + "}"
}

// exportedName turns add into Add, _to_copy into ToCopy, and copy_ into CopyInPlace.
func exportedName(name string) string {
	var camel strings.Builder
	for word := range strings.SplitSeq(name, "_") {
		if word != "" {
			camel.WriteString(strings.ToUpper(word[:1]) + word[1:])
		}
	}
	if strings.HasSuffix(name, "_") && !strings.HasSuffix(name, "__") {
		camel.WriteString("InPlace")
	}
	return camel.String()
}

// localName gives a parameter's name in Go.
func localName(name string) string {
	camel := exportedName(name)
	local := strings.ToLower(camel[:1]) + camel[1:]
	if token.IsKeyword(local) || types.Universe.Lookup(local) != nil {
		return local + "Arg"
	}
	return local
}
