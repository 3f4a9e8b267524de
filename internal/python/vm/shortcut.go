package vm

import "github.com/magneto/magneto/internal/python/compile"

// A shortcut is an instruction as sprint sees it. The stack's depth at each instruction is known, so operands are
// named by their places, and an instruction can take in the loads before it and the store or jump after it.
//
// Every instruction starts a shortcut of its own, so frames keep the bytecode's numbering and may stop anywhere.
type shortcut struct {
	op     compile.Opcode // of the main instruction
	loads  uint8          // the instructions before the main one
	width  uint8          // all the instructions
	jumpIf verdict
	arg    int32
	top    int32 // the first free slot when the main instruction starts
	x, y   place // its last two operands
	to     int32 // the slot for the result, or the target of the jump
}

// A place is a slot, or the complement of a constant's index.
type place int32

func (p place) in(slots, consts []value) value {
	if p >= 0 {
		return slots[p]
	}
	return consts[^p]
}

// A verdict is the outcome of a test on which its shortcut jumps.
type verdict uint8

const (
	noJump verdict = iota
	onFalse
	onTrue
)

// appetite says which neighbours an opcode takes in.
type appetite struct {
	loads int
	store bool
	jump  bool
}

var appetites = [compile.NumOpcodes]appetite{
	compile.Binary:        {loads: 2, store: true},
	compile.InPlace:       {loads: 2, store: true},
	compile.LoadItem:      {loads: 2, store: true},
	compile.Compare:       {loads: 2, jump: true},
	compile.Is:            {loads: 2, jump: true},
	compile.StoreItem:     {loads: 2},
	compile.StoreAttr:     {loads: 2},
	compile.LoadAttr:      {loads: 1, store: true},
	compile.Not:           {loads: 1, jump: true},
	compile.LoadMethod:    {loads: 1},
	compile.StoreLocal:    {loads: 1},
	compile.ListAppend:    {loads: 1},
	compile.Unpack:        {loads: 1},
	compile.Return:        {loads: 1},
	compile.JumpIfFalse:   {loads: 1},
	compile.JumpIfTrue:    {loads: 1},
	compile.JumpIfNone:    {loads: 1},
	compile.JumpIfNotNone: {loads: 1},
	compile.ForIter:       {store: true},
}

func (c *Code) planShortcuts() {
	c.shortcuts = make([]shortcut, len(c.instrs))
	for pc := range c.shortcuts {
		c.shortcuts[pc] = c.shortcutAt(pc)
	}
}

func (c *Code) shortcutAt(pc int) shortcut {
	loads := c.loadsTakenIn(pc)
	main := c.instrs[pc+loads]
	top := int32(len(c.Locals)) + c.Depths[pc+loads]
	pops, pushes := c.Effect(c.Instrs[pc+loads])
	s := shortcut{
		op: main.Op(), arg: int32(main.Arg()), loads: uint8(loads), width: uint8(loads + 1),
		top: top, x: place(top - 2), y: place(top - 1), to: top + int32(pushes-pops) - 1,
	}
	for _, load := range c.instrs[pc : pc+loads] {
		s.x, s.y = s.y, placeOf(load)
	}
	if loads == 1 {
		s.x = place(top - 2)
	}
	if after := pc + loads + 1; after < len(c.instrs) {
		s.takeIn(c.instrs[after])
	}
	return s
}

// loadsTakenIn counts the loads from pc on that go into the instruction after them.
func (c *Code) loadsTakenIn(pc int) int {
	const most = 2
	loads := 0
	for loads < most && isLoad(c.instrs[pc+loads]) { // code never ends with a load
		loads++
	}
	if loads > appetites[c.instrs[pc+loads].Op()].loads {
		return 0
	}
	return loads
}

func (s *shortcut) takeIn(next compile.Instr) {
	switch takes := appetites[s.op]; {
	case takes.store && next.Op() == compile.StoreLocal:
	case takes.jump && next.Op() == compile.JumpIfFalse:
		s.jumpIf = onFalse
	case takes.jump && next.Op() == compile.JumpIfTrue:
		s.jumpIf = onTrue
	default:
		return
	}
	s.to = int32(next.Arg())
	s.width++
}

func isLoad(instr compile.Instr) bool {
	return instr.Op() == compile.LoadLocal || instr.Op() == compile.LoadConst
}

func placeOf(load compile.Instr) place {
	if load.Op() == compile.LoadConst {
		return ^place(load.Arg())
	}
	return place(load.Arg())
}

// detour runs the main instruction of the shortcut at pc through its handler.
func (m *machine) detour(f *Frame, pc int) error {
	s := &f.code.shortcuts[pc]
	f.pc, f.sp = pc, int(s.top)-int(s.loads)
	for _, load := range f.code.instrs[pc : pc+int(s.loads)] {
		v := placeOf(load).in(f.slots, f.code.consts)
		if v == nil {
			break // so that the load's own handler raises the error
		}
		f.push(v)
		f.pc++
	}
	return m.step()
}
