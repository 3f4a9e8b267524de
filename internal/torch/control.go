package torch

import (
	"slices"

	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/capture"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

// The natives under torch.cond and torch.while_loop. Each gives None unless it has put the operator in a graph,
// so when it breaks the graph and is run again, Python goes on to decide by itself.

// listBranch lists a Python function that gives a tensor, or a tuple or list of them. It gives that result too.
func listBranch(t *object.Thread, what string, function object.Value, params []*ops.Tensor) (*dispatch.Block, object.Value) {
	var layouts []graph.Layout
	for _, x := range params {
		layouts = append(layouts, ops.PreserveFormat.Like(x.Layout, x.DType))
	}
	var form object.Value
	block, err := capture.Speculate(t, diag.ControlFlow, what, layouts, false, func(inputs []*ops.Tensor) []*ops.Tensor {
		result := pytensor.Must(object.Call(t, function, tensorTuple(t, inputs).Items...)).(*object.Tuple)
		form = result.Items[1]
		return branchTensors(t, what, result.Items[0])
	})
	if err != nil {
		capture.BreakForError(t, diag.ControlFlow, what, err)
	}
	differentiated := pytensor.Context(t).Taping() &&
		slices.ContainsFunc(slices.Concat(params, block.Captured), autograd.RequiresGrad)
	if block.Generator != nil && differentiated {
		t.BreakFor(diag.ControlFlow, what+" draws random numbers, which its backward could not repeat")
	}
	return block, form
}

func branchTensors(t *object.Thread, what string, values object.Value) (tensors []*ops.Tensor) {
	for _, value := range pytensor.Must(object.Collect(t, values)) {
		x, ok := value.(*pytensor.Tensor)
		if !ok || !pytensor.IsPlain(t, x.Type()) && x.Type().Name != "Parameter" {
			t.BreakFor(diag.ControlFlow, what+" takes or gives a '"+object.TypeName(value)+"' object, which is not a plain tensor")
		}
		tensors = append(tensors, x.Read(t))
	}
	return tensors
}

func tensorTuple(t *object.Thread, tensors []*ops.Tensor) *object.Tuple {
	return object.TupleOf(tensors, func(x *ops.Tensor) object.Value { return pytensor.Wrap(t, x) })
}

// cond takes branches that give (tensors, form), where the form is a constant that says how the tensors were nested.
func cond(t *object.Thread, args object.Args) object.Value {
	var predicate *pytensor.Tensor
	var whenTrue, whenFalse object.Value
	unpack(t, args, "_cond(pred, true_fn, false_fn)", &predicate, &whenTrue, &whenFalse)
	if t.Recorder == nil {
		return object.None
	}
	const what = "a branch of torch.cond"
	yes, form := listBranch(t, what, whenTrue, nil)
	no, otherForm := listBranch(t, what, whenFalse, nil)
	sameKind := func(x, y *ops.Tensor) bool { return x.DType == y.DType && x.Rank() == y.Rank() }
	if !pytensor.Must(object.Equal(t, form, otherForm)) || !slices.EqualFunc(yes.Outputs, no.Outputs, sameKind) {
		t.BreakFor(diag.OperatorFailure, "the results of the branches of torch.cond differ in nesting, dtype or number of dimensions")
	}
	if !dispatch.Alike(yes.Outputs, no.Outputs) {
		t.BreakFor(diag.ControlFlow, what+" gives results of other sizes than the other's")
	}
	return object.NewTuple(tensorTuple(t, pytensor.Context(t).Cond(predicate.Read(t), yes, no)), form)
}

func whileLoop(t *object.Thread, args object.Args) object.Value {
	var test, body, carried, form object.Value
	unpack(t, args, "_while_loop(cond_fn, body_fn, carried, form)", &test, &body, &carried, &form)
	if t.Recorder == nil {
		return object.None
	}
	const what = "a function of torch.while_loop"
	start := branchTensors(t, what, carried)
	testBlock, _ := listBranch(t, what, test, start)
	bodyBlock, nextForm := listBranch(t, what, body, start)
	if !pytensor.Must(object.Equal(t, form, nextForm)) || !dispatch.Alike(start, bodyBlock.Outputs) {
		t.BreakFor(diag.ControlFlow, what+" gives results unlike its arguments")
	}
	return tensorTuple(t, pytensor.Context(t).While(testBlock, bodyBlock, start))
}

func init() {
	addDirect(internals, map[string]pytensor.Body{"_cond": cond, "_while_loop": whileLoop})
}
