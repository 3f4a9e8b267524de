package dispatch

import (
	"time"

	"github.com/magneto/magneto/internal/backend"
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
	// Origins are what the profile's Where gave, or the places that a kernel was made from.
	Origins []any
	// Flops and Bytes are the arithmetic of a kernel's products and the memory that it reads and writes.
	Flops, Bytes int
}

// Profile times what one thread does.
type Profile struct {
	// Where, if set, says where the program is.
	Where func() any
	// Kernels asks for a span for each step of a graph.
	Kernels bool
	// Limit is the number of spans after which no more are kept, or 0.
	Limit int
	// Outer is the profile that waits for this one to end.
	Outer *Profile

	spans []Span
	began time.Time
	depth int
}

// NewProfile starts the clock.
func NewProfile() *Profile { return &Profile{began: time.Now()} }

// Begin opens a span, which lasts until the function that it gives is called. A nil profile ignores it.
func (p *Profile) Begin(span Span) (end func()) {
	if p == nil || p.Limit > 0 && len(p.spans) >= p.Limit {
		return func() {}
	}
	if p.Where != nil && span.Kind != KernelSpan {
		span.Origins = []any{p.Where()}
	}
	at := len(p.spans)
	span.Depth, span.Start, span.End = p.depth, time.Since(p.began), unfinished
	p.spans, p.depth = append(p.spans, span), p.depth+1
	return func() { p.spans[at].End, p.depth = time.Since(p.began), p.depth-1 }
}

// Observer gives what times the kernels of one run, or nil if that is not wanted.
func (p *Profile) Observer(placeOf func(origin int) any) backend.Observer {
	if p == nil || !p.Kernels {
		return nil
	}
	return func(k backend.Kernel) func() {
		return p.Begin(Span{
			Kind: KernelSpan, Name: k.Name, Origins: mapEach(k.Origins, placeOf), Flops: k.Flops, Bytes: k.Bytes,
		})
	}
}

// Time implements autograd.Runner.
func (c *Context) Time(name string, operators int) (observer backend.Observer, end func()) {
	return c.Profile.Observer(nil), c.Profile.Begin(Span{Kind: GraphSpan, Name: name, Operators: operators})
}

// Calls implements autograd.Runner.
func (c *Context) Calls() int { return c.Lister.Calls }

const unfinished = -1

// Finish ends the spans that are open, and gives all in the order in which they began.
func (p *Profile) Finish() []Span {
	for i := range p.spans {
		if p.spans[i].End == unfinished {
			p.spans[i].End = time.Since(p.began)
		}
	}
	return p.spans
}

func layoutsIn(args []any) (layouts []graph.Layout) {
	for x := range ops.Tensors(args) {
		layouts = append(layouts, x.Layout)
	}
	return layouts
}
