package emit

import (
	"slices"

	"github.com/magneto/magneto/internal/backend/loop"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/kernel"
)

// unit is what one step of an expression's index adds to its address or value.
func unit(x *loop.Expr) int {
	if x.Buffer == nil {
		return 1
	}
	return x.DType.Size()
}

func (e *emitter) step(x *loop.Expr, axis int) kernel.Value {
	return e.b.MulInt(e.integer(x.Index.Steps[axis]), unit(x))
}

// base gives as much of an index as is known here, leaving out what changes along the vector axis.
func (e *emitter) base(x *loop.Expr) kernel.Value {
	b, k := e.b, e.known[x.ID]
	switch {
	case k.base.Valid():
	case x.Buffer != nil:
		k.base = e.argument(pointerOf(x))
	default:
		k.base = e.integer(x.Index.Start)
	}

	for axis := range e.nest.Axes {
		if axis != e.vector && (e.entered &^ k.applied).Has(axis) {
			k.base = b.Add(k.base, b.Mul(e.counters[axis], e.step(x, axis)))
		}
	}
	k.terms = append(make([]bool, 0, len(x.Index.Terms)), k.terms...)[:len(x.Index.Terms)]
	for i, term := range x.Index.Terms {
		if !k.terms[i] && e.isUniform(term.Value) && e.isReady(term.Value) {
			k.base = b.Add(k.base, b.Mul(e.scalar(term.Value), b.MulInt(e.integer(term.Scale), unit(x))))
			k.terms[i] = true
		}
	}

	known := e.learn(x)
	known.base, known.applied, known.terms = k.base, e.entered, k.terms
	return k.base
}

// address gives the index of a slice's first lane, but for the terms that change along the vector axis.
func (e *emitter) address(x *loop.Expr, slice int) kernel.Address {
	b, a := e.b, kernel.At(e.base(x), 0)
	move := func(distance kernel.Value) {
		if bytes, known := b.Known(distance); known {
			a.Offset += bytes
		} else {
			a.Base = b.Add(a.Base, distance)
		}
	}
	for axis, shift := range e.shifts {
		move(b.MulInt(e.step(x, axis), shift))
	}
	if !x.Index.Axes().Has(e.vector) {
		return a
	}

	step, counter := e.step(x, e.vector), e.counters[e.vector]
	if bytes, known := b.Known(step); known {
		a.Index, a.Scale = counter, bytes
	} else {
		move(b.Mul(counter, step))
	}
	move(b.MulInt(step, e.slices[slice].shift))
	return a
}

func (e *emitter) first(x *loop.Expr, slice int) kernel.Value {
	return e.b.Pointer(e.address(x, slice))
}

// spread gives each lane's distance, in steps of the index, from the address.
func (e *emitter) spread(x *loop.Expr, slice int) kernel.Value {
	b, spread := e.b, kernel.Value{}
	add := func(lanes kernel.Value, scale graph.Int) {
		if scale != graph.N(1) {
			lanes = b.Mul(lanes, b.Splat(kernel.I64, e.integer(scale)))
		}
		if spread.Valid() {
			lanes = b.Add(spread, lanes)
		}
		spread = lanes
	}
	if x.Index.Axes().Has(e.vector) {
		add(b.Iota(kernel.I64), x.Index.Steps[e.vector])
	}
	for _, term := range x.Index.Terms {
		if !e.isUniform(term.Value) {
			add(e.value(term.Value, slice), term.Scale)
		}
	}
	return spread
}

func (e *emitter) isScattered(x *loop.Expr) bool { return x.Index.TermsVary(e.vector, e.variation) }

func (e *emitter) positions(x *loop.Expr, slice int) kernel.Value {
	first := e.b.Splat(kernel.I64, e.first(x, slice))
	if e.isUniform(x) {
		return first
	}
	return e.b.Add(first, e.spread(x, slice))
}

// nearby bounds the distances that are compared as 32-bit integers.
const nearby = 1 << 30

