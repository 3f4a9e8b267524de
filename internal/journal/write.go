package journal

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/magneto/magneto/internal/capture"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/syntax"
	"github.com/magneto/magneto/internal/python/vm"
	"github.com/magneto/magneto/internal/report"
)

// writer makes one report.
type writer struct {
	*Journal
	t   *object.Thread
	run *report.Run
	// ranks gives each kernel's place in the report, by its index.
	ranks []int
}

func (j *Journal) write(t *object.Thread, whole bool) *report.Run {
	w := writer{Journal: j, t: t, run: &report.Run{Files: map[string][]string{}}}
	w.copyAll(whole)
	// This runs Python, which could come back to the journal, so it waits until the mutex is free.
	w.spellPaths()
	w.nameMarks()
	return w.run
}

func (w *writer) copyAll(whole bool) {
	w.mutex.Lock()
	defer w.mutex.Unlock()

	w.run.Report = report.Report{
		Graphs: mapEach(w.graphs, w.graph), Breaks: mapEach(w.breaks, w.graphBreak),
		Recompiles:          mapEach(w.recompiles, w.recompile),
		Captured:            report.Amount{Operators: w.captured.count, Microseconds: microseconds(w.captured.time)},
		Total:               report.Amount{Operators: w.total.count, Microseconds: microseconds(w.total.time)},
		CompileMicroseconds: microseconds(w.compiling),
		ElapsedMicroseconds: microseconds(cmp.Or(w.ended, time.Now()).Sub(w.began)),
	}
	if w.options.Kernels {
		w.rankKernels()
	}
	if whole {
		w.copyListings()
		w.copyTimeline()
	}
}

// mapEach never gives nil, so that the JSON has [] for an empty list.
func mapEach[From, To any](items []From, convert func(From) To) []To {
	mapped := make([]To, len(items))
	for i, item := range items {
		mapped[i] = convert(item)
	}
	return mapped
}

func appendNew[T comparable](items []T, item T) []T {
	if slices.Contains(items, item) {
		return items
	}
	return append(items, item)
}

// name drops the words with which profiles introduce a graph.
func (g *graph) name() string { return strings.TrimPrefix(g.region.Name, "Torch-Compiled Region: ") }

func (w *writer) graph(g *graph) report.Graph {
	return report.Graph{
		Name: g.name(), Operators: g.region.Operators, Stack: mapEach(g.stack, w.frame), Calls: g.forward.count,
		Microseconds: microseconds(g.forward.time), BackwardMicroseconds: microseconds(g.backward.time),
	}
}

func (w *writer) graphBreak(event capture.Event) report.Break {
	kind := event.Cause.Entry()
	return report.Break{
		Number: event.Cause.Number(), Name: kind.Name, Reason: event.Reason, Explanation: kind.Explanation,
		Hints: append([]string{}, kind.Hints...), Stack: mapEach(event.Stack, w.frame),
	}
}

func (w *writer) recompile(event capture.Event) report.Recompile {
	return report.Recompile{
		Guard: event.Reason, Expected: event.Expected, Found: event.Found,
		HitLimit: event.Kind == capture.LimitReached, Stack: mapEach(event.Stack, w.frame),
	}
}

func (w *writer) frame(at vm.Location) report.Frame {
	frame := report.Frame{File: at.File, Line: at.Line, Function: at.Function}
	if lines := w.linesOf(at.File); at.Line >= 1 && at.Line <= len(lines) {
		frame.Source = strings.TrimSpace(lines[at.Line-1])
	}
	return frame
}

// linesOf gives none for code that came from a string, or from a file that has gone.
func (w *writer) linesOf(file string) []string {
	lines, known := w.run.Files[file]
	if known || file == "" {
		return lines
	}
	if source, err := w.t.Runtime.ReadSource(file); err == nil {
		if text, err := syntax.Decode(file, source); err == nil {
			lines = strings.Split(strings.TrimSuffix(text, "\n"), "\n")
		}
	}
	w.run.Files[file] = lines
	return lines
}

func (w *writer) rankKernels() {
	ranked := slices.SortedFunc(maps.Values(w.kernels), func(a, b *kernel) int {
		return cmp.Or(cmp.Compare(b.time, a.time), cmp.Compare(a.index, b.index))
	})
	w.ranks = make([]int, len(ranked))
	for rank, k := range ranked {
		w.ranks[k.index] = rank
	}
	w.run.Kernels = mapEach(ranked, w.kernel)
}

