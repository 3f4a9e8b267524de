package onefile

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// maxNesting bounds graphs within graphs, each level of which is decoded anew.
const maxNesting = 32

// translation is the making of one exported program's source.
type translation struct {
	// functions holds the graphs that operators such as cond take.
	functions source
	names     names
	operators operators
	nesting   int
	// training is set once an operator has been told that the model is being trained.
	training bool
}

// body is a graph being written as the statements of a function.
type body struct {
	*translation
	variables  map[string]string
	statements []string
	// lastUse gives the last statement that needs each tensor that a statement made.
	lastUse map[string]int
}

func (t *translation) newBody() *body {
	return &body{translation: t, variables: map[string]string{}, lastUse: map[string]int{}}
}

func (b *body) define(name string) string {
	b.variables[name] = b.names.fresh(name)
	return b.variables[name]
}

func (b *body) use(name string) string {
	variable := b.variables[name]
	if variable == "" {
		damaged("the graph uses %q before it has a value", name)
	}
	if _, made := b.lastUse[variable]; made {
		b.lastUse[variable] = len(b.statements)
	}
	return variable
}

// nameOf gives the name of a value in the graph, or "" for a constant or a list.
func nameOf(u union) string {
	switch u.kind {
	case "as_tensor":
		return contents[named](u).Name
	case "as_name":
		return contents[string](u)
	case "as_sym_int", "as_sym_bool", "as_sym_float", "as_optional_tensor":
		return nameOf(contents[union](u))
	}
	return ""
}

// itemKinds gives the kind of the items in each kind of list.
var itemKinds = map[string]string{
	"as_tensors": "as_tensor", "as_ints": "as_int", "as_floats": "as_float", "as_bools": "as_bool",
	"as_strings": "as_string", "as_sym_ints": "as_sym_int", "as_sym_bools": "as_sym_bool",
	"as_sym_floats": "as_sym_float", "as_optional_tensors": "as_optional_tensor", "as_nested_tensors": "as_tensors",
	"as_int_lists": "as_ints", "as_float_lists": "as_floats",
}

func itemsOf(u union) (items []union, isList bool) {
	kind, isList := itemKinds[u.kind]
	if isList {
		for _, value := range contents[[]json.RawMessage](u) {
			items = append(items, union{kind, value})
		}
	}
	return items, isList
}

// value writes an argument.
func (b *body) value(u union) string {
	if items, isList := itemsOf(u); isList {
		return list(each(items, b.value))
	}
	switch u.kind {
	case "as_tensor", "as_name":
		return b.use(nameOf(u))
	case "as_sym_int", "as_sym_bool", "as_sym_float", "as_optional_tensor":
		return b.value(contents[union](u))
	case "as_graph":
		return b.subgraph(u)
	case "as_operator":
		return b.operator(contents[string](u))
	}
	return constant(u)
}

func constant(u union) string {
	switch u.kind {
	case "as_none":
		return "None"
	case "as_int":
		return literal(contents[int64](u))
	case "as_float":
		return literal(float64(contents[float](u)))
	case "as_bool":
		return literal(contents[bool](u))
	case "as_string":
		return literal(contents[string](u))
	case "as_complex":
		parts := contents[struct{ Real, Imag float }](u)
		return call("__run__.complex", literal(float64(parts.Real)), literal(float64(parts.Imag)))
	case "as_scalar_type", "as_layout", "as_memory_format":
		return member(u.kind, contents[int](u))
	case "as_device":
		return "__run__.cpu" // wherever the model was when it was exported
	}
	unimplemented("an argument of the kind %q", u.kind)
	return ""
}

func (t *translation) operator(target string) string {
	short := strings.TrimSuffix(strings.TrimPrefix(target, "torch.ops."), ".default")
	return t.operators.variable(t.names, target, short)
}

// subgraph writes a function that returns a tuple, and gives its name.
func (t *translation) subgraph(u union) string {
	if t.nesting++; t.nesting > maxNesting {
		damaged("its graphs are nested more than %d deep", maxNesting)
	}
	defer func() { t.nesting-- }()

	sub := contents[struct {
		Name  string
		Graph exportedGraph
	}](u)
	name, b := t.names.fresh(sub.Name), t.newBody()
	parameters := each(sub.Graph.Inputs, func(input union) string { return b.define(nameOf(input)) })
	b.addNodes(sub.Graph.Nodes)
	results := tuple(each(sub.Graph.Outputs, b.value)...)

	t.functions.line("\ndef %s:", call(name, parameters...))
	t.functions.block(func() {
		b.write(&t.functions)
		t.functions.line("return %s", results)
	})
	return name
}

func (b *body) addNodes(nodes []exportedNode) {
	for _, node := range nodes {
		var positional, byName []string
		for _, input := range node.Inputs {
			value := b.value(input.Arg)
			if input.Kind == keywordArgument {
				byName = append(byName, keyword(input.Name, value))
			} else {
				positional = append(positional, value)
			}
			b.training = b.training || value == "True" && meansTraining(node.Target, input.Name)
		}
		statement := call(b.operator(node.Target), append(positional, byName...)...)
		b.statements = append(b.statements, b.assignment(node)+statement)
	}
}

func meansTraining(target, parameter string) bool {
	// A batch norm that keeps no statistics is always told so.
	return parameter == "train" || parameter == "training" && !strings.HasSuffix(target, ".no_stats")
}

// assignment writes where a node's results go. Operators on graphs always return a tuple.
func (b *body) assignment(node exportedNode) string {
	outputs, takesGraphs := node.Outputs, strings.HasPrefix(node.Target, "torch.ops.higher_order.")
	switch {
	case len(outputs) == 0 || len(outputs) == 1 && outputs[0].kind == "as_none":
		return ""
	case len(outputs) == 1 && (!takesGraphs || itemKinds[outputs[0].kind] != ""):
		return b.target(outputs[0]) + " = "
	}
	return tuple(each(outputs, b.target)...) + " = "
}

func (b *body) target(u union) string {
	if items, isList := itemsOf(u); isList {
		return list(each(items, b.target))
	}
	variable := b.define(nameOf(u))
	if u.kind == "as_tensor" {
		b.lastUse[variable] = len(b.statements)
	}
	return variable
}

// write adds the statements, and lets go of each tensor after its last use, as the model's own code would have.
func (b *body) write(s *source) {
	dying := map[int][]string{}
	for _, variable := range slices.Sorted(maps.Keys(b.lastUse)) {
		dying[b.lastUse[variable]] = append(dying[b.lastUse[variable]], variable)
	}
	for i, statement := range b.statements {
		if len(dying[i]) > 0 {
			statement += "; del " + strings.Join(dying[i], ", ")
		}
		s.line("%s", statement)
	}
}
