package onefile

import (
	"encoding/json"
	"fmt"
	"slices"
)

// tree is the structure of a call's arguments or result, as torch.utils._pytree writes it. A leaf has no Type.
type tree struct {
	Type     string
	Context  json.RawMessage
	Children []tree `json:"children_spec"`
}

// leaf is a value among the arguments, with the path to it as the caller would write it.
type leaf struct {
	variable, path string
	// guarded is the path as the program's guards write it.
	guarded string
}

func parseTree(text string) tree {
	const what = "the structure of the arguments or the result"
	versioned := decode[[2]json.RawMessage](what, []byte(text))
	return decode[tree](what, versioned[1])
}

func (t tree) isSequence() bool {
	return slices.Contains([]string{
		"builtins.tuple", "builtins.list", "collections.deque", "torch.Size", "torch.fx.immutable_collections.immutable_list",
	}, t.Type)
}

func (t tree) isDict() bool {
	return t.Type == "builtins.dict" || t.Type == "torch.fx.immutable_collections.immutable_dict"
}

// context gives what the node's type needs besides its children, which is mostly JSON inside a string.
func (t tree) context() (context any) {
	if len(t.Context) > 0 {
		context = decode[any]("the context of "+t.Type, t.Context)
	}
	if text, ok := context.(string); ok && json.Unmarshal([]byte(text), &context) != nil {
		return text
	}
	return context
}

// keys gives the keys or the fields under which a node has its children, or nil if they are not known.
func (m *method) keys(t tree) (keys []any) {
	switch context := t.context().(type) {
	case string:
		for _, field := range m.program.Module.NamedTuples[context].Fields {
			keys = append(keys, field)
		}
	case map[string]any: // a defaultdict
		keys, _ = context["dict_context"].([]any)
	case []any:
		keys = context
		if len(context) == 2 { // a dataclass lists the fields that are None apart
			if fields, ok := context[0].([]any); ok {
				keys = fields
			}
		}
	}
	if len(keys) != len(t.Children) {
		return nil
	}
	return keys
}

// data writes decoded JSON.
func data(value any) string {
	switch value := value.(type) {
	case []any:
		return list(each(value, data))
	case map[string]any:
		return "None"
	case float64:
		if value == float64(int64(value)) {
			return literal(int64(value))
		}
	}
	return literal(value)
}

// parameters gives those of forward, and adds the statements that take nested arguments apart.
func (m *method) parameters(signature *callSignature) (parameters []string, leaves []leaf) {
	root := parseTree(signature.In)
	if len(root.Children) != 2 {
		damaged("the arguments are not a pair of a tuple and a dict")
	}
	positional, byName := root.Children[0].Children, root.Children[1]
	labels := make([]string, len(positional))
	for i := range positional {
		if labels[i] = fmt.Sprint("args_", i); i < len(signature.Names) {
			labels[i] = signature.Names[i]
		}
	}
	for _, key := range m.keys(byName) {
		labels = append(labels, fmt.Sprint(key))
	}
	arguments := slices.Concat(positional, byName.Children)
	if len(labels) != len(arguments) {
		damaged("the arguments' names are missing")
	}

	parameters = each(labels, m.names.fresh)
	for i, argument := range arguments {
		leaves = m.takeApart(leaves, argument, leaf{parameters[i], labels[i], "L[" + literal(labels[i]) + "]"})
	}
	return append([]string{"self"}, parameters...), leaves
}

func (m *method) takeApart(leaves []leaf, t tree, whole leaf) []leaf {
	if t.Type == "" {
		return append(leaves, whole)
	}
	keys := m.keys(t)
	parts, variables := make([]leaf, len(t.Children)), make([]string, len(t.Children))
	for i := range parts {
		step := fmt.Sprintf("[%d]", i)
		if keys != nil {
			step = "[" + data(keys[i]) + "]"
		}
		variables[i] = m.names.fresh(fmt.Sprint(whole.variable, "_", i))
		parts[i] = leaf{variables[i], whole.path + step, whole.guarded + step}
	}

	wanted := literal(len(parts))
	if keys != nil {
		wanted = data(keys)
	}
	m.opening.line("%s = %s", list(variables),
		call("__run__.children", whole.variable, literal(whole.path), literal(t.Type), wanted))
	for i, child := range t.Children {
		leaves = m.takeApart(leaves, child, parts[i])
	}
	return leaves
}

// assemble writes a result of some structure, and takes its leaves from the front of results.
func (m *method) assemble(t tree, results *[]string) string {
	if t.Type == "" {
		if len(*results) == 0 {
			damaged("the program has fewer outputs than its signature")
		}
		first := (*results)[0]
		*results = (*results)[1:]
		return first
	}

	children, keys := each(t.Children, func(child tree) string { return m.assemble(child, results) }), m.keys(t)
	switch {
	case t.Type == "builtins.tuple":
		return tuple(children...)
	case t.isSequence():
		return list(children)
	case t.isDict() && len(keys) == len(children):
		return dict(each(keys, data), children)
	}
	builder := m.names.fresh("build")
	m.functions.line("%s = %s", builder, call("__run__.builder", literal(t.Type), data(t.context()), data(keys)))
	return call(builder, list(children))
}
