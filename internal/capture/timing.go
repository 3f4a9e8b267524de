package capture

import (
	"slices"
	"time"

	"github.com/magneto/magneto/internal/python/vm"
)

// Timing says where one compilation's time went.
type Timing struct {
	// Recording runs the Python. Finishing writes the guards, the recipe and the graph, and Building is the back end.
	Recording, Finishing, Building time.Duration
	// Functions divides Recording. A stretch that ends at a break is recorded twice, and counts twice.
	Functions map[*vm.Code]*FunctionTiming

	top   *vm.Frame
	stack []*vm.Code // innermost first
	since time.Time
}

// FunctionTiming is the time spent recording one function, without and with the functions that it calls.
type FunctionTiming struct {
	Calls      int
	Own, Total time.Duration
}

// moveTo charges the time so far to the frames that were running, if another is now on top. Nil stops the clock.
func (t *Timing) moveTo(top *vm.Frame) {
	if t == nil || top == t.top {
		return
	}
	if len(t.stack) > 0 {
		elapsed := time.Since(t.since)
		t.Recording += elapsed
		t.of(t.stack[0]).Own += elapsed
		for i, code := range t.stack {
			if !slices.Contains(t.stack[:i], code) {
				t.of(code).Total += elapsed
			}
		}
	}

	depth := len(t.stack)
	t.stack = t.stack[:0]
	for f := top; f != nil; f = f.Caller() {
		if f.Code().Filename != "" { // the interpreter has frames of its own
			t.stack = append(t.stack, f.Code())
		}
	}
	if len(t.stack) > 0 && len(t.stack) >= depth {
		t.of(t.stack[0]).Calls++
	}
	t.top, t.since = top, time.Now()
}

func (t *Timing) of(code *vm.Code) *FunctionTiming {
	if t.Functions == nil {
		t.Functions = map[*vm.Code]*FunctionTiming{}
	}
	if t.Functions[code] == nil {
		t.Functions[code] = &FunctionTiming{}
	}
	return t.Functions[code]
}

func (t *Timing) finished(start time.Time) {
	if t != nil {
		t.Finishing += time.Since(start)
	}
}

func (t *Timing) built(start time.Time) {
	if t != nil {
		t.Building += time.Since(start)
	}
}
