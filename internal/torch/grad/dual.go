package grad

import (
	"slices"

	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

// openLevels lists the levels of forward mode, outermost first. Python names a level by its position.
func openLevels(t *object.Thread) []*autograd.Level {
	var levels []*autograd.Level
	for level := pytensor.Context(t).Duals; level != nil; level = level.Outer {
		levels = append(levels, level)
	}
	slices.Reverse(levels)
	return levels
}

func levelAt(t *object.Thread, position int) *autograd.Level {
	levels := openLevels(t)
	if position < 0 || position >= len(levels) {
		diag.Raise(diag.Runtime, "Trying to use forward AD at level %d, but no such level exists, "+
			"make sure to enter_dual_level() first.", position)
	}
	return levels[position]
}

func currentLevel(t *object.Thread, _ object.Args) object.Value {
	return object.Int(len(openLevels(t)) - 1)
}

func enterLevel(t *object.Thread, args object.Args) object.Value {
	modes := editModes(t)
	modes.Duals = &autograd.Level{Outer: modes.Duals}
	return currentLevel(t, args)
}

func exitLevel(t *object.Thread, _ object.Args) object.Value {
	editModes(t).Duals = levelAt(t, len(openLevels(t))-1).Outer
	return object.None
}

func makeDual(t *object.Thread, args object.Args) object.Value {
	var primal, tangent *pytensor.Tensor
	var level int
	pytensor.Check(args.Unpack(t, "make_dual(tensor, tangent, level)", &primal, &tangent, &level))
	return pytensor.Wrap(t, levelAt(t, level).MakeDual(pytensor.Context(t), primal.Read(t), tangent.Read(t)))
}

func setTangent(t *object.Thread, args object.Args) object.Value {
	var dual, tangent *pytensor.Tensor
	var level int
	pytensor.Check(args.Unpack(t, "set_tangent(tensor, tangent, level)", &dual, &tangent, &level))
	levelAt(t, level).SetTangent(dual.Write(t), tangent.Read(t))
	return object.None
}

func unpackDual(t *object.Thread, args object.Args) object.Value {
	var dual *pytensor.Tensor
	var position int
	pytensor.Check(args.Unpack(t, "unpack_dual(tensor, level)", &dual, &position))

	level, context := levelAt(t, position), pytensor.Context(t)
	primal, tangent := level.Primal(context, dual.Read(t)), level.Tangent(context, dual.Read(t))
	return object.NewTuple(pytensor.Wrap(t, primal), pytensor.Wrap(t, tangent))
}

// callBelowLevel calls a function with a level and the inner ones closed.
func callBelowLevel(t *object.Thread, args object.Args) object.Value {
	var level int
	var function object.Value
	pytensor.Check(args.Unpack(t, "call_below_level(level, function)", &level, &function))

	innermost := pytensor.Context(t).Duals
	defer func() { editModes(t).Duals = innermost }()
	editModes(t).Duals = levelAt(t, level).Outer
	return pytensor.Must(object.Call(t, function))
}
