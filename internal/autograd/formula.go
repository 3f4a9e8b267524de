package autograd

import (
	"slices"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/ops/schema"
)

// formula is the Function of an operator with an entry in derivatives.yaml.
type formula struct {
	rule *ops.Derivative
	// slots says which argument each of the node's next edges belongs to.
	slots []slot
	// args and results have layouts in place of tensors. saved has the tensors for some of those.
	args, results []any
	saved         map[*ops.Tensor]*Saved
	// origin is that of a recorded call's nodes, which the nodes of its gradients share.
	origin int
}

// slot is a tensor parameter, or an item of a list parameter.
type slot struct {
	param, item int
}

// derivativeOf gives an operator's entry, or one that fails if it is ever used.
func derivativeOf(op *ops.Op) *ops.Derivative {
	if op.Derivative != nil {
		return op.Derivative
	}
	rule := &ops.Derivative{Node: "NotImplemented"}
	if op.IsFactory {
		return rule
	}
	rule.Outputs = tensorPositions(op.Results)
	rule.Backward = []ops.Formula{{Targets: tensorPositions(op.Params), Eval: func(*ops.Frame) []any {
		diag.Raise(diag.NotImplemented, "derivative for aten::%s is not implemented", op.Name)
		return nil
	}}}
	return rule
}

func tensorPositions(fields []schema.Field) []int {
	var positions []int
	for i, field := range fields {
		if field.Type.Base == schema.Tensor {
			positions = append(positions, i)
		}
	}
	return positions
}

// items gives an argument or result as a list of tensors, which may have nils.
func items(value any) []*ops.Tensor {
	if list, ok := value.([]*ops.Tensor); ok {
		return list
	}
	return []*ops.Tensor{ops.Arg[*ops.Tensor](value)}
}

func outputsOf(rule *ops.Derivative, results []any) []*ops.Tensor {
	var outputs []*ops.Tensor
	for _, position := range rule.Outputs {
		outputs = append(outputs, items(results[position])...)
	}
	return outputs
}

// record makes the node for a call, unless no gradient can flow through it.
// r may be nil if the rule saves nothing.
func record(r Runner, rule *ops.Derivative, args, results []any) {
	f := &formula{rule: rule}
	var next []Edge
	for param, arg := range args {
		if !rule.Differentiates(param) {
			continue
		}
		for item, t := range items(arg) {
			if t != nil {
				f.slots, next = append(f.slots, slot{param, item}), append(next, EdgeOf(t))
			}
		}
	}
	if !slices.ContainsFunc(next, func(e Edge) bool { return e.Node != nil }) {
		return
	}

	outputs := outputsOf(rule, results)
	node := NewNode(rule.Node, f, next, make([]graph.Layout, len(outputs)))
	for i, output := range outputs {
		if output != nil {
			node.Outputs[i] = output.Layout
		}
		if output != nil && isDifferentiable(output) {
			SetEdge(output, Edge{node, i})
		}
	}
	if r != nil && r.GradModes().Anomaly != nil {
		node.Origin = r.GradModes().Anomaly.Where()
	}
	if r != nil && r.Tracer() != nil {
		f.origin = r.Tracer().Graph.Origin
	}
	f.save(r, node, args, results)
}

// save keeps the tensors that are read by the formulas of the inputs that require grad.
func (f *formula) save(r Runner, node *Node, args, results []any) {
	var savedArgs, savedResults uint32
	for _, part := range f.rule.Backward {
		if slices.Contains(f.mask(part, func(i int) bool { return node.Next[i].Node != nil }), true) {
			savedArgs, savedResults = savedArgs|part.SavedArgs, savedResults|part.SavedResults
		}
	}
	f.args, f.results = f.strip(r, args, savedArgs), f.strip(r, results, savedResults)
}

func (f *formula) strip(r Runner, values []any, keep uint32) []any {
	stripped := make([]any, len(values))
	for i := range values {
		stripped[i] = ops.MapTensors(values[i:i+1], func(t *ops.Tensor) *ops.Tensor {
			layout := &ops.Tensor{Layout: t.Layout, Number: t.Number}
			if keep&(1<<i) != 0 && t.Number == nil {
				if f.saved == nil {
					f.saved = map[*ops.Tensor]*Saved{}
				}
				f.saved[layout] = Save(r, t)
			}
			return layout
		})[0]
	}
	return stripped
}

// mask tells, for each target of a formula, whether any of its edges is wanted.
func (f *formula) mask(part ops.Formula, wanted func(edge int) bool) []bool {
	mask := make([]bool, len(part.Targets))
	for i, s := range f.slots {
		if target := slices.Index(part.Targets, s.param); target >= 0 && wanted(i) {
			mask[target] = true
		}
	}
	return mask
}

func (f *formula) Release() {
	for _, saved := range f.saved {
		saved.Release()
	}
}

func (f *formula) Backward(pass *Pass, node *Node, grads []ops.Value, needed []bool) []ops.Value {
	if f.origin != 0 && pass.Runner.Tracer() != nil {
		pass.Runner.Tracer().Graph.Origin = f.origin
	}
	unpack := func(layout *ops.Tensor) *ops.Tensor {
		if saved := f.saved[layout]; saved != nil {
			return saved.Unpack(pass.Runner)
		}
		return layout
	}
	frame := ops.Frame{
		Builder: pass.Runner, Retain: pass.RetainGraph, Grads: pass.Materialize(node, grads),
		Args: ops.MapTensors(f.args, unpack), Results: ops.MapTensors(f.results, unpack),
	}

	inputGrads := make([]ops.Value, len(f.slots))
	for _, part := range f.rule.Backward {
		if frame.Mask = f.mask(part, func(i int) bool { return needed[i] }); !slices.Contains(frame.Mask, true) {
			continue
		}
		values := part.Eval(&frame)
		for i, s := range f.slots {
			if target := slices.Index(part.Targets, s.param); target >= 0 && needed[i] {
				inputGrads[i] = ops.Bind(pass.Runner, items(values[target])[s.item])
			}
		}
	}
	claimFresh(pass, &frame, inputGrads)
	return inputGrads
}

// claimFresh claims the gradients that are not views of anything that the formulas were given.
func claimFresh(pass *Pass, frame *ops.Frame, grads []ops.Value) {
	given := slices.Collect(ops.Tensors(slices.Concat(frame.Args, frame.Results, []any{ops.TensorsOf(frame.Grads)})))
	for grad := range ops.Tensors([]any{ops.TensorsOf(grads)}) {
		if !slices.ContainsFunc(given, func(t *ops.Tensor) bool { return t.Storage == grad.Storage }) {
			pass.claim(grad.Storage)
		}
	}
}
