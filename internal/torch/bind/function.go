// Package bind makes Python functions of operators. It chooses among overloads by their schemas, converts arguments
// and results, and lets __torch_function__ take over any call.
package bind

import (
	"slices"
	"sync"

	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/torch/meta"
)

// Function is the overloads that share a name in one namespace.
type Function struct {
	name       string
	method     bool
	overloads  []*ops.Op
	once       sync.Once
	signatures []*signature
}

// NewFunction makes a function of the given overloads, which are tried in order.
func NewFunction(name string, overloads ...*ops.Op) *Function {
	return &Function{name: name, overloads: overloads}
}

// Most operators are never called, so a start-up does not pay for their signatures.
func (f *Function) prepare() {
	for _, op := range f.overloads {
		f.signatures = append(f.signatures, newSignature(op, f.method))
	}
	if len(f.signatures) > 0 && slices.Contains(scaleFirst, f.name) {
		f.signatures = append(f.signatures, f.signatures[0].withScaleFirst())
	}
}

// Call is the function's body.
func (f *Function) Call(t *object.Thread, args object.Args) object.Value {
	if len(f.overloads) == 0 {
		diag.Raise(diag.NotImplemented, "torch.%s is not implemented", f.name)
	}
	result := f.Try(t, args)
	if result == object.NotImplemented {
		diag.Raise(diag.Type, "%s", f.explain(t, args))
	}
	return result
}

// Try is Call, but gives NotImplemented if no overload takes the arguments.
func (f *Function) Try(t *object.Thread, args object.Args) object.Value {
	f.once.Do(f.prepare)
	for _, wanted := range [...]fit{exact, throughData} {
		for _, s := range f.signatures {
			var b binding
			if s.match(t, args, wanted, &b).reason == accepted {
				return s.call(t, &b)
			}
		}
	}
	return object.NotImplemented
}

func (s *signature) call(t *object.Thread, b *binding) object.Value {
	if s.op.IsFactory {
		b.Check(t)
	}
	if s.op.ChangesLayout() {
		b.values[0].(*pytensor.Tensor).Write(t)
	}
	args := s.convert(t, b)
	if !object.IsNone(b.out) {
		return s.callInto(t, args, b.out)
	}

	result := results(t, s.op, pytensor.Context(t).Call(s.op, args))
	if x, ok := result.(*pytensor.Tensor); ok && s.op.IsFactory {
		b.Finish(t, x)
	}
	return result
}

// callInto is the out= form.
func (s *signature) callInto(t *object.Thread, args []any, out object.Value) object.Value {
	context := pytensor.Context(t)
	targets := s.targets(t, out)
	if at := s.find("dtype"); at >= 0 && args[at] == nil && s.op.IsFactory {
		args[at] = targets[0].Read(t).DType
	}
	for tensor := range ops.Tensors(append(args[:len(args):len(args)], targets[0].Read(t))) {
		if !context.NoGrad && autograd.RequiresGrad(tensor) {
			diag.Raise(diag.Runtime, "%s(): functions with out=... arguments don't support automatic differentiation, "+
				"but one of the arguments requires grad.", s.op.Name)
		}
	}

	stored := 0
	return results(t, s.op, ops.MapTensors(context.Call(s.op, args), func(result *ops.Tensor) *ops.Tensor {
		if stored == len(targets) {
			diag.Raise(diag.Runtime, "%s(): argument 'out' has only %d tensors", s.op.Name, stored)
		}
		target := targets[stored]
		stored++
		if dtype := target.Read(t).DType; len(s.op.Results) > 1 && dtype != result.DType {
			diag.Raise(diag.Runtime, "Expected out tensor to have dtype %v, but got %v instead", result.DType, dtype)
		}
		if !graph.Equal(target.Read(t).Sizes, result.Sizes) {
			target.Write(t)
		}
		ops.Into(target.Value(t), ops.Bind(context, result))
		return target.Read(t)
	}))
}

func (s *signature) targets(t *object.Thread, out object.Value) []*pytensor.Tensor {
	items, several := meta.Items(t, out)
	if !several {
		items = []object.Value{out}
	}
	var targets []*pytensor.Tensor
	for _, item := range items {
		if x, ok := item.(*pytensor.Tensor); ok {
			targets = append(targets, x)
		}
	}
	if len(targets) != len(items) || len(targets) < max(len(s.op.Results), 1) {
		diag.Raise(diag.Type, "%s(): argument 'out' must be a Tensor for each result, not %s",
			s.op.Name, object.TypeName(out))
	}
	return targets
}

// Options are the keywords that every factory of tensors takes, besides dtype.
type Options struct {
	device, layout, pinMemory, requiresGrad object.Value
}

// Take keeps a keyword's value, and reports false if it is not one of the options.
func (o *Options) Take(name string, value object.Value) bool {
	switch name {
	case "device":
		o.device = value
	case "layout":
		o.layout = value
	case "pin_memory":
		o.pinMemory = value
	case "requires_grad":
		o.requiresGrad = value
	default:
		return false
	}
	return true
}

// Check refuses a tensor that cannot be made.
func (o *Options) Check(t *object.Thread) {
	meta.RequireCPU(t, o.device)
	if !object.IsNone(o.layout) && o.layout != meta.Strided {
		diag.Raise(diag.NotImplemented, "tensors of layout %s are not implemented", object.Describe(t, o.layout))
	}
	if o.pinMemory == object.True {
		diag.Raise(diag.Runtime, "pin_memory needs an accelerator, and Magneto runs on the CPU only")
	}
	if !object.IsNone(o.requiresGrad) && o.requiresGrad.Type() != object.BoolType {
		diag.Raise(diag.Type, "argument 'requires_grad' must be bool, not %s", object.TypeName(o.requiresGrad))
	}
}

// Finish applies the options to the new tensor.
func (o *Options) Finish(t *object.Thread, x *pytensor.Tensor) {
	if o.requiresGrad == object.True {
		pytensor.Check(autograd.SetRequiresGrad(x.Write(t), true))
	}
}
