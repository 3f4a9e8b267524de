package lower

import (
	"github.com/magneto/magneto/internal/backend/loop"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
)

// body builds the expressions of one nest.
type body struct {
	*lowerer
	nest *loop.Nest
	// point is the nest's own position: an index per dimension of its shape.
	point []loop.Index
	// guard holds where the position being visited lies inside its node. It is nil if that is everywhere.
	guard *loop.Expr
}

// number is an element. Only a complex one has im.
type number struct{ re, im *loop.Expr }

// source gives the element at a body's point.
type source func(b *body) number

func (l *lowerer) sourceOf(node *graph.Node) source {
	return func(b *body) number { return b.element(node, b.point) }
}

func sourceIn(memory loop.Operand) source {
	return func(b *body) number { return b.load(memory, b.point) }
}

// newBody starts a nest over a shape, with an axis for each dimension whose size is not 1.
func (l *lowerer) newBody(sizes []graph.Int) *body {
	b := &body{lowerer: l, nest: &loop.Nest{Exprs: make([]*loop.Expr, 0, 8)}, point: make([]loop.Index, len(sizes))}
	for _, size := range sizes {
		if size != graph.N(1) {
			b.nest.Axes = append(b.nest.Axes, loop.Axis{Size: size})
		}
	}
	if len(b.nest.Axes) > mostAxes {
		diag.Raise(diag.NotImplemented, "a tensor may have at most %d dimensions longer than 1", mostAxes)
	}

	axis := 0
	for dim, size := range sizes {
		b.point[dim] = b.nest.At(graph.N(0))
		if size != graph.N(1) {
			b.point[dim].Steps[axis] = graph.N(1)
			axis++
		}
	}
	return b
}

// mostAxes leaves room in a loop.AxisSet for the axes that splitting adds.
const mostAxes = 48

// newFullBody starts a nest with an axis for every dimension.
func (l *lowerer) newFullBody(sizes []graph.Int) *body {
	b := &body{lowerer: l, nest: &loop.Nest{}}
	for _, size := range sizes {
		b.nest.Axes = append(b.nest.Axes, loop.Axis{Size: size})
	}
	for axis := range sizes {
		b.point = append(b.point, b.nest.Counter(axis))
	}
	return b
}

// element gives the element of a node at a position.
func (b *body) element(node *graph.Node, position []loop.Index) number {
	switch {
	case node.Op == graph.Const:
		return b.constant(node.Attr.(graph.Scalar), node.DType)
	case node.Op == graph.Iota:
		return number{re: b.position(position[0])}
	case b.operand(node).Buffer != nil:
		return b.load(b.operand(node), position)
	case node.Op == graph.View:
		return b.element(node.Inputs[0], b.throughView(node, position))
	case node.Op == graph.Pad:
		return b.padded(node, position)
	case node.Op == graph.Gather:
		return b.element(node.Inputs[0], b.indices(node.Inputs[1:], position))
	}

	operands := make([]number, len(node.Inputs))
	for i, input := range node.Inputs {
		operands[i] = b.element(input, position)
	}
	return b.pointwise(node.Op, node.DType, operands...)
}

func (b *body) throughView(view *graph.Node, position []loop.Index) []loop.Index {
	mapping := b.fates[view.ID].mapping
	inBase := make([]loop.Index, len(mapping.Start))
	for dim, start := range mapping.Start {
		inBase[dim] = b.nest.At(start)
	}
	for dim, move := range mapping.Moves {
		if move.Step != graph.N(0) {
			inBase[move.Dim] = inBase[move.Dim].Plus(position[dim], move.Step)
		}
	}
	return inBase
}

func (b *body) padded(node *graph.Node, position []loop.Index) number {
	attr, input := node.Attr.(graph.PadAttr), node.Inputs[0]
	inner := make([]loop.Index, len(position))
	var inside *loop.Expr
	for dim := range position {
		inner[dim] = position[dim].Shifted(attr.Before[dim].Mul(graph.N(-1)))
		if size := input.Sizes[dim]; size != node.Sizes[dim] {
			test := &loop.Expr{Kind: loop.Inside, DType: dense.Bool, Index: inner[dim].Clone(), Limit: size}
			inside = b.both(inside, b.nest.Intern(test))
		}
	}

	outer := b.guard
	b.guard = b.both(outer, inside)
	value := b.element(input, inner)
	b.guard = outer
	return b.pointwise(graph.Where, node.DType, number{re: inside}, value, b.constant(attr.Value, node.DType))
}

