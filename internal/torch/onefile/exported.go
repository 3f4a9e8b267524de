package onefile

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/diag"
)

const modelRecord = "models/model.json"

// Exported translates a .pt2 archive. The source defines:
//
//	forward   the model's method, which checks its arguments as the export requires
//	STATE     (name, kind, place) for each tensor that forward finds in self; the place is None, a record, or
//	          (record, dtype, sizes, strides, offset, requires_grad)
//	RANGES    the bounds of each dynamic size
//	INPUTS    the names of the user's inputs, and OUTPUTS those of the outputs
//	TRAINING  whether the model was exported in training mode
func Exported(archive Archive) (text string, err error) {
	defer diag.Catch(&err)

	data := read(archive, findModel(archive.Names()))
	if v := decode[versions](modelRecord, data); v.Schema.Major != schemaVersion {
		diag.Raise(diag.NotImplemented, "PyTorch %s wrote it with version %d of the schema, and Magneto reads version %d",
			v.Torch, v.Schema.Major, schemaVersion)
	}
	t := &translation{names: names{"self": 1, "forward": 1, "STATE": 1, "RANGES": 1, "INPUTS": 1, "OUTPUTS": 1, "TRAINING": 1}}
	m := &method{body: t.newBody(), program: decode[exportedProgram](modelRecord, data), payloads: readPayloads(archive)}
	forward := m.translate()
	return t.operators.definition() + m.description() + t.functions.String() + forward, nil
}

func findModel(records []string) string {
	inFolder := func(folder string) bool {
		return slices.ContainsFunc(records, func(name string) bool { return strings.HasPrefix(name, folder) })
	}
	switch {
	case slices.Contains(records, modelRecord):
	case slices.Contains(records, "serialized_exported_program.json"):
		diag.Raise(diag.NotImplemented, "it has the layout from before PyTorch 2.8: load and save it with a newer PyTorch")
	case inFolder("data/aotinductor/"):
		diag.Raise(diag.Runtime, "the file is a package of AOTInductor, which holds machine code and no graph: "+
			"save the program with torch.export.save")
	case inFolder("models/"):
		unimplemented("a package of several named programs")
	}
	return modelRecord
}

// readPayloads gives the place of each tensor by its name. PyTorch 2.8 wrote no such table, but one pickle of them all.
func readPayloads(archive Archive) map[string]payload {
	payloads := map[string]payload{}
	for _, kind := range []string{"weights", "constants"} {
		folder := "data/" + kind + "/"
		if slices.Contains(archive.Names(), folder+"model.pt") {
			return nil
		}
		record := folder + "model_" + kind + "_config.json"
		for name, p := range decode[struct{ Config map[string]payload }](record, read(archive, record)).Config {
			p.Path = folder + p.Path
			payloads[name] = p
		}
	}
	return payloads
}

// method is the making of forward.
type method struct {
	*body
	program  exportedProgram
	payloads map[string]payload

	// opening holds the statements before those of the graph.
	opening source
	// state has the entries of STATE, and stateVariables the variable that holds each.
	state           []string
	stateVariables  map[string]string
	inputs, outputs []string
}

func (m *method) translate() string {
	module := &m.program.Module
	g := &module.Graph
	if len(module.Signature.Inputs) != len(g.Inputs) || len(module.Signature.Outputs) != len(g.Outputs) ||
		len(module.Calls) == 0 || module.Calls[0].Signature == nil {
		damaged("the program's signature does not fit its graph")
	}
	signature := module.Calls[0].Signature
	m.opening.depth, m.stateVariables = 1, map[string]string{}

	parameters, leaves := m.parameters(signature)
	m.bindInputs(leaves)
	m.addNodes(g.Nodes)
	results := m.finishOutputs()
	result := m.assemble(parseTree(signature.Out), &results)
	if len(results) > 0 {
		damaged("the program has more outputs than its signature")
	}

	var s source
	s.line("\ndef %s:", call("forward", parameters...))
	s.WriteString(m.opening.String())
	s.block(func() {
		m.write(&s)
		s.line("return %s", result)
	})
	return s.String()
}

