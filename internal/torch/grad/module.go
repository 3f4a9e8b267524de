// Package grad gives Python the tape: torch._C._autograd, and the members of Tensor that concern gradients.
// The classes that users see are written over it in lib/torch/autograd.
package grad

import (
	"slices"

	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/capture"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

// Module is torch._C._autograd.
var Module = &object.ModuleDef{Name: "torch._C._autograd", Members: object.Members{
	"Node":        nodeType,
	"SavedTensor": savedType,

	// These break a captured graph, since they leave state that a compiled call would not.
	"add_hook":    native(addHook).Breaking(diag.TapeUse),
	"set_anomaly": native(setAnomaly),
	"set_tangent": native(setTangent),

	"attach":           native(attach).Pure(),
	"push_saved":       native(pushSavedHooks).Pure(),
	"pop_saved":        native(popSavedHooks).Pure(),
	"run_backward":     native(runBackward).Pure(),
	"anomaly":          native(anomalyEnabled).Pure(),
	"enter_level":      native(enterLevel).Pure(),
	"exit_level":       native(exitLevel).Pure(),
	"current_level":    native(currentLevel).Pure(),
	"make_dual":        native(makeDual).Pure(),
	"unpack_dual":      native(unpackDual).Pure(),
	"call_below_level": native(callBelowLevel).Pure(),
	"watch":            native(watch).Pure(),
	"unwatch":          native(unwatch).Pure(),
	"is_live":          native(isLive).Pure(),
}}

func native(body pytensor.Body) *object.Builtin {
	return object.Func(func(t *object.Thread, args object.Args) (object.Value, error) {
		return pytensor.Run(t, "autograd", body, args)
	})
}

// threadOf gives the thread that a callback runs on, which need not be the one that registered it.
func threadOf(r autograd.Runner) *object.Thread { return r.(*dispatch.Context).Owner.(*object.Thread) }

// tensorOrNil unwraps a tensor, and gives nil for anything else.
func tensorOrNil(t *object.Thread, v object.Value) *ops.Tensor {
	if x, ok := v.(*pytensor.Tensor); ok {
		return x.Read(t)
	}
	return nil
}

func tensorsOf(t *object.Thread, sequence object.Value) []*ops.Tensor {
	values := pytensor.Must(object.Collect(t, sequence))
	tensors := make([]*ops.Tensor, len(values))
	for i, value := range values {
		tensors[i] = tensorOrNil(t, value)
	}
	return tensors
}

func wrapTensors(t *object.Thread, tensors []*ops.Tensor) *object.Tuple {
	return object.TupleOf(tensors, func(tensor *ops.Tensor) object.Value { return pytensor.Wrap(t, tensor) })
}

func wrapGrads(t *object.Thread, grads []ops.Value) *object.Tuple {
	return wrapTensors(t, ops.TensorsOf(grads))
}

// unwrapGrads reads what a user's callback gave: a tensor or None for each of count gradients.
func unwrapGrads(t *object.Thread, from string, sequence object.Value, count int) []ops.Value {
	values := pytensor.Must(object.Collect(t, sequence))
	if len(values) != count {
		diag.Raise(diag.Runtime, "%s returned an incorrect number of gradients (expected %d, got %d)", from, count, len(values))
	}
	grads := make([]ops.Value, count)
	for i, value := range values {
		if grads[i] = ops.Bind(pytensor.Context(t), tensorOrNil(t, value)); !grads[i].Defined() && value != object.None {
			diag.Raise(diag.Type, "expected Variable or None (got %s)", object.TypeName(value))
		}
	}
	return grads
}

func runBackward(t *object.Thread, args object.Args) object.Value {
	var roots, seeds, inputs object.Value
	var options autograd.Options
	var accumulate bool
	pytensor.Check(args.Unpack(t, "run_backward(roots, seeds, inputs, retain_graph, create_graph, accumulate)",
		&roots, &seeds, &inputs, &options.RetainGraph, &options.CreateGraph, &accumulate))

	context, from, weights, to := pytensor.Context(t), tensorsOf(t, roots), tensorsOf(t, seeds), tensorsOf(t, inputs)
	switch {
	case accumulate && t.Recorder != nil:
		capture.RecordBackward(t, from, weights, to, options)
	case accumulate:
		autograd.Backward(context, from, weights, to, options)
	default:
		if t.Recorder != nil && slices.ContainsFunc(pytensor.Must(object.Collect(t, inputs)), isOld(t)) {
			capture.AdmitPass(t, from)
		}
		return wrapTensors(t, context.Gradients(from, weights, to, options))
	}
	return object.None
}

// isOld tells the tensors whose nodes may be older than the recording. A pass runs no node below its inputs.
func isOld(t *object.Thread) func(object.Value) bool {
	return func(v object.Value) bool {
		x, ok := v.(*pytensor.Tensor)
		return !ok || !t.IsNew(x)
	}
}

func onlyTensor(t *object.Thread, args object.Args) *ops.Tensor {
	var x *pytensor.Tensor
	pytensor.Check(args.Unpack(t, "transform(tensor)", &x))
	return x.Read(t)
}

func watch(t *object.Thread, args object.Args) object.Value {
	return pytensor.Wrap(t, autograd.Watch(pytensor.Context(t), onlyTensor(t, args)))
}

func unwatch(t *object.Thread, args object.Args) object.Value {
	autograd.Unwatch(onlyTensor(t, args))
	return object.None
}

func isLive(t *object.Thread, args object.Args) object.Value {
	return object.Bool(autograd.IsLive(onlyTensor(t, args)))
}
