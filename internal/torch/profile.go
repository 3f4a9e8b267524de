package torch

import (
	"time"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/vm"
)

// The natives under torch.profiler.

func startProfile(t *object.Thread, args object.Args) object.Value {
	context, profile, withStack := pytensor.Context(t), dispatch.NewProfile(), false
	unpack(t, args, "_start_profile(with_stack, with_kernels, limit)", &withStack, &profile.Kernels, &profile.Limit)
	if withStack {
		profile.Where = func() any { return vm.UserLocation(vm.Stack(t)) }
	}
	context.Profile, profile.Outer = profile, context.Profile
	return object.None
}

// stopProfile gives (kind, name, start, end, depth, operators, shapes, places, flops, bytes) for each span.
func stopProfile(t *object.Thread, _ object.Args) object.Value {
	context := pytensor.Context(t)
	profile := context.Profile
	if profile == nil {
		diag.Raise(diag.Runtime, "Can't disable the profiler when it is not running")
	}
	context.Profile = profile.Outer
	microseconds := func(d time.Duration) object.Value { return object.Float(float64(d) / float64(time.Microsecond)) }
	shape := func(layout graph.Layout) object.Value {
		return object.NewList(t, pytensor.FromInts(t, layout.Sizes).Items)
	}

	return object.ListOf(t, profile.Finish(), func(span dispatch.Span) object.Value {
		places := object.TupleOf(span.Origins, func(at any) object.Value { return location(at.(vm.Location)) })
		return object.NewTuple(object.NewStr(string(span.Kind)), object.NewStr(span.Name),
			microseconds(span.Start), microseconds(span.End), object.Int(span.Depth), object.Int(span.Operators),
			object.ListOf(t, span.Inputs, shape), places, object.Int(span.Flops), object.Int(span.Bytes))
	})
}

// beginRange gives the function that ends the range, or None. A graph runs as a whole, so it has no ranges inside.
func beginRange(t *object.Thread, args object.Args) object.Value {
	var name string
	unpack(t, args, "_begin_range(name)", &name)
	profile := pytensor.ModesOf(t).Context.Profile
	if profile == nil || t.Recorder != nil {
		return object.None
	}
	end := profile.Begin(dispatch.Span{Kind: dispatch.RangeSpan, Name: name})
	return object.Func0(func(*object.Thread) (object.Value, error) {
		end()
		return object.None, nil
	}).Named("end_range")
}

func init() {
	addImpure(internals, map[string]pytensor.Body{"_start_profile": startProfile, "_stop_profile": stopProfile})
	addDirect(internals, map[string]pytensor.Body{"_begin_range": beginRange})
}