// bindInputs gives each input of the graph a variable: one of the caller's leaves, or a tensor of the module.
func (m *method) bindInputs(leaves []leaf) {
	module := &m.program.Module
	sizes := newSizeChecker(m)
	for i, spec := range module.Signature.Inputs {
		input, about := module.Graph.Inputs[i], contents[valueSpec](spec)
		switch spec.kind {
		case "user_input", "constant_input":
			if len(leaves) == 0 {
				damaged("the program has more inputs than its signature")
			}
			m.variables[nameOf(input)] = leaves[0].variable
			m.inputs = append(m.inputs, cmp.Or(nameOf(input), leaves[0].path))
			sizes.checkInput(input, leaves[0])
			leaves = leaves[1:]
		case "parameter":
			m.bindState(input, about.Parameter, spec.kind, "_parameters")
		case "buffer":
			m.bindState(input, about.Buffer, map[bool]string{true: "buffer", false: "transient"}[about.Persistent], "_buffers")
		case "tensor_constant":
			m.bindState(input, about.Constant, "constant", "__dict__")
		case "token": // it only orders effects, as Python does anyway
			m.opening.line("%s = None", m.define(nameOf(input)))
		default:
			unimplemented("an input of the kind %q", spec.kind)
		}
	}
	if len(leaves) > 0 {
		damaged("the program has fewer inputs than its signature")
	}
	sizes.finish()
}

// bindState reads a tensor from the module on each call, so that it can be replaced.
func (m *method) bindState(input union, name, kind, registry string) {
	path, owner := strings.Split(name, "."), "self"
	for _, step := range path[:len(path)-1] {
		owner += "._modules[" + literal(step) + "]"
	}
	m.stateVariables[name] = m.define(nameOf(input))
	m.opening.line("%s = %s.%s[%s]", m.stateVariables[name], owner, registry, literal(path[len(path)-1]))
	m.state = append(m.state, tuple(literal(name), literal(kind), m.placeOf(name)))
}

func (m *method) placeOf(name string) string {
	p, found := m.payloads[name]
	switch {
	case m.payloads == nil:
		return "None"
	case !found || p.Meta == nil && !p.Pickled:
		damaged("it has no tensor %q", name)
	case p.Pickled:
		return literal(p.Path)
	}
	member("as_layout", p.Meta.Layout)
	return tuple(literal(p.Path), member("as_scalar_type", p.Meta.DType), list(each(p.Meta.Sizes, constant)),
		list(each(p.Meta.Strides, constant)), constant(p.Meta.Offset), literal(p.Meta.RequiresGrad))
}

// finishOutputs adds the writes that a functional graph leaves to its caller, and gives the other outputs.
func (m *method) finishOutputs() (results []string) {
	module := &m.program.Module
	var users []union
	for i, spec := range module.Signature.Outputs {
		output, about := module.Graph.Outputs[i], contents[valueSpec](spec)
		var written string
		switch spec.kind {
		case "user_output":
			users = append(users, output)
			continue
		case "token":
			continue
		case "buffer_mutation", "parameter_mutation":
			written = m.stateVariables[cmp.Or(about.Buffer, about.Parameter)]
		case "user_input_mutation":
			written = m.use(about.UserInput)
		default:
			unimplemented("an output of the kind %q", spec.kind)
		}
		if written == "" {
			damaged("the program writes to a tensor that it does not have")
		}
		m.statements = append(m.statements, call("__run__.overwrite", written, m.value(output)))
	}
	m.outputs = each(users, nameOf)
	return each(users, m.value)
}

func (m *method) description() string {
	bound := func(n *int64) string {
		if n == nil {
			return "None"
		}
		return literal(*n)
	}
	sizes := slices.Sorted(maps.Keys(m.program.Ranges))
	bounds := each(sizes, func(size string) string {
		return tuple(bound(m.program.Ranges[size].Min), bound(m.program.Ranges[size].Max))
	})

	var s source
	s.line("STATE = [\n    %s\n]", strings.Join(m.state, ",\n    "))
	s.line("RANGES = %s", dict(literals(sizes), bounds))
	s.line("INPUTS, OUTPUTS = %s, %s", tuple(literals(m.inputs)...), tuple(literals(m.outputs)...))
	s.line("TRAINING = %s", literal(m.training))
	return s.String()
}
