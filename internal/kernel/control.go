package kernel

// Var is a mutable variable, such as an accumulator. It lives until the end of the block that made it.
type Var struct {
	cell    Value
	current Value // what it is known to hold during stretch
	stretch int
}

// Type returns the type of what v holds.
func (v *Var) Type() Type { return v.cell.typ }

// NewVar makes a variable that holds initial.
func (b *Builder) NewVar(initial Value) *Var {
	cell := b.emit(Instr{Op: OpVar, Type: initial.typ, Args: [4]Value{initial}})
	return &Var{cell, initial, b.stretch}
}

// Get returns what v holds now. A later Set does not change the result.
func (b *Builder) Get(v *Var) Value {
	if v.stretch != b.stretch {
		v.current = b.emit(Instr{Op: OpGet, Type: v.cell.typ, Args: [4]Value{v.cell}})
		v.stretch = b.stretch
	}
	return v.current
}

// Set makes v hold x.
func (b *Builder) Set(v *Var, x Value) {
	b.expect(x, v.cell.typ)
	b.emit(Instr{Op: OpSet, Args: [4]Value{v.cell, x}})
	v.current, v.stretch = x, b.stretch
}

// Advance adds the Int step to v.
func (b *Builder) Advance(v *Var, step Value) { b.Set(v, b.Add(b.Get(v), step)) }

func (b *Builder) inBlock(body func()) {
	outer, inner := b.block, int32(len(b.closed))
	b.closed = append(b.closed, false)
	b.block = inner
	b.stretch++

	body()

	b.closed[inner] = true
	b.block = outer
	b.stretch++
}

// If runs then when the Int condition is not zero. Any and Every turn a mask into a condition.
func (b *Builder) If(condition Value, then func()) { b.IfElse(condition, then, nil) }

// IfElse runs then when the Int condition is not zero, and otherwise when it is.
func (b *Builder) IfElse(condition Value, then, otherwise func()) {
	if n, ok := b.Known(condition); ok {
		if n != 0 {
			then()
		} else if otherwise != nil {
			otherwise()
		}
		return
	}

	b.apply(OpIf, Void, 0, condition)
	b.inBlock(then)
	if otherwise != nil {
		b.emit(Instr{Op: OpElse})
		b.inBlock(otherwise)
	}
	b.emit(Instr{Op: OpEnd})
}

// Repeat runs body once, and again for as long as the Int that it returns is not zero.
func (b *Builder) Repeat(body func() Value) {
	b.emit(Instr{Op: OpLoop})
	b.inBlock(func() { b.apply(OpRepeat, Void, 0, body()) })
}

// For runs body for i = start, start+step, ... while i < end. The step is positive.
// It calls body at most once: with constant bounds, an empty loop leaves no code and a single pass leaves no loop.
func (b *Builder) For(start, end Value, step int, body func(i Value)) {
	first, knownStart := b.Known(start)
	last, knownEnd := b.Known(end)
	if knownStart && knownEnd && first < last && last <= first+step {
		body(start)
		return
	}

	b.If(b.Less(start, end), func() {
		counter := b.NewVar(start)
		b.Repeat(func() Value {
			i := b.Get(counter)
			body(i)
			next := b.AddInt(i, step)
			again := b.Less(next, end)
			b.Set(counter, next)
			return again
		})
	})
}

// ForLanes covers 0 <= i < count a vector at a time. It calls body for the whole vectors with lanes set to All, and
// again for the rest, if there may be any, with their number. Pass lanes on to loads and stores.
func (b *Builder) ForLanes(count Value, body func(i, lanes Value)) {
	whole := b.And(count, b.Int(-b.Target.Lanes))
	b.For(b.Int(0), whole, b.Target.Lanes, func(i Value) { body(i, All) })

	rest := b.Sub(count, whole)
	b.If(rest, func() { body(whole, rest) })
}

// Fail ends the kernel with a status: a code that is not zero, and the Int that caused it.
func (b *Builder) Fail(code int, offender Value) {
	if code == 0 {
		b.misuse("a failure needs a code")
	}
	b.apply(OpFail, Void, int64(code), offender)
}

// FailIf fails when bad holds. It takes an Int condition and an Int offender, or else a mask and a vector, of which it
// reports the first bad lane.
func (b *Builder) FailIf(bad Value, code int, offender Value) {
	if bad.typ == Int {
		b.If(bad, func() { b.Fail(code, offender) })
		return
	}

	bits := b.MaskBits(bad)
	b.If(bits, func() {
		lanes := b.spread(offender)
		b.For(b.Int(0), b.Int(b.Target.Lanes), 1, func(i Value) {
			b.If(b.And(b.Shr(bits, i), b.Int(1)), func() { b.Fail(code, b.laneOf(lanes, offender.typ, i)) })
		})
	})
}
