package deferred

import (
	"testing"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func TestProgramsAreReused(t *testing.T) {
	engine := dispatch.NewEngine(1)
	defer engine.Close()
	ones := ops.Ones(engine.NewContext(), graph.Ns(8), dense.Float32)

	calls := []struct {
		start, size int
		factor      float64
		programs    int
	}{
		{0, 4, 0.25, 1},
		{3, 4, 0.25, 1}, // where a tensor starts does not matter
		{0, 4, 0.75, 2}, // the float becomes a symbol
		{0, 4, 1.25, 2},
		{0, 5, 0.25, 3},
	}
	var cache Cache
	for _, call := range calls {
		r, x := cache.Begin(), ones.Narrow(0, graph.N(call.start), graph.N(call.size)).Tensor()
		r.MarkTransient(x)
		y := r.Call(engine, "", ops.OpMul, []any{x, ops.FromNumber(graph.FloatScalar(call.factor))})
		r.Finish(engine, y)

		value, err := Resolve(y[0])
		if err != nil || dense.Flat[float32](value.View())[call.size-1] != float32(call.factor) {
			t.Errorf("%+v: wrong result (%v)", call, err)
		}
		programs := 0
		for _, f := range cache.families {
			programs += len(f.variants)
		}
		if programs != call.programs {
			t.Errorf("%+v: there are %d programs", call, programs)
		}
	}
}
