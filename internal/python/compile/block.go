package compile

import (
	"slices"

	"github.com/magneto/magneto/internal/python/syntax"
)

const maxBlocks = 100

// block is a stretch of code that return, break and continue cannot simply jump out of.
type block struct {
	// leave emits what leaving the block takes. With keepTop, a return value lies over the block's values.
	leave        func(keepTop bool)
	again, done  *label // of a loop
	sealed       bool   // an except* clause, which no jump may leave
	outerHandler *label
}

// protect generates body so that its exceptions go to handler.
func (u *unit) protect(handler *label, body func()) {
	outer := u.handler
	u.handler = handler
	body()
	u.handler = outer
}

// inBlock generates body inside a block, with its exceptions going to handler.
func (u *unit) inBlock(b block, handler *label, body func()) {
	if len(u.blocks) >= maxBlocks {
		u.fail(u.span, "too many statically nested blocks")
	}
	b.outerHandler = u.handler
	u.blocks = append(u.blocks, b)
	u.protect(handler, body)
	u.blocks = u.blocks[:len(u.blocks)-1]
}

// unwind leaves the blocks from the innermost to u.blocks[outermost], and then runs exit.
func (u *unit) unwind(at syntax.Node, outermost int, keepTop bool, exit func()) {
	blocks, handler := u.blocks, u.handler
	for i := len(blocks) - 1; i >= outermost; i-- {
		if blocks[i].sealed {
			u.fail(at, "'break', 'continue' and 'return' cannot appear in an except* block")
		}
		u.blocks, u.handler = slices.Clip(blocks[:i]), blocks[i].outerHandler
		if blocks[i].leave != nil {
			blocks[i].leave(keepTop)
		}
	}
	u.at(at)
	exit()
	u.blocks, u.handler = blocks, handler
}

// lift brings a block's value over the return value, if there is one.
func (u *unit) lift(keepTop bool) {
	if keepTop {
		u.emit(Swap, 2)
	}
}

// discard leaves a block that holds one value.
func (u *unit) discard(keepTop bool) {
	u.lift(keepTop)
	u.op(Pop)
}

func (u *unit) returnStatement(n *syntax.Return) {
	if u.scope.hasNamespace() && u.mode != Eval {
		u.fail(n, "'return' outside function")
	}
	if n.Value != nil && u.code.Flags&FlagAsyncGenerator != 0 {
		u.fail(n, "'return' with value in async generator")
	}
	u.optional(n.Value)
	u.unwind(n, 0, true, func() { u.op(Return) })
}

func (u *unit) leaveLoop(stmt syntax.Stmt) {
	_, isBreak := stmt.(*syntax.Break)
	for i, loop := range slices.Backward(u.blocks) {
		if loop.again != nil {
			u.unwind(stmt, choose(isBreak, i, i+1), false, func() {
				u.jump(Jump, choose(isBreak, loop.done, loop.again))
			})
			return
		}
	}
	u.fail(stmt, "%s", choose(isBreak, "'break' outside loop", "'continue' not properly in loop"))
}

func (u *unit) whileLoop(n *syntax.While) {
	again, failed, done := u.place(&label{}), &label{}, &label{}
	u.jumpIf(n.Test, false, failed)
	u.inBlock(block{again: again, done: done}, u.handler, func() { u.statements(n.Body) })
	u.jump(Jump, again)
	u.place(failed)
	u.statements(n.Else)
	u.place(done)
}

func (u *unit) forLoop(n *syntax.For) {
	u.requireAsync(n, n.Async, "for")
	done := &label{}
	u.iterator(n.Iter, n.Async)
	u.iterate(n.Iter, n.Async, func(again *label) {
		u.target(n.Target, store)
		u.inBlock(block{leave: u.discard, again: again, done: done}, u.handler, func() { u.statements(n.Body) })
	})
	u.statements(n.Else)
	u.place(done)
}

func (u *unit) requireAsync(at syntax.Node, async bool, keyword string) {
	if async && !u.scope.awaits {
		u.fail(at, "'async %s' outside async function", keyword)
	}
}
