package emit

import (
	"github.com/magneto/magneto/internal/backend/loop"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/kernel"
)

// emitter writes the code of one nest.
//
// An expression that does not change along the vector axis is uniform: all its lanes are equal, and one vector
// serves every slice. Each expression is emitted in the outermost loop in which it can be.
type emitter struct {
	schedule
	b         *kernel.Builder
	nest      *loop.Nest
	sig       *signature
	firstArg  int
	variation []loop.AxisSet
	passes    passPlan
	// pass counts the passes over the reduced axes that have ended.
	pass int

	// counters holds the value of each axis in entered.
	counters []kernel.Value
	entered  loop.AxisSet
	// shifts, if set, are constants to add to the counters.
	shifts []int
	slices []slice

	known []knowledge
	trail []forgotten
	// dummy is memory that a load reads when its guard is false.
	dummy kernel.Value

	band  band
	bands [mostTurned]kernel.Value
}

// slice is one of the vectors that are computed side by side.
type slice struct {
	// shift is its distance from the vector axis's counter.
	shift int
	lanes kernel.Value
}

// knowledge is what has been emitted of an expression.
type knowledge struct {
	// vectors has an entry per slice, or one if the expression is uniform.
	vectors []kernel.Value
	scalar  kernel.Value
	// base is the start of the index, moved by the axes in applied and by the terms that are marked.
	base    kernel.Value
	applied loop.AxisSet
	terms   []bool
}

type forgotten struct {
	id     int
	before knowledge
}

func newEmitter(b *kernel.Builder, nest *loop.Nest, sig *signature, firstArg int) *emitter {
	return &emitter{
		b: b, nest: nest, sig: sig, firstArg: firstArg, variation: nest.Variation(),
		counters: make([]kernel.Value, len(nest.Axes)), known: make([]knowledge, len(nest.Exprs)),
	}
}

// learn gives an expression's entry, to be changed until the current loop ends.
func (e *emitter) learn(x *loop.Expr) *knowledge {
	e.trail = append(e.trail, forgotten{x.ID, e.known[x.ID]})
	return &e.known[x.ID]
}

// enter runs body with an axis at a value, and then forgets what it emitted.
func (e *emitter) enter(axis int, counter kernel.Value, body func()) {
	mark := len(e.trail)
	e.counters[axis] = counter
	e.entered |= 1 << axis
	body()

	e.entered &^= 1 << axis
	for i := len(e.trail) - 1; i >= mark; i-- {
		e.known[e.trail[i].id] = e.trail[i].before
	}
	e.trail = e.trail[:mark]
}

func (e *emitter) argument(a Argument) kernel.Value { return e.b.Arg(e.firstArg + e.sig.slot(a)) }

// taskWord is one of the words that follow the nest's own arguments.
func (e *emitter) taskWord(i int) kernel.Value { return e.b.Arg(len(e.sig.arguments) + i) }

func (e *emitter) integer(n graph.Int) kernel.Value {
	if e.sig.isFixedInt(n) {
		return e.b.Int(n.Hint())
	}
	return e.argument(integerOf(n))
}

func (e *emitter) isUniform(x *loop.Expr) bool { return !e.variation[x.ID].Has(e.vector) }

// isReady reports whether an expression can be emitted here.
func (e *emitter) isReady(x *loop.Expr) bool {
	return e.variation[x.ID]&^e.entered == 0 && e.passes.after(x) <= e.pass
}

// hoist emits, before a loop, the parts of some expressions that do not change in it.
func (e *emitter) hoist(roots []*loop.Expr) {
	seen := make([]bool, len(e.nest.Exprs))
	var visit func(operand **loop.Expr)
	visit = func(operand **loop.Expr) {
		x := *operand
		if seen[x.ID] {
			return
		}
		seen[x.ID] = true
		if !x.IsStatement() && e.isReady(x) {
			e.vectors(x)
			return
		}
		x.Operands(visit)
		if x.HasIndex() {
			e.base(x)
		}
	}
	for i := range roots {
		visit(&roots[i])
	}
}

