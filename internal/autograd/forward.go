package autograd

import (
	"slices"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// Level is one level of forward mode. Levels nest, and a tensor may have a tangent at each.
type Level struct {
	Outer *Level
}

// tangent is a tensor's derivative at one level.
type tangent struct {
	level *Level
	value *ops.Tensor
	// ofBase is the tangent of a view's base when value was set. If that has moved on, the base was written to.
	ofBase *ops.Tensor
}

func mayHaveTangent(t *ops.Tensor) bool {
	return peek(t).tangents != nil || baseOf(t) != nil && peek(t.Base).tangents != nil
}

func (l *Level) stored(t *ops.Tensor) tangent {
	for _, candidate := range peek(t).tangents {
		if candidate.level == l {
			return candidate
		}
	}
	return tangent{}
}

// SetTangent gives a tensor a tangent of its own shape and dtype.
func (l *Level) SetTangent(t, value *ops.Tensor) {
	next := tangent{level: l, value: value}
	if base := baseOf(t); base != nil {
		next.ofBase = l.stored(base).value
	}
	h := historyOf(t)
	h.tangents = append(slices.DeleteFunc(h.tangents, func(old tangent) bool { return old.level == l }), next)
}

// Tangent gives a tensor's tangent, or nil.
func (l *Level) Tangent(r Runner, t *ops.Tensor) *ops.Tensor {
	if base := baseOf(t); base != nil && l.stored(base).value != l.stored(t).ofBase {
		defer l.hide(r.GradModes())()
		_, part := relaid(ops.Bind(r, l.stored(base).value), base.Layout, t.Layout)
		l.SetTangent(t, part.Tensor())
	}
	return l.stored(t).value
}

// Primal gives a view of a tensor without its tangent.
func (l *Level) Primal(r Runner, t *ops.Tensor) *ops.Tensor {
	defer l.hide(r.GradModes())()
	primal := ops.Bind(r, t).Alias().Tensor()
	primal.Base = nil
	return primal
}

// MakeDual gives a view of primal that has a tangent.
func (l *Level) MakeDual(r Runner, primal, value *ops.Tensor) *ops.Tensor {
	switch {
	case !isDifferentiable(primal):
		diag.Raise(diag.Value, "Expected primal to be floating point or complex, but got: torch.%v", primal.DType)
	case !graph.Equal(primal.Sizes, value.Sizes):
		diag.Raise(diag.Runtime, "Trying to set a forward gradient that has a different size than that of the original "+
			"Tensor. Tensor is of size %s while the given forward gradient is of size %s.",
			ops.FormatSizes(primal.Sizes), ops.FormatSizes(value.Sizes))
	}
	dual := l.Primal(r, primal)
	l.SetTangent(dual, ops.Bind(r, value).Cast(primal.DType).Tensor())
	return dual
}

// hide closes this level and the inner ones, until the function that it gives is called.
func (l *Level) hide(modes *Modes) func() {
	innermost := modes.Duals
	modes.Duals = l.Outer
	return func() { modes.Duals = innermost }
}

// propagate gives the results of a call their tangents. Outer levels go first, since inner formulas read results.
func (l *Level) propagate(r Runner, op *ops.Op, rule *ops.Derivative, args, results []any) {
	if l == nil || !slices.ContainsFunc(outputsOf(rule, results), hasTangents) {
		return
	}
	l.Outer.propagate(r, op, rule, args, results)
	defer l.hide(r.GradModes())()

	frame := ops.Frame{Builder: &sparing{Runner: r}, Args: args, Results: results}
	if !l.bindTangents(&frame, rule) {
		return
	}
	if len(rule.Forward) == 0 {
		diag.Raise(diag.NotImplemented, "Trying to use forward AD with %s that does not support it.", op.Name)
	}
	for _, part := range rule.Forward {
		for i, value := range part.Eval(&frame) {
			for item, result := range items(results[part.Targets[i]]) {
				if hasTangents(result) && value != nil {
					l.SetTangent(result, fitTangent(ops.Bind(r, items(value)[item]), result.Layout))
				}
			}
		}
	}
}

func hasTangents(t *ops.Tensor) bool { return t != nil && isDifferentiable(t) }

// bindTangents fills in the frame's tangents, with zeros for missing ones, and reports whether any is not missing.
func (l *Level) bindTangents(frame *ops.Frame, rule *ops.Derivative) (found bool) {
	builder := frame.Builder.(*sparing)
	frame.Tangents = slices.Clone(frame.Args)
	for param := range frame.Args {
		if !rule.Differentiates(param) {
			continue
		}
		frame.Tangents[param] = ops.MapTensors(frame.Args[param:param+1], func(t *ops.Tensor) *ops.Tensor {
			if value := l.Tangent(builder.Runner, t); value != nil {
				found = true
				return value
			}
			return builder.zeros(t)
		})[0]
	}
	return found
}

func fitTangent(value ops.Value, result graph.Layout) *ops.Tensor {
	value = value.Cast(result.DType)
	if !graph.Equal(value.Sizes(), result.Sizes) {
		value = value.Expand(result.Sizes)
	}
	return value.Tensor()
}

// sparing is the builder of forward formulas. A missing tangent stays zero when it is scaled, even by inf or NaN.
type sparing struct {
	Runner
	missing []*ops.Tensor
}

func (s *sparing) zeros(like *ops.Tensor) *ops.Tensor {
	zero := ops.Number(s, 0).Tensor()
	if like.Number == nil {
		zero = ops.Zeros(s.Runner, like.Sizes, like.DType).Tensor()
	}
	s.missing = append(s.missing, zero)
	return zero
}

func (s *sparing) Call(op *ops.Op, args []any) []any {
	isMissing := func(position int) bool { return slices.Contains(s.missing, args[position].(*ops.Tensor)) }
	results := s.Runner.Call(op, args)
	if (op == ops.OpMul || op == ops.OpDiv || op == ops.OpNeg) && isMissing(0) || op == ops.OpMul && isMissing(1) {
		return []any{s.zeros(results[0].(*ops.Tensor))}
	}
	return results
}
