package dispatch

import (
	"cmp"
	"slices"
	"sync"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// Alike reports whether two lists of tensors have the same dtypes and sizes, and their dimensions in the same order.
func Alike(a, b []*ops.Tensor) bool {
	return slices.EqualFunc(a, b, func(x, y *ops.Tensor) bool {
		return x.DType == y.DType && graph.Equal(x.Sizes, y.Sizes) &&
			(x.IsEmpty() || sameStrides(denseLayout(x), denseLayout(y)))
	})
}

func sameStrides(a, b graph.Layout) bool {
	for dim, size := range a.Sizes {
		if !size.Is(1) && !a.Strides[dim].Eq(b.Strides[dim]) {
			return false
		}
	}
	return true
}

func isTrue(c *Context, predicate *ops.Tensor) bool {
	view := ops.Bind(c, predicate).Any().Data()
	return view.Int(view.Offset) != 0
}

// Assert fails, when it runs, unless a tensor of one element is true.
func (c *Context) Assert(condition *ops.Tensor) { c.Call(assertion(), []any{[]*ops.Tensor{condition}}) }

var assertion = sync.OnceValue(func() *ops.Op {
	op := newOperator("_assert_async", ops.Lowering, 1, 0)
	op.Results = nil
	op.Implement(func(b ops.Builder, args []any) []any {
		tracer := b.(*ops.Tracer)
		truth := tracer.Cast(ops.ValuesArg(b, args[0])[0], dense.Bool)
		tracer.Check(truth, truth, diag.Assertion, "an assertion failed")
		return nil
	})
	return op
})

// Cond runs one of two blocks, which have no parameters and whose outputs are Alike.
func (c *Context) Cond(predicate *ops.Tensor, yes, no *Block) []*ops.Tensor {
	engine, split := c.Engine, 1+len(yes.Captured)
	runYes, runNo := yes.fused(engine), no.fused(engine)
	cond := opaque{name: "cond", generator: cmp.Or(yes.Generator, no.Generator)}
	cond.run = func(c *Context, operands []*ops.Tensor) []*ops.Tensor {
		if isTrue(c, operands[0]) {
			return runYes(c, operands[1:split])
		}
		return runNo(c, operands[split:])
	}
	cond.layouts = func(t *ops.Tracer, operands []*ops.Tensor) (layouts []graph.Layout) {
		t.Speculate(func() { layouts = mapEach(runYes(engine.contextOf(t), operands[1:split]), denseLayout) })
		return layouts
	}
	return asFunction(cond.operator(engine))(c, slices.Concat([]*ops.Tensor{predicate}, yes.Captured, no.Captured))
}

// While replaces carried with the outputs of body, which are Alike, for as long as the output of test is true.
func (c *Context) While(test, body *Block, carried []*ops.Tensor) []*ops.Tensor {
	count, split := len(carried), len(carried)+len(test.Captured)
	runTest, runBody := test.fused(c.Engine), body.fused(c.Engine)
	loop := opaque{name: "while_loop", generator: cmp.Or(test.Generator, body.Generator)}
	loop.run = func(c *Context, operands []*ops.Tensor) []*ops.Tensor {
		state := mapEach(operands[:count], func(x *ops.Tensor) *ops.Tensor { return ops.Bind(c, x).Clone().Tensor() })
		for isTrue(c, runTest(c, slices.Concat(state, operands[count:split]))[0]) {
			state = runBody(c, slices.Concat(state, operands[split:]))
		}
		return state
	}
	loop.layouts = func(_ *ops.Tracer, operands []*ops.Tensor) []graph.Layout {
		return mapEach(operands[:count], denseLayout)
	}
	return asFunction(loop.operator(c.Engine))(c, slices.Concat(carried, test.Captured, body.Captured))
}