func (b *body) both(x, y *loop.Expr) *loop.Expr {
	if x == nil {
		return y
	}
	return b.apply(graph.And, dense.Bool, x, y)
}

// indices gives the position that index nodes hold at a position.
func (b *body) indices(nodes []*graph.Node, position []loop.Index) []loop.Index {
	indices := make([]loop.Index, len(nodes))
	for dim, node := range nodes {
		indices[dim] = b.asIndex(b.element(node, position).re)
	}
	return indices
}

// asIndex finds the affine part of an int64 expression, so that it needs no gather.
func (b *body) asIndex(e *loop.Expr) loop.Index {
	zero, minusOne := b.nest.At(graph.N(0)), graph.N(-1)
	switch {
	case e.Kind == loop.Position:
		return e.Index
	case e.Kind == loop.Constant:
		return b.nest.At(e.Value.Int())
	case e.Kind != loop.Apply:
	case e.Op == graph.Add:
		return b.asIndex(e.Args[0]).Plus(b.asIndex(e.Args[1]), graph.N(1))
	case e.Op == graph.Sub:
		return b.asIndex(e.Args[0]).Plus(b.asIndex(e.Args[1]), minusOne)
	case e.Op == graph.Neg:
		return zero.Plus(b.asIndex(e.Args[0]), minusOne)
	case e.Op == graph.Mul && e.Args[1].Kind == loop.Constant:
		return zero.Plus(b.asIndex(e.Args[0]), e.Args[1].Value.Int())
	case e.Op == graph.Mul && e.Args[0].Kind == loop.Constant:
		return zero.Plus(b.asIndex(e.Args[1]), e.Args[0].Value.Int())
	}
	zero.Terms = []loop.Term{{Value: e, Scale: graph.N(1)}}
	return zero
}

func (b *body) position(index loop.Index) *loop.Expr {
	if index.IsFixed() {
		return b.integer(index.Start)
	}
	return b.nest.Intern(&loop.Expr{Kind: loop.Position, DType: dense.Int64, Index: index.Clone()})
}

func (b *body) integer(n graph.Int) *loop.Expr { return b.real(graph.IntScalar(n), dense.Int64) }

func (b *body) real(value graph.Scalar, dtype dense.DType) *loop.Expr {
	return b.nest.Intern(&loop.Expr{Kind: loop.Constant, DType: dtype, Value: value})
}

func (b *body) apply(op graph.Op, dtype dense.DType, args ...*loop.Expr) *loop.Expr {
	if dtype == dense.Uint64 && (op == graph.Div || op == graph.Rem) {
		diag.Raise(diag.NotImplemented, "%v is not implemented for uint64", op)
	}
	return b.nest.Intern(&loop.Expr{Kind: loop.Apply, Op: op, DType: dtype, Args: args})
}

func (b *body) cast(x *loop.Expr, dtype dense.DType) *loop.Expr {
	if x.DType == dtype {
		return x
	}
	return b.apply(graph.Cast, dtype, x)
}

func (b *body) load(memory loop.Operand, position []loop.Index) number {
	part := func(index loop.Index) *loop.Expr {
		return b.nest.Intern(&loop.Expr{
			Kind: loop.Load, DType: memory.DType.Part(), Buffer: memory.Buffer, Index: index, Guard: b.guard,
		})
	}
	address := b.nest.Address(memory.Layout, position)
	if !memory.DType.IsComplex() {
		return number{re: part(address)}
	}
	re, im := pairAt(address)
	return number{part(re), part(im)}
}

func (b *body) store(memory loop.Operand, position []loop.Index, x number, combine graph.Combine) {
	part := func(index loop.Index, value *loop.Expr) {
		b.nest.Add(&loop.Expr{
			Kind: loop.Store, DType: memory.DType.Part(), Buffer: memory.Buffer, Index: index, Combine: combine,
			Args: []*loop.Expr{b.cast(value, memory.DType.Part())},
		})
	}
	address := b.nest.Address(memory.Layout, position)
	if !memory.DType.IsComplex() {
		part(address, x.re)
		return
	}
	requireLinear(combine, memory.DType)
	re, im := pairAt(address)
	part(re, x.re)
	part(im, x.im)
}
