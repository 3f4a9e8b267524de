package journal

import (
	"time"

	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/vm"
)

// This file adds up the spans of a run.

type amount struct {
	count int
	time  time.Duration
}

func (a *amount) add(count int, elapsed time.Duration) {
	a.count, a.time = a.count+count, a.time+elapsed
}

// graph is a region, with its runs.
type graph struct {
	index             int
	region            *dispatch.Region
	stack             []vm.Location
	listing           listing
	forward, backward amount
}

// kernelKey tells a step of a graph by its name, and an eager operator by its name and line.
type kernelKey struct {
	graph    *graph
	backward bool
	name     string
	place    vm.Location
}

type kernel struct {
	kernelKey
	amount
	// index counts the kernels that ran before its first run.
	index        int
	sites        []dispatch.Site
	flops, bytes float64
}

// monitor is a journal, as the dispatcher sees it.
type monitor struct{ *Journal }

func (m monitor) Kernels() bool { return m.options.Kernels }

func (m monitor) Ended(c *dispatch.Context, span *dispatch.Span) {
	inside := enclosing(span)
	if span.Start.Before(m.began) || inside != nil && !isPartOfRun(span, inside) {
		return
	}
	var place vm.Location
	if t, ok := c.Owner.(*object.Thread); ok && span.Kind == dispatch.OperatorSpan && m.options.Kernels {
		place = vm.UserLocation(vm.Stack(t))
	}

	m.mutex.Lock()
	defer m.mutex.Unlock()

	subject := -1
	switch elapsed := span.End.Sub(span.Start); span.Kind {
	case dispatch.CompileSpan:
		m.compiling += elapsed
	case dispatch.GraphSpan:
		subject = m.addRun(span, elapsed)
	case dispatch.OperatorSpan, dispatch.KernelSpan:
		if inside == nil {
			m.total.add(span.Operators, elapsed)
		}
		if m.options.Kernels {
			subject = m.addKernel(span, inside, place)
		}
	case dispatch.CollectiveSpan:
		c = nil // a lane of its own
	case dispatch.RangeSpan:
	}
	m.keep(c, span, subject)
}

// enclosing gives the nearest span around one that is not a range, or nil.
func enclosing(span *dispatch.Span) *dispatch.Span {
	outer := span.Parent
	for outer != nil && outer.Kind == dispatch.RangeSpan {
		outer = outer.Parent
	}
	return outer
}

// isPartOfRun reports whether a span is a step of an outermost graph. All else that is nested has been counted.
func isPartOfRun(span, inside *dispatch.Span) bool {
	isStep := span.Kind == dispatch.KernelSpan || span.Kind == dispatch.OperatorSpan
	return isStep && inside.Kind == dispatch.GraphSpan && enclosing(inside) == nil
}

func (j *Journal) graphOf(region *dispatch.Region) *graph {
	if region != nil && j.regions[region] == nil {
		j.regions[region] = &graph{index: len(j.graphs), region: region}
		j.graphs = append(j.graphs, j.regions[region])
	}
	return j.regions[region]
}

func (j *Journal) addRun(span *dispatch.Span, elapsed time.Duration) (subject int) {
	j.captured.add(span.Operators, elapsed)
	j.total.add(span.Operators, elapsed)

	g := j.graphOf(span.Region)
	switch {
	case g == nil:
		return -1
	case span.Backward:
		g.backward.add(1, elapsed)
	default:
		g.forward.add(1, elapsed)
	}
	return g.index
}

func (j *Journal) addKernel(span, run *dispatch.Span, place vm.Location) (subject int) {
	key := kernelKey{name: span.Name, place: place}
	if run != nil {
		key.graph, key.backward = j.graphOf(run.Region), run.Backward
	}
	k := j.kernels[key]
	if k == nil {
		k = &kernel{kernelKey: key, index: len(j.kernels), sites: span.Sites()}
		j.kernels[key] = k
	}

	k.add(1, span.End.Sub(span.Start))
	k.flops += float64(span.Flops)
	k.bytes += float64(span.Bytes)
	return k.index
}
