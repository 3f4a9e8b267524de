package capture

import (
	"cmp"
	"slices"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

// A number or size that comes from a tensor's data, as from item() or a mask, is only known once the
// graph so far has run. So the segment ends there, and the next one takes it as a symbol. Under
// fullgraph that is allowed, but a branch on such a number is still a graph break.

// truthTests are the natives whose need for data is nothing but a decision.
var truthTests = []string{"__bool__", "__contains__", "allclose", "equal", "is_nonzero"}

// spellings say what a program wrote to reach a special method.
var spellings = map[string]string{
	"__bool__": "a test of truth", "__contains__": "`in`", "__getitem__": "this index", "__setitem__": "this index",
	"__index__": "use as an integer", "__int__": "int()", "__float__": "float()", "__complex__": "complex()",
	"__format__": "formatting", "__repr__": "formatting",
}

// NeedData implements pytensor.DataRecorder.
func (r *recorder) NeedData(name string) {
	why := stop{reason: cmp.Or(spellings[name], name) + " needs the data in a tensor", stack: r.call.execution.Stack()}
	why.cause, why.data = diag.TensorValue, true
	if slices.Contains(truthTests, name) {
		why.cause, why.data = diag.DataBranch, false
	}
	why.silent = why.data && r.call.function.FullGraph
	r.stop(why)
}

// taint marks a result as coming from data if one of its operands does.
func (r *recorder) taint(result value, x, y graph.Scalar) value {
	if !r.fromData[x] && !r.fromData[y] {
		return result
	}
	if traced, ok := result.(*object.Traced); ok {
		r.fromData[traced.Expr.(graph.Scalar)] = true
	} else {
		r.decidedAt = r.steps + 1
	}
	return result
}

// beforeBranch deals with a next instruction that would decide something from data.
func (r *recorder) beforeBranch() {
	condition, asserted := r.call.execution.Condition()
	switch condition := condition.(type) {
	case *pytensor.Tensor:
		if asserted && r.settings.CheckAssertions && r.assume(condition) {
			r.call.execution.AssumeTrue()
		}
	case *object.Traced:
		r.refuseBranch(r.fromData[condition.Expr.(graph.Scalar)] && !asserted)
	case object.Bool:
		r.noteUse(asserted)
		r.refuseBranch(r.decidedAt == r.steps && !asserted)
	}
}

// refuseBranch reports a break that only fullgraph cares about: otherwise a guard serves.
func (r *recorder) refuseBranch(onData bool) {
	if onData && r.call.function.FullGraph {
		r.Break(diag.NumberBranch, "a branch on a number that comes from a tensor's data")
	}
}

// assume adds a check that a tensor is true. If that fails, the interpreter reruns the segment and raises.
func (r *recorder) assume(condition *pytensor.Tensor) bool {
	x := condition.Read(r.t)
	if condition.Type() != pytensor.Class(r.t) || !x.Numel().Is(1) {
		return false
	}
	if !r.settings.SkipAssertions {
		r.context.Assert(x)
	}
	return true
}
