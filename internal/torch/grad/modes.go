package grad

import (
	"slices"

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

	modes := pytensor.EditModes(t)
	modes.SavedHooks, modes.Context.SavedHooks = append(slices.Clip(modes.SavedHooks), pack, unpack), savedHooks
	return object.None
}

func popSavedHooks(t *object.Thread, _ object.Args) object.Value {
	modes := pytensor.EditModes(t)
	if modes.SavedHooks = modes.SavedHooks[:max(len(modes.SavedHooks)-2, 0)]; len(modes.SavedHooks) == 0 {
		modes.Context.SavedHooks = nil
	}
	return object.None
}

// savedHooks calls the innermost hooks of a thread. Those stay Python values, which capture can rebuild.
var savedHooks = &autograd.SavedHooks{
	Pack: func(r autograd.Runner, tensor *ops.Tensor) any {
		t := threadOf(r)
		stack := pytensor.ModesOf(t).SavedHooks
		stored := packed{stack[len(stack)-1], pytensor.Must(object.Call(t, stack[len(stack)-2], pytensor.Wrap(t, tensor)))}
		if t.Recorder != nil {
			return unpackAhead(t, stored)
		}
		return stored
	},
	Unpack: func(r autograd.Runner, stored any) *ops.Tensor { return stored.(packed).unpack(threadOf(r)) },
}

// packed is what a pack hook gave, with the hook that reads it.
type packed struct{ hook, value object.Value }

func (p packed) unpack(t *object.Thread) *ops.Tensor {
	result := pytensor.Must(object.Call(t, p.hook, p.value))
	tensor := tensorOrNil(t, result)
	if tensor == nil {
		diag.Raise(diag.Type, "Output of saved tensor unpack_hook expected to be a Tensor but got result of type %s",
			object.TypeName(result))
	}
	return tensor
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
