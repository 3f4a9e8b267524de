package grad

import (
	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

var nodeType = object.NewType("torch._C._autograd.Node", object.ObjectType)

// node is a grad_fn. Its class is a Python one that is named after the operator.
// The context of a custom function is one too, and has no node until its forward has run.
type node struct {
	object.Object
	node *autograd.Node
}

func init() {
	nodeType.Define(object.Members{
		"__new__": object.Constructor(func(t *object.Thread, class *object.Type, _ object.Args) (object.Value, error) {
			return &node{Object: object.NewObject(t, class)}, nil
		}).Pure(),
		"next_functions": object.Getter(func(t *object.Thread, n *node) (result object.Value, err error) {
			defer diag.Catch(&err)
			return object.TupleOf(n.attached().Next, func(edge autograd.Edge) *object.Tuple {
				return object.NewTuple(wrapNode(t, edge.Node), object.Int(edge.Output))
			}), nil
		}),
		"variable": object.Getter(func(t *object.Thread, n *node) (object.Value, error) {
			if n.node == nil || n.node.Leaf() == nil {
				return nil, object.NoAttribute(t, n, object.NewStr("variable"))
			}
			return pytensor.Wrap(t, n.node.Leaf()), nil
		}),
	})
}

// Fields implements object.Stateful.
func (n *node) Fields() []any { return []any{&n.node} }

func (n *node) attached() *autograd.Node {
	if n.node == nil {
		diag.Raise(diag.Runtime, "this context is not on the tape yet: its forward has not returned")
	}
	return n.node
}

func wrapNode(t *object.Thread, inner *autograd.Node) object.Value {
	if inner == nil {
		return object.None
	}
	if inner.Owner == nil {
		graph := pytensor.Must(t.Import("torch.autograd.graph"))
		class := pytensor.Must(object.CallMethod(t, graph, "_node_class", object.NewStr(inner.Name)))
		inner.Owner = &node{object.NewObject(t, class.(*object.Type)), inner}
	}
	return inner.Owner.(*node)
}

// addHook registers a callback of (grads, outputs) that gives the grads to go on with. It gives a function that undoes this.
func addHook(t *object.Thread, args object.Args) object.Value {
	var target *node
	var kind string
	var callback object.Value
	hook := &autograd.Hook{}
	pytensor.Check(args.Unpack(t, "add_hook(node, kind, callback, output?)", &target, &kind, &callback, &hook.Output))

	hook.Call = func(r autograd.Runner, grads, outputs []ops.Value) []ops.Value {
		t := threadOf(r)
		result := pytensor.Must(object.Call(t, callback, wrapGrads(t, grads), wrapGrads(t, outputs)))
		return unwrapGrads(t, "a hook", result, len(grads))
	}
	hooks := target.attached().Hooks()
	list := map[string]*[]*autograd.Hook{
		"tensor": &hooks.Tensor, "pre": &hooks.Pre, "post": &hooks.Post, "accumulated": &hooks.Accumulated,
	}[kind]
	*list = append(*list, hook)

	return object.Func0(func(*object.Thread) (object.Value, error) {
		hooks.Remove(hook)
		return object.None, nil
	}).Named("remove")
}

// custom is the Function of a torch.autograd.Function.
type custom struct {
	context *node
	saved   []*autograd.Saved
}

func (c *custom) Backward(pass *autograd.Pass, n *autograd.Node, grads []ops.Value, _ []bool) []ops.Value {
	t := threadOf(pass.Runner)
	if materializes(t, c.context) {
		grads = pass.Materialize(n, grads)
	}
	result := pytensor.Must(object.CallMethod(t, c.context, "_backward", wrapGrads(t, grads)))
	return unwrapGrads(t, "function "+n.Name, result, len(n.Next))
}

func materializes(t *object.Thread, context *node) bool {
	return pytensor.Must(object.Truth(t, pytensor.Must(object.GetAttr(t, context, "materialize_grads"))))
}

func (c *custom) Release() {
	for _, saved := range c.saved {
		saved.Release()
	}
}

// attach puts a custom function's call on the tape. It gives the outputs, with None for what is not a tensor,
// and a SavedTensor or None for each tensor to save.
func attach(t *object.Thread, args object.Args) object.Value {
	var context *node
	var inputs, outputs, dirty, constant, toSave object.Value
	pytensor.Check(args.Unpack(t, "attach(context, inputs, outputs, dirty, non_differentiable, to_save)",
		&context, &inputs, &outputs, &dirty, &constant, &toSave))

	function, runner := &custom{context: context}, pytensor.Context(t)
	call := autograd.Custom{
		Name: context.Type().Name, Function: function, Inputs: tensorsOf(t, inputs), Outputs: tensorsOf(t, outputs),
		Dirty: tensorsOf(t, dirty), NonDifferentiable: tensorsOf(t, constant),
	}
	if t.Recorder != nil {
		return object.NewTuple(wrapTensors(t, attachCaptured(t, context, call)), object.NewTuple())
	}
	inner, results := call.Attach(runner)
	t.Write(context)
	context.node, inner.Owner = inner, context

	handles := object.TupleOf(tensorsOf(t, toSave), func(tensor *ops.Tensor) object.Value {
		if tensor == nil {
			return object.None
		}
		saved := autograd.Save(runner, tensor)
		function.saved = append(function.saved, saved)
		return savedTensor{saved}
	})
	return object.NewTuple(wrapTensors(t, results), handles)
}
