package compile

import (
	"math"
	"slices"

	"github.com/magneto/magneto/internal/python/syntax"
)

// unit generates one Code. It follows the stack's depth as it goes, and drops code that cannot be reached.
type unit struct {
	*compiler
	outer *unit
	code  *Code
	scope *scope
	span  Span // given to the instructions emitted next

	depth     int
	reachable bool
	handler   *label // catches what the next instruction raises
	blocks    []block
	covered   []*label // the target of each entry of code.Handlers
}

// label is a place in the code.
type label struct {
	target  int
	placed  bool
	reached bool
	depth   int   // of the stack on arrival
	jumps   []int // the instructions that wait for target
}

func (c *compiler) newUnit(s *scope, code *Code) *unit {
	code.Filename = c.file.Name
	s.describeSlots(code)
	line := int32(code.FirstLine)
	if n := len(c.spare); n > 0 {
		code.Instrs, code.Spans, c.spare = c.spare[n-1].instrs, c.spare[n-1].spans, c.spare[:n-1]
	}
	return &unit{compiler: c, code: code, scope: s, span: Span{Line: line, EndLine: line}, reachable: true}
}

// buffers is room for instructions that a finished unit passes on, so that few units have to grow their own.
type buffers struct {
	instrs []Instr
	spans  []Span
}

func (u *unit) finish() *Code {
	u.spare = append(u.spare, buffers{u.code.Instrs[:0], u.code.Spans[:0]})
	u.code.Instrs, u.code.Spans = slices.Clone(u.code.Instrs), slices.Clone(u.code.Spans)
	for i, handler := range u.covered {
		u.code.Handlers[i].Target = handler.target
	}
	return u.code
}

// at makes a node the source of the instructions that follow.
func (u *unit) at(node syntax.Node) *unit {
	u.span = node.Pos()
	return u
}

func (u *unit) op(ops ...Opcode) {
	for _, op := range ops {
		u.emit(op, 0)
	}
}

func (u *unit) emit(op Opcode, arg int) {
	if u.emitted++; u.emitted > maxInstructions {
		u.fail(u.span, "source compiles to more than %d instructions", maxInstructions)
	}
	if !u.reachable {
		return
	}
	if u.handler != nil {
		u.cover(len(u.code.Instrs))
	}
	instr := Instr(op) | Instr(arg)<<8
	u.code.Instrs = append(u.code.Instrs, instr)
	u.code.Spans = append(u.code.Spans, u.span)

	pops, pushes := u.code.Effect(instr)
	u.code.Depths = append(u.code.Depths, int32(u.depth))
	u.setDepth(u.depth - pops + pushes)
	u.reachable = op.fallsThrough()
}

func (u *unit) setDepth(depth int) {
	u.depth = depth
	u.code.MaxStack = max(u.code.MaxStack, depth)
}

// cover adds the instruction at pc to the exception table.
func (u *unit) cover(pc int) {
	u.handler.reached = true
	if last := len(u.covered) - 1; last >= 0 && u.covered[last] == u.handler && u.code.Handlers[last].End == pc {
		u.code.Handlers[last].End++
		return
	}
	u.covered = append(u.covered, u.handler)
	u.code.Handlers = append(u.code.Handlers, Handler{Start: pc, End: pc + 1, Depth: u.handler.depth - 1})
}

// newHandler returns a label for exceptions, at which the stack holds keep values and the exception.
func newHandler(keep int) *label { return &label{depth: keep + 1} }

func (u *unit) jump(op Opcode, to *label) {
	if u.reachable && !to.placed {
		to.reached, to.depth = true, u.depth+op.jumpEffect()
		to.jumps = append(to.jumps, len(u.code.Instrs))
	}
	u.emit(op, to.target)
}

func (u *unit) place(l *label) *label {
	l.target, l.placed = len(u.code.Instrs), true
	for _, pc := range l.jumps {
		u.code.Instrs[pc] |= Instr(l.target) << 8
	}
	if l.reached {
		u.reachable = true
		u.setDepth(l.depth)
	}
	return l
}

// intern returns the index of an item in a table, which it extends unless the item is among the latest.
// Most tables are too short to repay a map, and a repeated entry in a long one does no harm.
func intern[T any](table *[]T, item T, same func(a, b T) bool) int {
	const window = 128
	for i := len(*table) - 1; i >= max(len(*table)-window, 0); i-- {
		if same((*table)[i], item) {
			return i
		}
	}
	*table = append(*table, item)
	return len(*table) - 1
}

func (u *unit) named(op Opcode, name string) {
	u.emit(op, intern(&u.code.Names, name, func(a, b string) bool { return a == b }))
}

func (u *unit) constIndex(value Const) int { return intern(&u.code.Consts, value, sameConst) }

func sameConst(a, b Const) bool {
	switch a := a.(type) {
	case float64:
		b, ok := b.(float64)
		return ok && math.Float64bits(a) == math.Float64bits(b) // 0.0 is not -0.0
	case Tuple:
		return false
	}
	return a == b
}

func (u *unit) constant(values ...Const) {
	for _, value := range values {
		u.emit(LoadConst, u.constIndex(value))
	}
}

func (u *unit) none() { u.emit(LoadConst, u.constIndex(nil)) }

func (u *unit) returnNone() {
	u.none()
	u.op(Return)
}

// applySupport starts a call of a support function on the top value, which takes the place of self.
func (u *unit) applySupport(function string) {
	u.named(LoadSupport, function)
	u.emit(Swap, 2)
}
