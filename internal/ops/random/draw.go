// Package random holds the operators that draw from a generator, in the order and amounts that PyTorch does on a CPU.
package random

import (
	"cmp"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/parallel"
)

// draw runs Go code that fills a dense view from a generator, or from the default one.
func draw(
	t *ops.Tracer, name string, g *dense.Generator, layout graph.Layout,
	fill func(g *dense.Generator, out dense.View, in []dense.View), in ...ops.Value,
) ops.Value {
	g = cmp.Or(g, t.Defaults().Generator)
	run := func(_ *parallel.Turn, in, out []dense.View) error {
		g.Exclusively(func() { fill(g, out[0], in) })
		return nil
	}
	return t.Routine(&graph.RoutineAttr{Name: name, Results: []graph.Layout{layout}, Run: run, Generator: g}, in...)[0]
}

// overwrite is draw into self, whose elements are drawn in the order that they have in memory.
func overwrite(
	t *ops.Tracer, name string, g *dense.Generator, self ops.Value,
	fill func(g *dense.Generator, out dense.View, in []dense.View), in ...ops.Value,
) ops.Value {
	if self.DType().IsComplex() {
		ops.RefuseDType(name, self.DType())
	}
	t.Assign(self, draw(t, name, g, ops.PreserveFormat.Like(self.Layout(), self.DType()), fill, in...))
	return self
}

// sample is overwrite with one call of next for each element.
func sample(
	t *ops.Tracer, name string, g *dense.Generator, self ops.Value, next func(*dense.Generator) float64,
) ops.Value {
	return overwrite(t, name, g, self, func(g *dense.Generator, out dense.View, _ []dense.View) {
		for i := range out.Len() {
			out.SetFloat(out.Offset+i, next(g))
		}
	})
}

func requireFloat(name string, self ops.Value) {
	if !self.DType().IsFloat() {
		ops.RefuseDType(name, self.DType())
	}
}

func require(holds bool, format string, args ...any) {
	if !holds {
		diag.Raise(diag.Runtime, format, args...)
	}
}