func (w *writer) kernel(k *kernel) report.Kernel {
	nanoseconds := float64(max(k.time, 1))
	row := report.Kernel{
		Backward: k.backward, Name: k.name, Operators: []string{},
		Calls: k.count, Microseconds: microseconds(k.time),
		GFLOPS: k.flops / nanoseconds, GBytesPerSecond: k.bytes / nanoseconds,
	}
	if k.graph != nil {
		row.Graph = k.graph.name()
	}
	if !strings.HasPrefix(k.name, "#") {
		row.Name = "aten::" + k.name
	}

	for _, index := range k.nodes() {
		node := k.graph.listing.nodes[index]
		row.Operators = appendNew(row.Operators, node.Name)
		// A norm that is folded into a product is the lesser part of it.
		if len(node.Weights) > 0 && (row.Module == "" || !strings.HasSuffix(node.Name, "_norm")) {
			row.Module = node.Weights[0]
		}
	}
	row.Sources = mapEach(k.places(), w.frame)
	return row
}

// nodes gives the nodes of its graph's listing that went into a kernel.
func (k *kernel) nodes() (indices []int) {
	for _, site := range k.sites {
		if l := k.graph.listing; l.firstStep+site.Step < len(l.nodes) {
			indices = append(indices, l.firstStep+site.Step)
		}
	}
	return indices
}

func (k *kernel) places() []vm.Location {
	places := []vm.Location{k.place}
	for _, site := range k.sites {
		places = appendNew(places, site.Place.(vm.Location))
	}
	places = slices.DeleteFunc(places, func(at vm.Location) bool { return at.File == "" })
	if len(places) == 0 && k.graph != nil {
		return innermost(k.graph.stack)
	}
	return places
}

func (w *writer) copyListings() {
	w.run.Listings = mapEach(w.graphs, func(g *graph) []report.Node {
		return mapEach(g.listing.nodes, func(node report.Node) report.Node {
			at := node.Source
			node.Source = w.frame(vm.Location{File: at.File, Line: at.Line, Function: at.Function})
			node.Inputs, node.Weights = slices.Clone(node.Inputs), slices.Clone(node.Weights)
			return node
		})
	})

	for _, k := range w.kernels {
		for _, index := range k.nodes() {
			node := &w.run.Listings[k.graph.index][index]
			node.Kernels = appendNew(node.Kernels, w.ranks[k.index])
			slices.Sort(node.Kernels)
		}
	}
}

func (w *writer) copyTimeline() {
	w.run.Dropped = w.timeline.dropped
	w.run.Timeline = mapEach(w.timeline.spans, func(span report.Span) report.Span {
		if (span.Kind == "kernel" || span.Kind == "operator") && span.Subject >= 0 {
			span.Subject = w.ranks[span.Subject]
		}
		return span
	})
	slices.SortStableFunc(w.run.Timeline, func(a, b report.Span) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.Depth, b.Depth))
	})
}

func (w *writer) nameMarks() {
	for i := range w.run.Timeline {
		switch span := &w.run.Timeline[i]; span.Kind {
		case "break":
			span.Name = w.run.Breaks[span.Subject].Reason
		case "recompile":
			span.Name = w.run.Recompiles[span.Subject].Guard
		}
	}
}

// spellPaths writes the paths to values as a program would.
func (w *writer) spellPaths() {
	for i := range w.run.Recompiles {
		r := &w.run.Recompiles[i]
		r.Guard, r.Found = w.readable(r.Guard), w.readable(r.Found)
		r.Hint = hintFor(r.Guard)
	}
	for i := range w.run.Kernels {
		if k := &w.run.Kernels[i]; k.Module != "" {
			weight := w.name(k.Module)
			k.Module = weight[:max(strings.LastIndexByte(weight, '.'), 0)]
		}
	}
	for _, nodes := range w.run.Listings {
		for i := range nodes {
			if nodes[i].Weights = mapEach(nodes[i].Weights, w.name); nodes[i].Kind == report.InputNode {
				nodes[i].Name = w.name(nodes[i].Name)
			}
		}
	}
}

// name is readable for a path that stands by itself, outside a sentence.
func (w *writer) name(path string) string { return strings.TrimPrefix(w.readable(path), "the global ") }

// readable leaves the text as it is if the runtime can run no more Python.
func (w *writer) readable(text string) string {
	if function, err := w.t.ImportFrom("torch._dynamo._messages", "readable"); err == nil {
		if spelled, err := object.Call(w.t, function, object.NewStr(text)); err == nil {
			return spelled.(*object.Str).String()
		}
	}
	return text
}
