package grad

import (
	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

var savedType = object.NewType("torch._C._autograd.SavedTensor", object.ObjectType)

type savedTensor struct{ saved *autograd.Saved }

func (savedTensor) Type() *object.Type { return savedType }

func init() {
	savedType.Define(object.Members{
		"unpack": object.Method0(func(t *object.Thread, s savedTensor) (result object.Value, err error) {
			defer diag.Catch(&err)
			return pytensor.Wrap(t, s.saved.Unpack(pytensor.Context(t))), nil
		}),
	})
}

func editModes(t *object.Thread) *autograd.Modes { return pytensor.EditModes(t).Context.GradModes() }

func pushSavedHooks(t *object.Thread, args object.Args) object.Value {
	var pack, unpack object.Value
	pytensor.Check(args.Unpack(t, "push_saved(pack, unpack)", &pack, &unpack))

	modes := editModes(t)
	modes.SavedHooks = &autograd.SavedHooks{
		Outer: modes.SavedHooks,
		Pack: func(r autograd.Runner, tensor *ops.Tensor) any {
			return pytensor.Must(object.Call(threadOf(r), pack, pytensor.Wrap(threadOf(r), tensor)))
		},
		Unpack: func(r autograd.Runner, packed any) *ops.Tensor {
			result := pytensor.Must(object.Call(threadOf(r), unpack, packed.(object.Value)))
			tensor := tensorOrNil(threadOf(r), result)
			if tensor == nil {
				diag.Raise(diag.Type, "Output of saved tensor unpack_hook expected to be a Tensor but got result of type %s",
					object.TypeName(result))
			}
			return tensor
		},
	}
	return object.None
}

func popSavedHooks(t *object.Thread, _ object.Args) object.Value {
	if modes := editModes(t); modes.SavedHooks != nil {
		modes.SavedHooks = modes.SavedHooks.Outer
	}
	return object.None
}

// tracker calls a Python function that formats the stack.
type tracker struct {
	thread   *object.Thread
	describe object.Value
}

func (k tracker) Where() string {
	return pytensor.Must(object.ToStr(k.thread, pytensor.Must(object.Call(k.thread, k.describe))))
}

func setAnomaly(t *object.Thread, args object.Args) object.Value {
	var describe object.Value
	pytensor.Check(args.Unpack(t, "set_anomaly(describe_stack)", &describe))

	editModes(t).Anomaly = nil
	if describe != object.None {
		editModes(t).Anomaly = tracker{t, describe}
	}
	return object.None
}

func anomalyEnabled(t *object.Thread, _ object.Args) object.Value {
	return object.Bool(pytensor.Context(t).Anomaly != nil)
}
