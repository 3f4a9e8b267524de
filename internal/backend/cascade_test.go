package backend

import (
	"bytes"
	"slices"
	"testing"

	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/system"
)

// depthwiseBlock is an inverted residual whose wide activations outgrow the second-level cache.
type depthwiseBlock struct {
	taps, stride, dilation int
	// margin is padding beyond what keeps the size.
	margin int
	// stem replaces the first pointwise convolution by a window over three channels.
	stem bool
	// finish gives the outputs, from the input and the three results.
	finish func(s *sketch, x tensor, results []tensor) []tensor
	// joined is how many of the convolutions should wait for a later one.
	joined int
}

func lastResult(_ *sketch, _ tensor, results []tensor) []tensor { return results[2:] }

var depthwiseBlocks = map[string]depthwiseBlock{
	"plain":                  {taps: 3, stride: 1, dilation: 1, finish: lastResult, joined: 2},
	"strided":                {taps: 5, stride: 2, dilation: 1, finish: lastResult, joined: 2},
	"dilated":                {taps: 3, stride: 1, dilation: 2, finish: lastResult, joined: 2},
	"lines of padding alone": {taps: 3, stride: 1, dilation: 1, margin: 4, finish: lastResult, joined: 2},
	"stem":                   {taps: 3, stride: 2, dilation: 1, stem: true, finish: lastResult, joined: 2},
	"residual": {taps: 3, stride: 1, dilation: 1, joined: 2, finish: func(s *sketch, x tensor, r []tensor) []tensor {
		return []tensor{s.apply(graph.Add, r[2], x)}
	}},
	"in place": {taps: 3, stride: 1, dilation: 1, joined: 1, finish: func(s *sketch, x tensor, r []tensor) []tensor {
		s.write(x, s.apply(graph.Add, r[2], x))
		return nil
	}},
	"read again": {taps: 3, stride: 1, dilation: 1, joined: 1, finish: func(s *sketch, _ tensor, r []tensor) []tensor {
		return []tensor{r[2], s.reduce(graph.Sum, r[0], 2, 3)}
	}},
}

// sketch keeps every result if told to, which leaves nothing to join.
func (b depthwiseBlock) sketch(keeps bool) *sketch {
	const height, width, narrow, wide = 97, 29, 11, 42
	s, images := newSketch(4), 2*min(max(system.Caches().L2, 256<<10), 2<<20)/(height*width*wide*4)+2

	x := s.floats(images, height, width, narrow).transpose(1, 3).transpose(2, 3)
	results := []tensor{s.conv(x, s.weights(wide, narrow, 1, 1))}
	if b.stem {
		results[0] = s.slide(s.floats(images, 3, 2*height, 2*width), s.weights(wide, 3, 3, 3), 2, 1, 1)
	}
	results[0] = s.apply(graph.Max, results[0], s.like(results[0], 0))
	mixed := s.slide(results[0], s.weights(wide, 1, b.taps, b.taps), b.stride, b.taps/2*b.dilation+b.margin, b.dilation)
	results = append(results, s.apply(graph.Add, mixed, s.weights(wide, 1, 1)))
	results = append(results, s.conv(results[1], s.weights(narrow, wide, 1, 1)))

	outputs := b.finish(s, x, results)
	if keeps {
		outputs = append(outputs, results...)
	}
	s.finish(outputs...)
	return s
}

func TestCascadesEqualSeparateSteps(t *testing.T) {
	m := NewMachine(3)
	defer m.Close()
	for name, block := range depthwiseBlocks {
		s, separate := block.sketch(false), block.sketch(true)
		p := compile(t, m, &s.Graph, Options{})
		got, want := s.results(t, p), separate.results(t, compile(t, m, &separate.Graph, Options{}))
		for i, storage := range slices.Concat(s.storages, got) {
			if !bytes.Equal(storage.Bytes(), slices.Concat(separate.storages, want)[i].Bytes()) {
				t.Errorf("%s: input or output %d differs", name, i)
			}
		}

		joined := 0
		for step := range p.steps {
			if p.bind(nil).isInnerStage(step) {
				joined++
			}
		}
		if joined != block.joined {
			t.Errorf("%s: %d steps are joined to the next, want %d\n%v", name, joined, block.joined, p)
		}
	}
}
