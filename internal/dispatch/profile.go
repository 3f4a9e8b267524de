package dispatch

import (
	"time"

	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// SpanKind says what a span of time was spent on.
type SpanKind string

// The kinds of span.
const (
	OperatorSpan SpanKind = "operator" // an outermost call that ran eagerly
	GraphSpan    SpanKind = "graph"    // one run of a captured graph
	KernelSpan   SpanKind = "kernel"   // one step of such a run
	CompileSpan  SpanKind = "compile"  // recording and compiling a graph
	RangeSpan    SpanKind = "range"    // what the program itself has named
)

// Span is one entry of a profile.
type Span struct {
	Kind SpanKind
	Name string
	// Start and End count from the beginning of the profile.
	Start, End time.Duration
	// Depth is the number of spans that it lies in.
	Depth int
	// Operators is the number of outermost calls that it stands for.
	Operators int
	Inputs    []graph.Layout
}

// Profile times what one thread does.
type Profile struct {
	// Spans are in the order in which they began.
	Spans []Span

	began time.Time
	depth int
}

// NewProfile starts the clock.
func NewProfile() *Profile { return &Profile{began: time.Now()} }

// Begin opens a span, which lasts until the function that it gives is called. A nil profile ignores it.
func (p *Profile) Begin(span Span) (end func()) {
	if p == nil {
		return func() {}
	}
	at := len(p.Spans)
	span.Depth, span.Start = p.depth, time.Since(p.began)
	span.End = span.Start
	p.Spans, p.depth = append(p.Spans, span), p.depth+1
	return func() { p.Spans[at].End, p.depth = time.Since(p.began), p.depth-1 }
}

func layoutsIn(args []any) (layouts []graph.Layout) {
	for x := range ops.Tensors(args) {
		layouts = append(layouts, x.Layout)
	}
	return layouts
}
