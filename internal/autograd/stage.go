package autograd

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/magneto/magneto/internal/backend"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// stage is a compiled graph that yields tensors, each of which lies in one of its inputs or outputs.
type stage struct {
	program *backend.Program
	// constants are the inputs after those that each run supplies: tables that operators made.
	constants []backend.Input
	outputs   int
	results   []*stageResult
}

type stageResult struct {
	layout graph.Layout
	// place counts through the inputs and then the outputs.
	place int
	// shared is set if another result lies there too.
	shared bool
}

func compileStage(r Runner, tracer *ops.Tracer, supplied int, results []*ops.Tensor) *stage {
	s := &stage{results: make([]*stageResult, len(results))}
	places := map[*dense.Storage]int{}
	for i, input := range tracer.Inputs {
		if places[input.Storage] = i; i >= supplied {
			s.constants = append(s.constants, backend.Input(input))
		}
	}

	var outputs []*dense.Storage
	holders := map[*dense.Storage]*stageResult{}
	for i, result := range results {
		if result == nil {
			continue
		}
		if _, placed := places[result.Storage]; !placed {
			places[result.Storage], outputs = len(places), append(outputs, result.Storage)
		}
		_, region := tracer.Locate(result)
		s.results[i] = &stageResult{layout: region, place: places[result.Storage]}
		if other := holders[result.Storage]; other != nil {
			other.shared, s.results[i].shared = true, true
		}
		holders[result.Storage] = s.results[i]
	}
	s.program, s.outputs = r.Compile(tracer.Finish(outputs)), len(outputs)
	return s
}

// run gives the results, and the storage that it made, less those that an early handover took. That may be nil.
func (s *stage) run(
	inputs []backend.Input, symbols []int, control backend.Control, early *handover,
) ([]*ops.Tensor, []*dense.Storage) {
	inputs = slices.Concat(inputs, s.constants)
	outputs, taken := make([]*dense.Storage, s.outputs), map[int]bool{}
	if early != nil {
		control.Observer = early.observe(control.Observer, func(i int) *ops.Tensor {
			taken[s.results[i].place] = true
			return s.results[i].tensor(inputs, outputs, symbols)
		})
	}
	if err := s.program.RunUnder(control, inputs, symbols, outputs); err != nil {
		diag.Throw(err)
	}

	tensors := make([]*ops.Tensor, len(s.results))
	for i, result := range s.results {
		if result != nil && taken[result.place] {
			outputs[result.place-len(inputs)] = nil
		} else if result != nil {
			tensors[i] = result.tensor(inputs, outputs, symbols)
		}
	}
	return tensors, slices.DeleteFunc(outputs, func(made *dense.Storage) bool { return made == nil })
}

func (r *stageResult) tensor(inputs []backend.Input, outputs []*dense.Storage, symbols []int) *ops.Tensor {
	t := &ops.Tensor{Layout: r.layout.Eval(symbols)}
	if r.place >= len(inputs) {
		t.Storage = outputs[r.place-len(inputs)]
		return t
	}
	t.Storage = inputs[r.place].Storage
	t.Offset = t.Offset.Add(graph.N(inputs[r.place].Origin / t.DType.Size()))
	return t
}

// variant is the backward graph for one set of roots. Its stage is nil if the formulas cannot be recorded.
type variant struct {
	*stage
	// seeds are the layouts in which it takes the roots' gradients.
	seeds []graph.Layout
	// saving lists the steps whose saved tensors it uses up.
	saving    []int
	operators int
	guards    []graph.Guard
	// unannounced waits for OnCompiled, which may run Python and so cannot be called under the mutex.
	unannounced atomic.Pointer[graph.Graph]
}

func (v *variant) serves(symbols []int) bool {
	return v.stage != nil && !slices.ContainsFunc(v.guards, func(g graph.Guard) bool { return !g.Holds(symbols) })
}

func (j *Joint) variantFor(r Runner, seeded []bool) *variant {
	j.mutex.Lock()
	defer j.mutex.Unlock()

	key := fmt.Sprint(seeded)
	if j.variants[key] == nil {
		defer r.TimeCompiling(j.Forward)()
		v := &variant{saving: j.tape.savingSteps(seeded)}
		// What stops the recording, such as a need for data or a missing formula, is met again on the eager tape.
		v.guards = j.symbols.Apart(func() { _ = diag.Try(func() { j.trace(r, v, seeded) }) })
		j.variants[key] = v
	}
	return j.variants[key]
}

// trace records a backward pass over a copy of the tape.
func (j *Joint) trace(r Runner, v *variant, seeded []bool) {
	tracer, values := j.begin(r.Defaults(), nil)
	tracer.Graph.Symbols = j.symbols
	copied := replica{}
	for _, layout := range j.inputs {
		copied.inputs = append(copied.inputs, Edge{Node: NewNode("Input", relay{}, nil, []graph.Layout{layout})})
	}
	copied.replicate(j.tape, values, nil)

	var roots []Edge
	var seeds []*ops.Tensor
	for i, root := range j.tape.roots {
		if edge := copied.direct(root); seeded[i] {
			seed := &ops.Tensor{Layout: ops.PreserveFormat.Like(edge.layout(), edge.layout().DType), Storage: dense.Wrap(nil)}
			tracer.Import(seed)
			roots, seeds, v.seeds = append(roots, edge), append(seeds, seed), append(v.seeds, seed.Layout)
		}
	}

	supplied := len(tracer.Inputs)
	recorder := r.Record(tracer)
	grads := gradientsAt(recorder, roots, seeds, copied.inputs, Options{})
	v.operators = recorder.Calls()
	for i, grad := range grads {
		// In its tensor's own strides, a gradient can become that tensor's grad with no copy.
		if grad != nil && !grad.Same(j.inputs[i]) {
			grads[i] = tracer.Copy(ops.Bind(tracer, grad), j.inputs[i]).Tensor()
		}
	}
	v.stage = compileStage(r, tracer, supplied, grads)
	if j.OnCompiled != nil {
		v.unannounced.Store(tracer.Graph)
	}
}

// restoreValues recomputes every tensor that the eager tape would have saved.
func (j *Joint) restoreValues(r Runner, inputs []backend.Input, symbols []int) []*ops.Tensor {
	j.mutex.Lock()
	defer j.mutex.Unlock()

	if j.restorer == nil || !slices.Equal(j.restored, symbols) {
		tracer, values := j.begin(r.Defaults(), symbols)
		j.restorer, j.restored = compileStage(r, tracer, len(tracer.Inputs), values), symbols
	}
	values, _ := j.restorer.run(inputs, nil, backend.Control{}, nil)
	return values
}
