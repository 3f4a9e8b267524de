package dispatch

import (
	"slices"
	"sync"
	"sync/atomic"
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
	// CollectiveSpan is an exchange with other ranks, which goes on beside the thread's own work.
	CollectiveSpan SpanKind = "collective"
)

// Region is a captured graph, as profiles know it.
type Region struct {
	Name      string
	Operators int
	// Timed shows the compiling of its backward graphs.
	Timed bool
	// Sites are indexed by the origins of the graph's nodes, less one. Only a graph that was listed has them.
	Sites []Site
}

// Site is one operator call of a region: its step in the listing, and where the program made it.
type Site struct {
	Step  int
	Place any
}

// Span is a stretch of one thread's time.
type Span struct {
	Kind       SpanKind
	Name       string
	Start, End time.Time
	// Parent is the span that it lies in, or nil.
	Parent *Span
	// Place is what the Where of the thread's profile gave.
	Place any

	// Operators is the number of outermost calls that it stands for.
	Operators int
	Inputs    []graph.Layout
	// Flops and Bytes are the arithmetic of its products and the memory that it reads and writes.
	Flops, Bytes int

	// Region is that of a graph or a kernel, if it has one. Backward marks a run of its gradients.
	Region   *Region
	Backward bool
	origins  []int
}

// Sites gives the operator calls that a kernel was made from, in the program's order.
func (s *Span) Sites() (sites []Site) {
	for _, origin := range slices.Compact(slices.Sorted(slices.Values(s.origins))) {
		if s.Region != nil && origin <= len(s.Region.Sites) {
			sites = append(sites, s.Region.Sites[origin-1])
		}
	}
	return sites
}

// Profile keeps the spans of one thread.
type Profile struct {
	// Where, if set, says where the program is.
	Where func() any
	// Kernels asks for a span for each step of a graph, and for the work of eager operators.
	Kernels bool
	// Outer is the profile that was running when this one began. It hears all that this one does.
	Outer *Profile
	Began time.Time
	// Spans are in the order in which they began. One that is still open has no End.
	Spans []*Span
}

// Monitor hears of the spans of all of an engine's threads, each on its own goroutine.
type Monitor interface {
	// Kernels is like Profile.Kernels.
	Kernels() bool
	Ended(c *Context, span *Span)
}

// monitors is a list that threads read with no lock.
type monitors struct {
	mutex sync.Mutex
	list  atomic.Pointer[[]Monitor] // nil when it is empty
}

func (m *monitors) all() []Monitor {
	if list := m.list.Load(); list != nil {
		return *list
	}
	return nil
}

func (m *monitors) edit(change func([]Monitor) []Monitor) {
	m.mutex.Lock()
	defer m.mutex.Unlock()

	if list := change(slices.Clone(m.all())); len(list) > 0 {
		m.list.Store(&list)
	} else {
		m.list.Store(nil)
	}
}

// AddMonitor tells a monitor of each span that ends, until remove is called.
func (e *Engine) AddMonitor(added Monitor) (remove func()) {
	e.monitors.edit(func(list []Monitor) []Monitor { return append(list, added) })
	return func() {
		e.monitors.edit(func(list []Monitor) []Monitor {
			return slices.DeleteFunc(list, func(m Monitor) bool { return m == added })
		})
	}
}

// Profiled reports whether a profile or a monitor wants this thread's spans.
func (c *Context) Profiled() bool { return c.Profile != nil || c.monitors.list.Load() != nil }

// Begin opens a span, which lasts until the function that it gives is called.
func (c *Context) Begin(span Span) (end func()) {
	if !c.Profiled() {
		return func() {}
	}
	open := new(span)
	for p := c.Profile; p != nil; p = p.Outer {
		if p.Spans = append(p.Spans, open); p.Where != nil && open.Place == nil && open.Kind != KernelSpan {
			open.Place = p.Where()
		}
	}
	open.Parent, c.span = c.span, open
	open.Start = time.Now()
	return func() { c.end(open) }
}

// Note tells of a span that has ended, and lay in no other.
func (c *Context) Note(span Span) {
	for p := c.Profile; p != nil; p = p.Outer {
		p.Spans = append(p.Spans, new(span))
	}
	for _, monitor := range c.monitors.all() {
		monitor.Ended(c, new(span))
	}
}

func (c *Context) end(span *Span) {
	span.End = time.Now()
	// A program may end its ranges in any order.
	for c.span != nil && !c.span.End.IsZero() {
		c.span = c.span.Parent
	}
	for _, monitor := range c.monitors.all() {
		monitor.Ended(c, span)
	}
}

func (c *Context) wantsKernels() bool {
	for p := c.Profile; p != nil; p = p.Outer {
		if p.Kernels {
			return true
		}
	}
	return slices.ContainsFunc(c.monitors.all(), Monitor.Kernels)
}

// KernelObserver gives what times the kernels of one run of a region, or nil if that is not wanted.
func (c *Context) KernelObserver(region *Region) backend.Observer {
	if !c.wantsKernels() {
		return nil
	}
	return func(k backend.Kernel) func() {
		return c.Begin(Span{
			Kind: KernelSpan, Name: k.Name, Region: region, origins: k.Origins, Flops: k.Flops, Bytes: k.Bytes,
		})
	}
}

// workObserver gives what adds the work of an eager plan to the open operator's span, or nil.
func (c *Context) workObserver() backend.Observer {
	span := c.span
	if span == nil || span.Kind != OperatorSpan || !c.wantsKernels() {
		return nil
	}
	return func(k backend.Kernel) func() {
		span.Flops, span.Bytes = span.Flops+k.Flops, span.Bytes+k.Bytes
		return func() {}
	}
}

// Time implements autograd.Runner.
func (c *Context) Time(name string, forward any, operators int) (observer backend.Observer, end func()) {
	region, _ := forward.(*Region)
	span := Span{Kind: GraphSpan, Name: name, Operators: operators, Region: region, Backward: true}
	return c.KernelObserver(region), c.Begin(span)
}

// TimeCompiling implements autograd.Runner.
func (c *Context) TimeCompiling(forward any) (end func()) {
	if region, ok := forward.(*Region); !ok || !region.Timed {
		return func() {}
	}
	return c.Begin(Span{Kind: CompileSpan, Name: "compile backward"})
}

// Calls implements autograd.Runner.
func (c *Context) Calls() int { return c.Lister.Calls }

// Tracer implements autograd.Runner.
func (c *Context) Tracer() *ops.Tracer { return c.Recording }

func layoutsIn(args []any) (layouts []graph.Layout) {
	for x := range ops.Tensors(args) {
		layouts = append(layouts, x.Layout)
	}
	return layouts
}
