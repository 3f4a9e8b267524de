package deferred

import (
	"slices"

	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/backend"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// program is a compiled segment. It never changes.
type program struct {
	code *backend.Program
	// joint is nil if no gradient flows.
	joint *autograd.Joint

	// floats are those that it was made for. The free ones are its symbols, and may differ within their guards.
	floats  []int
	free    []bool
	symbols *graph.Symbols

	memory []memory
	// made counts the storage that a run makes for tensors. What the joint saves comes after it.
	made    int
	tensors []madeTensor
	// results gives each promise's place among the made tensors and then the segment's inputs.
	results []int
}

// memory is an input of the code: that of one of the segment's inputs, or else a table that an operator made.
type memory struct {
	input int
	table backend.Input
}

// madeTensor lies in storage that a run makes, or else in that of an input, from whose start its offset then counts.
type madeTensor struct {
	graph.Layout
	storage, input int
}

// tracing is the making of a program.
type tracing struct {
	*program
	*dispatch.Context
	recording *Recording
	inputs    []*ops.Tensor
	// promised has the traced tensor for each promise so far, and floatsSeen counts the floats.
	promised   []*ops.Tensor
	floatsSeen int
}

func compile(e *dispatch.Engine, r *Recording, outputs []*promise, free []bool) *program {
	t := &tracing{program: &program{floats: r.floats, free: free}, Context: recorder(e), recording: r}
	tracer := t.Recording
	if slices.Contains(free, true) {
		t.symbols = graph.NewSymbols()
		tracer.Graph.Symbols = t.symbols
	}

	joint := autograd.Recording{Tracer: tracer}
	for _, in := range r.inputs {
		joint.Edges = append(joint.Edges, autograd.EdgeOf(t.addInput(in.Tensor)))
	}
	joint.Inputs, joint.Start = t.inputs, autograd.Now()
	for _, s := range r.steps {
		t.trace(s)
	}

	var storages []*dense.Storage
	joint.Outputs, storages = t.placeResults(outputs)
	t.addTables()

	var err error
	if t.joint, err = autograd.Extract(joint); err != nil {
		diag.Throw(err)
	}
	if t.made = len(storages); t.joint != nil {
		storages = append(storages, t.joint.Saved()...)
	}
	t.addTables()
	t.code = t.Compile(tracer.Finish(storages))
	return t.program
}

func (t *tracing) addInput(in *ops.Tensor) *ops.Tensor {
	twin := standIn(in, in.Storage)
	if node := t.Recording.Import(twin); len(t.Recording.Inputs) > len(t.memory) {
		node.Attr.(*graph.InputAttr).Stable = t.recording.isWeight(in.Storage)
		t.memory = append(t.memory, memory{input: len(t.inputs)})
	}
	t.inputs = append(t.inputs, twin)
	return twin
}

func (t *tracing) addTables() {
	for i := len(t.memory); i < len(t.Recording.Inputs); i++ {
		t.Recording.Graph.Inputs[i].Attr.(*graph.InputAttr).Stable = true
		t.memory = append(t.memory, memory{input: -1, table: backend.Input(t.Recording.Inputs[i])})
	}
}

func (t *tracing) trace(s step) {
	args := ops.MapTensors(s.args, func(x *ops.Tensor) *ops.Tensor {
		switch p := promiseOf(x); {
		case p != nil:
			return t.promised[p.number]
		case x.Number != nil:
			return x
		}
		return t.inputs[t.recording.places[x]]
	})
	for i, arg := range args {
		if number, ok := floatIn(arg); ok {
			if t.free[t.floatsSeen] {
				args[i] = withFloat(arg, t.symbols.NewFloat(number.Float()))
			}
			t.floatsSeen++
		}
	}
	t.promised = slices.AppendSeq(t.promised, ops.Tensors(t.Call(s.op, args)))
}

// placeResults gives the new tensors among the results, and the new storage under them.
func (t *tracing) placeResults(outputs []*promise) (tensors []*ops.Tensor, storages []*dense.Storage) {
	for _, p := range outputs {
		result := t.promised[p.number]
		if slices.Contains(t.inputs, result) || slices.Contains(tensors, result) {
			continue
		}
		made := madeTensor{Layout: result.Layout, storage: -1}
		if result.Storage.Pending() {
			if !slices.Contains(storages, result.Storage) {
				storages = append(storages, result.Storage)
			}
			made.storage = slices.Index(storages, result.Storage)
		} else {
			made.input = t.inputIn(result.Storage)
			made.Offset = result.Offset.Sub(graph.N(originOf(t.inputs[made.input]) / result.DType.Size()))
		}
		tensors, t.tensors = append(tensors, result), append(t.tensors, made)
	}

	all := slices.Concat(tensors, t.inputs)
	for _, p := range outputs {
		t.results = append(t.results, slices.Index(all, t.promised[p.number]))
	}
	return tensors, storages
}

func (t *tracing) inputIn(storage *dense.Storage) int {
	place, ok := t.recording.sharers[storage]
	if !ok {
		diag.Raise(diag.Runtime, "a result lies in a table that all runs would share")
	}
	return place
}

func (p *program) symbolsFor(floats []int) (symbols []int) {
	for i, bits := range floats {
		if p.free[i] {
			symbols = append(symbols, bits)
		}
	}
	return symbols
}

func (p *program) serves(floats []int) bool {
	for i, bits := range floats {
		if !p.free[i] && bits != p.floats[i] {
			return false
		}
	}
	return p.symbols == nil || p.symbols.Hold(p.symbolsFor(floats))
}

// run gives the value of each promise that the program was made for.
func (p *program) run(r *Recording) []*ops.Tensor {
	run := autograd.Run{Symbols: p.symbolsFor(r.floats), Memory: make([]backend.Input, len(p.memory))}
	for _, in := range r.inputs {
		run.Inputs = append(run.Inputs, in.Tensor)
	}
	for i, m := range p.memory {
		if run.Memory[i] = m.table; m.input >= 0 {
			in := run.Inputs[m.input]
			run.Memory[i] = backend.Input{Storage: in.Storage, Origin: originOf(in)}
		}
	}

	storages := make([]*dense.Storage, p.made)
	if p.joint != nil {
		storages = make([]*dense.Storage, p.made+len(p.joint.Saved()))
	}
	if err := p.code.Run(run.Memory, run.Symbols, storages); err != nil {
		diag.Throw(err)
	}
	for _, made := range p.tensors {
		run.Outputs = append(run.Outputs, made.in(storages, run.Inputs))
	}

	if p.joint != nil {
		for _, in := range run.Inputs {
			run.Edges = append(run.Edges, autograd.EdgeOf(in))
		}
		run.Saved = storages[p.made:]
		p.joint.Attach(run)
	}

	all, values := slices.Concat(run.Outputs, run.Inputs), make([]*ops.Tensor, len(p.results))
	for i, place := range p.results {
		values[i] = all[place]
	}
	return values
}

func (m madeTensor) in(storages []*dense.Storage, inputs []*ops.Tensor) *ops.Tensor {
	if m.storage >= 0 {
		return &ops.Tensor{Layout: m.Layout, Storage: storages[m.storage]}
	}
	view := &ops.Tensor{Layout: m.Layout, Storage: inputs[m.input].Storage}
	view.Offset = m.Offset.Add(graph.N(originOf(inputs[m.input]) / m.DType.Size()))
	return view
}