// vectors emits an expression for every slice, each operation for all of them before the next.
func (e *emitter) vectors(x *loop.Expr) []kernel.Value {
	if known := e.known[x.ID].vectors; known != nil {
		return known
	}
	vectors := make([]kernel.Value, 1, 4)
	if !e.isUniform(x) {
		vectors = make([]kernel.Value, len(e.slices))
	}
	saved := e.passes.isSaved(x, e.pass)
	if !saved {
		for _, arg := range x.Args {
			e.vectors(arg)
		}
	}
	e.b.Interleave(len(vectors), func(i int) {
		if saved {
			vectors[i] = e.b.Load(x.DType.Wide(), e.savedAt(x, i), kernel.All)
		} else {
			vectors[i] = e.compute(x, i)
		}
	})
	if !saved && e.passes.isSaved(x, e.pass+1) {
		for i, vector := range vectors {
			e.b.Store(x.DType.Wide(), e.savedAt(x, i), vector, kernel.All)
		}
	}
	e.learn(x).vectors = vectors
	return vectors
}

// value gives one slice of an expression.
func (e *emitter) value(x *loop.Expr, slice int) kernel.Value {
	vectors := e.vectors(x)
	return vectors[min(slice, len(vectors)-1)]
}

func (e *emitter) compute(x *loop.Expr, slice int) kernel.Value {
	switch x.Kind {
	case loop.Constant:
		if !e.sig.isFixed(x.Value) {
			return e.b.Splat(kernel.TypeOf(x.DType), e.argument(constantOf(x)))
		}
		return constant(e.b, x.Value, x.DType)
	case loop.Position:
		return e.positions(x, slice)
	case loop.Inside:
		return e.inside(x, slice)
	case loop.Load:
		return e.load(x, slice)
	}

	if scaled := x.Args[0]; x.Op == graph.Add && isScaledProduct(scaled) {
		return e.b.FMA(e.value(scaled.Args[0], slice), e.value(scaled.Args[1], slice), e.value(x.Args[1], slice))
	}
	args := make([]kernel.Value, len(x.Args))
	for i, arg := range x.Args {
		args[i] = e.value(arg, slice)
	}
	return apply(e.b, x.Op, x.Args[0].DType, x.DType, args)
}

// isScaledProduct finds a batch norm after a contraction. That alone may be regrouped, and so round only once.
func isScaledProduct(x *loop.Expr) bool {
	return x.Op == graph.Mul && x.DType == dense.Float32 && x.Args[0].Kind == loop.Product
}

// scalar gives a uniform bool or int64 as an Int, without vectors where that is simple.
func (e *emitter) scalar(x *loop.Expr) kernel.Value {
	scalar := e.known[x.ID].scalar
	switch {
	case scalar.Valid():
		return scalar
	case x.Kind == loop.Position:
		scalar = e.first(x, 0)
	case x.Kind == loop.Inside:
		at := e.first(x, 0)
		scalar = e.b.And(e.b.LessEqual(e.b.Int(0), at), e.b.Less(at, e.integer(x.Limit)))
	case x.Kind == loop.Load && x.Guard == nil && x.DType == dense.Int64:
		scalar = e.b.LoadInt(x.DType, e.address(x, 0))
	case x.Kind == loop.Apply && x.Op == graph.And:
		scalar = e.b.And(e.scalar(x.Args[0]), e.scalar(x.Args[1]))
	default:
		scalar = e.b.Extract(e.value(x, 0), 0)
	}
	e.learn(x).scalar = scalar
	return scalar
}

// statements emits statements, all their loads before any store.
func (e *emitter) statements(statements []*loop.Expr) {
	for _, statement := range statements {
		for _, arg := range statement.Args {
			e.vectors(arg)
		}
	}
	for _, statement := range statements {
		count := len(e.slices)
		if e.isUniform(statement) {
			count = 1
		}
		for slice := range count {
			if statement.Kind == loop.Store {
				e.store(statement, slice)
			} else {
				e.require(statement, slice)
			}
		}
	}
}

func (e *emitter) require(x *loop.Expr, slice int) {
	bad := e.b.Not(e.value(x.Args[1], slice))
	if !e.isUniform(x) {
		bad = e.b.And(bad, e.b.Active(e.slices[slice].lanes))
	}
	e.b.FailIf(bad, 1, e.value(x.Args[0], slice))
}
