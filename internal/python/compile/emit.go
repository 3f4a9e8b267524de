package compile

import (
	"math"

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

	names  map[string]int
	consts map[any]int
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
	return &unit{
		compiler: c, code: code, scope: s, span: Span{Line: line, EndLine: line}, reachable: true,
		names: map[string]int{}, consts: map[any]int{},
	}
}

func (u *unit) finish() *Code {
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

func (u *unit) named(op Opcode, name string) {
	index, known := u.names[name]
	if !known {
		index = len(u.code.Names)
		u.names[name] = index
		u.code.Names = append(u.code.Names, name)
	}
	u.emit(op, index)
}

// floatBits keeps 0.0 and -0.0 apart in the table of constants.
type floatBits uint64

func (u *unit) constIndex(value Const) int {
	key := value
	switch value := value.(type) {
	case float64:
		key = floatBits(math.Float64bits(value))
	case Tuple:
		key = len(u.code.Consts)
	}
	index, known := u.consts[key]
	if !known {
		index = len(u.code.Consts)
		u.consts[key] = index
		u.code.Consts = append(u.code.Consts, value)
	}
	return index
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
