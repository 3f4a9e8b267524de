package journal

import (
	"time"

	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/report"
)

// spansOfKind is the most spans of each kind that a timeline keeps. So the runs of graphs still show after it has
// no room for their kernels, and the operators that set a model up take no room from either.
const spansOfKind = 20_000

type timeline struct {
	// spans have a kernel's index for their Subject until they are reported.
	spans   []report.Span
	counts  map[string]int
	threads map[*dispatch.Context]int
	dropped int
}

func microseconds(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }

func (j *Journal) keep(c *dispatch.Context, span *dispatch.Span, subject int) {
	if !j.options.Timeline {
		return
	}
	entry := report.Span{
		Kind: string(span.Kind), Name: span.Name, Subject: subject,
		Start: microseconds(span.Start.Sub(j.began)), Duration: microseconds(span.End.Sub(span.Start)),
	}
	for outer := span.Parent; outer != nil; outer = outer.Parent {
		entry.Depth++
	}
	j.timeline.add(c, entry)
}

// mark puts an event that takes no time on the timeline.
func (j *Journal) mark(c *dispatch.Context, kind string, subject int) {
	if j.options.Timeline {
		j.timeline.add(c, report.Span{Kind: kind, Start: microseconds(time.Since(j.began)), Subject: subject})
	}
}

func (l *timeline) add(c *dispatch.Context, span report.Span) {
	if l.counts == nil {
		l.counts, l.threads = map[string]int{}, map[*dispatch.Context]int{}
	}
	if l.counts[span.Kind] == spansOfKind {
		l.dropped++
		return
	}
	if _, known := l.threads[c]; !known {
		l.threads[c] = len(l.threads)
	}

	span.Thread = l.threads[c]
	l.counts[span.Kind]++
	l.spans = append(l.spans, span)
}