func (e *emitter) inside(x *loop.Expr, slice int) kernel.Value {
	b := e.b
	if e.isUniform(x) {
		return b.Convert(e.scalar(x), kernel.Mask)
	}
	var at kernel.Value
	low, high := b.Int(0), e.integer(x.Limit)

	step, known := b.Known(e.step(x, e.vector))
	if known && !e.isScattered(x) && max(step, -step) < nearby/b.Target.Lanes {
		first := e.first(x, slice)
		fromFirst := func(bound kernel.Value) kernel.Value {
			return b.Splat(kernel.I32, b.RawMax(b.RawMin(b.Sub(bound, first), b.Int(nearby)), b.Int(-nearby)))
		}
		at, low, high = b.MulInt(b.Iota(kernel.I32), step), fromFirst(low), fromFirst(high)
	} else {
		at, low, high = e.positions(x, slice), b.Splat(kernel.I64, low), b.Splat(kernel.I64, high)
	}
	return b.AndNot(b.Less(at, high), b.Less(at, low))
}

func (e *emitter) load(x *loop.Expr, slice int) kernel.Value {
	if slices.Contains(e.band.loads, x) {
		return e.loadFromBand(x, slice)
	}
	b, a := e.b, e.address(x, slice)
	if e.isUniform(x) {
		return b.LoadSplat(x.DType, e.redirect(x, a))
	}

	lanes := e.slices[slice].lanes
	switch {
	case e.isScattered(x):
		return b.Gather(x.DType, a, e.spread(x, slice), e.guarded(x, slice))
	case x.Guard == nil:
		return b.LoadStrided(x.DType, a, e.step(x, e.vector), lanes)
	case x.Index.Steps[e.vector] != graph.N(1):
	case e.isUniform(x.Guard):
		return b.Load(x.DType, e.redirect(x, a), lanes)
	case b.Target.Masks(x.DType):
		return b.Load(x.DType, a, e.guarded(x, slice))
	}

	// Going lane by lane under a mask is slow, and only the edges of padding need it.
	allowed, step := e.guarded(x, slice), e.step(x, e.vector)
	result := b.NewVar(b.Const(kernel.TypeOf(x.DType), 0))
	b.IfElse(b.Every(allowed),
		func() { b.Set(result, b.LoadStrided(x.DType, a, step, kernel.All)) },
		func() { b.If(b.Any(allowed), func() { b.Set(result, b.LoadStrided(x.DType, a, step, allowed)) }) })
	return b.Get(result)
}

// guarded gives the lanes of a slice that a load may read.
func (e *emitter) guarded(x *loop.Expr, slice int) kernel.Value {
	if x.Guard == nil {
		return e.slices[slice].lanes
	}
	return e.b.And(e.b.Active(e.slices[slice].lanes), e.value(x.Guard, slice))
}

// redirect sends a load whose uniform guard is false to memory that is safe to read.
func (e *emitter) redirect(x *loop.Expr, a kernel.Address) kernel.Address {
	if x.Guard == nil {
		return a
	}
	if !e.dummy.Valid() {
		e.dummy = e.b.Local(8 * e.b.Target.Lanes)
	}
	return kernel.At(e.b.Select(e.scalar(x.Guard), e.b.Pointer(a), e.dummy), 0)
}

// store needs no scattered form: a nest whose lanes would store through data runs a point at a time.
func (e *emitter) store(x *loop.Expr, slice int) {
	b, a, value := e.b, e.address(x, slice), e.value(x.Args[0], slice)
	step, lanes := b.Int(unit(x)), b.Int(1)
	if !e.isUniform(x) {
		step, lanes = e.step(x, e.vector), e.slices[slice].lanes
	}
	if x.Combine != graph.Replace {
		value = combiner(b, x.Combine, x.DType)(b.LoadStrided(x.DType, a, step, lanes), value)
	}
	b.StoreStrided(x.DType, a, step, value, lanes)
}
