package torch

import (
	"slices"

	"github.com/magneto/magneto/internal/capture"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/vm"
	"github.com/magneto/magneto/internal/torch/bind"
	"github.com/magneto/magneto/internal/torch/meta"
)

// graphWriter dictates a listing to a torch._dynamo._graphs.Builder, which makes an FX graph of it.
type graphWriter struct {
	t       *object.Thread
	builder object.Value
	tensors map[*ops.Tensor]object.Value
	numbers map[graph.Scalar]object.Value
}

// graphModule gives a listing as a GraphModule, and the arguments to try it on.
func graphModule(t *object.Thread, listing *dispatch.Listing, examples capture.Operands) (module, inputs object.Value) {
	class := pytensor.Must(t.ImportFrom("torch._dynamo._graphs", "Builder"))
	w := graphWriter{t, nil, map[*ops.Tensor]object.Value{}, map[graph.Scalar]object.Value{}}
	w.builder = pytensor.Must(object.Call(t, class, w.modes(listing.Start)))

	for i, input := range listing.Inputs {
		w.tensors[input] = w.tell("input", object.NewStr(examples.Paths[i]), w.describe(input))
	}
	for _, number := range listing.Numbers {
		w.numbers[number] = w.tell("input", object.NewStr(number.String()), object.None)
	}
	for _, step := range listing.Steps {
		w.step(step)
	}
	inputs = object.NewList(t, operandValues(t, examples.Tensors, examples.Numbers))
	return w.tell("finish", w.argument(listing.Outputs, true)), inputs
}

func operandValues(t *object.Thread, tensors []*ops.Tensor, numbers []graph.Scalar) []object.Value {
	values := tensorTuple(t, tensors).Items
	for _, number := range numbers {
		values = append(values, pytensor.FromScalar(t, number))
	}
	return values
}

func (w graphWriter) tell(method string, args ...object.Value) object.Value {
	return pytensor.Must(object.CallMethod(w.t, w.builder, method, args...))
}

func (w graphWriter) modes(m dispatch.StepModes) object.Value {
	return object.NewTuple(object.Bool(!m.NoGrad), object.Bool(m.Inference), meta.DType(m.Autocast))
}

func (w graphWriter) describe(x *ops.Tensor) object.Value {
	hints := func(ints []graph.Int) object.Value { return pytensor.FromInts(w.t, graph.Ns(graph.Hints(ints)...)) }
	return object.NewTuple(object.NewStr(x.Describe()), hints(x.Sizes), hints(x.Strides), meta.DType(x.DType))
}

func (w graphWriter) step(step dispatch.Step) {
	w.tell("move", w.modes(step.Modes), location(ops.Arg[vm.Location](step.Origin)))
	var node object.Value
	switch step.Kind {
	case dispatch.ReadData:
		node = w.tell("read_data", w.argument(step.Args[0], true))
	case dispatch.RequireGrad:
		node = w.tell("require_grad", w.argument(step.Args[0], true))
	case dispatch.CallOperator:
		node = w.call(step.Op, step.Args)
	}

	for i, result := range step.Results {
		if len(step.Results) > 1 && result != nil {
			w.name(result, w.tell("item", node, object.Int(i)))
		} else {
			w.name(result, node)
		}
	}
}

// name notes that a node gives a tensor, or a list of them.
func (w graphWriter) name(result any, node object.Value) {
	switch result := result.(type) {
	case *ops.Tensor:
		if result != nil {
			w.tensors[result] = w.tell("annotate", node, w.describe(result))
		}
	case []*ops.Tensor:
		for i, item := range result {
			w.name(item, w.tell("item", node, object.Int(i)))
		}
	}
}

