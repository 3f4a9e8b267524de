package reduce

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// extreme is one end of the order.
type extreme struct {
	name         string
	value, place graph.Combine
}

var (
	highest = extreme{"max", graph.Maximum, graph.ArgMax}
	lowest  = extreme{"min", graph.Minimum, graph.ArgMin}
)

// nonEmpty is axesOf for a reduction that has no identity. A lack of dims is reported as an error of the given kind.
func nonEmpty(t *ops.Tracer, name string, kind diag.Kind, self ops.Value, dims []int, keep bool) axes {
	if len(dims) == 0 && self.Layout().IsEmpty() {
		diag.Raise(kind, "%s(): Expected reduction dim to be specified for input.numel() == 0. "+
			"Specify the reduction dim with the 'dim' argument.", name)
	}
	a := axesOf(t, self, dims, keep)
	for _, dim := range a.dims {
		if self.Size(dim).Is(0) {
			diag.Raise(diag.Index, "%s(): Expected reduction dim %d to have non-zero size.", name, dim)
		}
	}
	return a
}

func (e extreme) of(a axes, self ops.Value) ops.Value {
	return a.finish(a.combine(e.value, a.Cast(self, self.DType().Wide())), self.DType())
}

func (e extreme) placeIn(a axes, self ops.Value) ops.Value {
	comparable := a.Cast(self, max(self.DType().Wide(), dense.Uint8))
	return a.finish(a.combine(e.place, comparable), dense.Int64)
}

func (e extreme) values(t *ops.Tracer, self ops.Value, dims []int, keep bool) ops.Value {
	return e.of(nonEmpty(t, "a"+e.name, diag.Runtime, self, dims, keep), self)
}

func (e extreme) overall(t *ops.Tracer, self ops.Value) ops.Value {
	return e.of(nonEmpty(t, e.name, diag.Runtime, self, nil, false), self)
}

func (e extreme) position(t *ops.Tracer, self ops.Value, dim ops.Option[int], keep bool) ops.Value {
	if self.DType() == dense.Bool {
		diag.Raise(diag.Runtime, "arg%s(): does not support bool input", e.name)
	}
	return e.placeIn(nonEmpty(t, "arg"+e.name, diag.Index, self, listOf(dim), keep), self)
}

func (e extreme) along(t *ops.Tracer, self ops.Value, dim int, keep bool) (values, indices ops.Value) {
	a := nonEmpty(t, e.name, diag.Index, self, []int{dim}, keep)
	return e.of(a, self), e.placeIn(a, self)
}

func bothExtremes(self ops.Value, dim ops.Option[int], keep bool) (least, greatest ops.Value) {
	return self.Amin(listOf(dim), keep), self.Amax(listOf(dim), keep)
}
