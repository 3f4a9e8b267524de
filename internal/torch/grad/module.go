// Package grad gives Python the tape: torch._C._autograd, and the members of Tensor that concern gradients.
// The classes that users see are written over it in lib/torch/autograd.
package grad

import (
	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

// Module is torch._C._autograd. Its natives break a captured graph, except those that only change a mode.
var Module = &object.ModuleDef{Name: "torch._C._autograd", Members: object.Members{
	"Node":        nodeType,
	"SavedTensor": savedType,

	"run_backward":     native(runBackward),
	"attach":           native(attach),
	"add_hook":         native(addHook),
	"push_saved":       native(pushSavedHooks),
	"pop_saved":        native(popSavedHooks),
	"set_anomaly":      native(setAnomaly),
	"anomaly":          native(anomalyEnabled).Pure(),
	"enter_level":      native(enterLevel),
	"exit_level":       native(exitLevel),
	"current_level":    native(currentLevel).Pure(),
	"make_dual":        native(makeDual),
	"unpack_dual":      native(unpackDual),
	"set_tangent":      native(setTangent),
	"call_below_level": native(callBelowLevel),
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

	context := pytensor.Context(t)
	if !accumulate {
		return wrapTensors(t,
			autograd.Gradients(context, tensorsOf(t, roots), tensorsOf(t, seeds), tensorsOf(t, inputs), options))
	}
	autograd.Backward(context, tensorsOf(t, roots), tensorsOf(t, seeds), tensorsOf(t, inputs), options)
	return object.None
}
