package backend

import (
	"slices"
	"sync/atomic"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
)

// prologue is the part of a program that depends on its weights alone, and runs only when they have changed.
type prologue struct {
	program *Program
	// reads lists the inputs that it depends on.
	reads []int
	last  atomic.Pointer[prologueRun]
}

type prologueRun struct {
	stamps  []stamp
	results []Input
}

// stamp tells one state of an input from any other.
type stamp struct {
	Input
	version uint64
}

func stampOf(input Input) stamp { return stamp{input, input.Storage.Version()} }

func newPrologue(program *Program) *prologue {
	p := &prologue{program: program}
	for _, r := range program.reaches {
		p.reads = append(p.reads, r.input)
	}
	slices.Sort(p.reads)
	p.reads = slices.Compact(p.reads)
	return p
}

func (p *prologue) results(inputs []Input) []Input {
	if last := p.last.Load(); last != nil && p.isCurrent(last, inputs) {
		return last.results
	}

	run := &prologueRun{}
	for _, input := range p.reads {
		run.stamps = append(run.stamps, stampOf(inputs[input]))
	}
	outputs := make([]*dense.Storage, p.program.outputs)
	if err := p.program.Run(inputs, nil, outputs); err != nil {
		diag.Throw(err)
	}
	for _, output := range outputs {
		run.results = append(run.results, Input{Storage: output})
	}
	p.last.Store(run)
	return run.results
}

func (p *prologue) isCurrent(run *prologueRun, inputs []Input) bool {
	for i, input := range p.reads {
		if run.stamps[i] != stampOf(inputs[input]) {
			return false
		}
	}
	return true
}