// call leaves out the arguments that have their defaults, and so names the ones after them.
func (w graphWriter) call(op *ops.Op, args []any) object.Value {
	var positional []object.Value
	keywords := object.NewDict(w.t)
	for i, param := range op.Params {
		switch value := args[i]; {
		case param.Default != "" && isDefault(value, op.Defaults[i]):
		case param.KeywordOnly || len(positional) < i:
			keywords.SetStr(w.t, param.Name, w.argument(value, op.TakesNumbers))
		default:
			positional = append(positional, w.argument(value, op.TakesNumbers))
		}
	}
	unlisted := object.None
	if op.Index < 0 {
		unlisted = bind.Direct(op.Name, bind.NewFunction(op.Name, op).Call).Named(op.Name)
	}
	return w.tell("call", object.NewStr(op.Name), object.NewStr(op.Overload), unlisted,
		object.NewTuple(positional...), keywords)
}

func isDefault(value, fallback any) bool {
	switch value.(type) {
	case nil, bool, int, float64, string, graph.Int, graph.Scalar:
		return value == fallback
	}
	return false
}

func (w graphWriter) argument(value any, takesNumbers bool) object.Value {
	switch value := value.(type) {
	case *ops.Tensor:
		return w.tensor(value, takesNumbers)
	case []*ops.Tensor:
		return object.ListOf(w.t, value, func(x *ops.Tensor) object.Value { return w.tensor(x, takesNumbers) })
	case graph.Scalar:
		return w.number(value)
	case graph.Int:
		return w.number(graph.IntScalar(value))
	case []graph.Scalar:
		return argumentList(w, value)
	case []graph.Int:
		return argumentList(w, value)
	case []int:
		return argumentList(w, value)
	case []float64:
		return argumentList(w, value)
	case []bool:
		return argumentList(w, value)
	}
	return bind.Argument(w.t, value)
}

func argumentList[T any](w graphWriter, items []T) object.Value {
	return object.ListOf(w.t, items, func(item T) object.Value { return w.argument(item, true) })
}

func (w graphWriter) number(number graph.Scalar) object.Value {
	if number.IsConst() {
		return pytensor.FromScalar(w.t, number)
	}
	return w.numbers[number]
}

func (w graphWriter) tensor(x *ops.Tensor, takesNumbers bool) object.Value {
	switch {
	case x == nil:
		return object.None
	case x.Number == nil:
		return w.tensors[x]
	case takesNumbers && x.Rank() == 0 && x.DType == x.Number.DType():
		return w.number(*x.Number)
	}
	return w.tell("constant", argumentList(w, x.Sizes), w.number(*x.Number), meta.DType(x.DType))
}

// pythonRunner lets a back end's function stand for a listing. The calls in that are below __torch_function__.
func pythonRunner(function object.Value, listing *dispatch.Listing) capture.Runner {
	count := len(listing.Outputs)
	return func(t *object.Thread, tensors []*ops.Tensor, numbers []graph.Scalar) []*ops.Tensor {
		defer belowOverrides(t)()
		result := pytensor.Must(object.Call(t, function, operandValues(t, tensors, numbers)...))
		values, _ := meta.Items(t, result)
		isOther := func(v object.Value) bool { return !object.HasType(v, pytensor.BaseType) }
		if len(values) != count || slices.ContainsFunc(values, isOther) {
			diag.Raise(diag.Type, "the backend's function must give a tuple of %d tensor%s as the graph does, not %s",
				count, object.Plural(count), object.TypeName(result))
		}
		outputs := make([]*ops.Tensor, count)
		for i, value := range values {
			outputs[i] = value.(*pytensor.Tensor).Read(t)
		}
		return outputs
	}
}

// belowOverrides turns __torch_function__ off, until the function that it gives also undoes any change of modes.
func belowOverrides(t *object.Thread) (restore func()) {
	modes := pytensor.EditModes(t)
	overrides, others := modes.Overrides, modes.Context.Modes
	modes.Overrides = pytensor.NoOverrides
	return func() { pytensor.EditModes(t).Overrides, modes.Context.Modes = overrides, others }
}
