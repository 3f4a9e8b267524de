package compile

import "github.com/magneto/magneto/internal/python/syntax"

// beginHandling places a handler, and makes its exception the one being handled. That leaves the
// previous exception and the new one on the stack. The label it returns is for endHandling.
func (u *unit) beginHandling(handler *label) (cleanup *label) {
	u.place(handler)
	u.op(PushExcInfo)
	return newHandler(u.depth - 1)
}

// endHandling emits the way out for an exception that is raised while another is being handled.
func (u *unit) endHandling(cleanup *label) {
	u.place(cleanup)
	u.emit(Swap, 2)
	u.op(PopExcInfo, Reraise)
}

func (u *unit) try(n *syntax.Try) {
	if len(n.Finally) == 0 {
		u.tryExcept(n)
		return
	}
	final := func() { u.statements(n.Finally) }
	leave := func(keepTop bool) {
		u.inBlock(block{leave: choose(keepTop, u.discard, nil)}, u.handler, final)
	}
	handler, end := newHandler(u.depth), &label{}
	u.inBlock(block{leave: leave}, handler, func() { u.tryExcept(n) })
	final()
	u.jump(Jump, end)

	cleanup := u.beginHandling(handler)
	abandon := func(keepTop bool) {
		u.discard(keepTop)
		u.lift(keepTop)
		u.op(PopExcInfo)
	}
	u.inBlock(block{leave: abandon}, cleanup, func() {
		final()
		u.op(Reraise)
	})
	u.endHandling(cleanup)
	u.place(end)
}

func (u *unit) tryExcept(n *syntax.Try) {
	if len(n.Handlers) == 0 {
		u.statements(n.Body)
		return
	}
	handler, end := newHandler(u.depth), &label{}
	u.inBlock(block{}, handler, func() { u.statements(n.Body) })
	u.statements(n.Else)
	u.jump(Jump, end)

	cleanup := u.at(n.Handlers[0]).beginHandling(handler)
	if n.Star {
		u.exceptStarClauses(n.Handlers, cleanup, end)
	} else {
		u.exceptClauses(n.Handlers, cleanup, end)
	}
	u.endHandling(cleanup)
	u.place(end)
}

func (u *unit) exceptClauses(clauses []*syntax.Except, cleanup, end *label) {
	for i, clause := range clauses {
		next := &label{}
		if clause.Type != nil {
			u.protect(cleanup, func() {
				u.expr(clause.Type)
				u.at(clause.Type).op(MatchExcept)
				u.jump(JumpIfFalse, next)
			})
		} else if i < len(clauses)-1 {
			u.fail(clause, "default 'except:' must be last")
		}
		u.exceptBody(clause, false, cleanup, end)
		u.place(next)
	}
	u.protect(cleanup, func() { u.op(Reraise) })
}

// exceptBody runs a clause on the exception on top, then restores the previous one and goes to end.
// An exception from the clause goes to failed, once the clause's name is unbound.
func (u *unit) exceptBody(clause *syntax.Except, sealed bool, failed, end *label) {
	handler := failed
	if clause.Name != "" {
		handler = newHandler(u.depth - 1)
	}
	leave := func(keepTop bool) {
		u.lift(keepTop)
		u.op(PopExcInfo)
		u.unbind(clause.Name)
	}
	u.at(clause).inBlock(block{leave: leave, sealed: sealed}, handler, func() {
		u.storeOrPop(clause.Name)
		u.statements(clause.Body)
	})
	leave(false)
	u.jump(Jump, end)

	if handler != failed {
		u.place(handler)
		u.protect(failed, func() {
			u.unbind(clause.Name)
			u.op(Reraise)
		})
	}
}

func (u *unit) storeOrPop(name string) {
	if name == "" {
		u.op(Pop)
	} else {
		u.variable(name, store)
	}
}

// unbind deletes a name that may have been deleted already.
func (u *unit) unbind(name string) {
	if name != "" {
		u.none()
		u.variable(name, store)
		u.variable(name, remove)
	}
}

// exceptStarClauses keeps a GroupHandler of the support module on the stack, which shares out the group.
func (u *unit) exceptStarClauses(clauses []*syntax.Except, cleanup, end *label) {
	u.protect(cleanup, func() {
		u.applySupport("GroupHandler")
		u.emit(Call, 0)
		for _, clause := range clauses {
			u.exceptStarClause(clause)
		}
		u.named(LoadMethod, "outcome")
		u.emit(Call, 0)
		handled := &label{}
		u.emit(Copy, 1)
		u.jump(JumpIfNone, handled)
		u.op(Reraise)
		u.place(handled)
	})
	u.op(Pop, PopExcInfo)
	u.jump(Jump, end)
}

func (u *unit) exceptStarClause(clause *syntax.Except) {
	unmatched, next := &label{}, &label{}
	u.at(clause).emit(Copy, 1)
	u.named(LoadMethod, "take")
	u.expr(clause.Type)
	u.at(clause.Type).emit(Call, 1)
	u.emit(Copy, 1)
	u.jump(JumpIfNone, unmatched)

	u.op(PushExcInfo)
	failed := newHandler(u.depth - 1)
	u.exceptBody(clause, true, failed, next)
	u.place(failed)
	u.emit(Swap, 2)
	u.op(PopExcInfo)
	u.emit(Copy, 2)
	u.named(LoadMethod, "add_raised")
	u.emit(Copy, 3)
	u.emit(Call, 1)
	u.op(Pop)

	u.place(unmatched)
	u.op(Pop)
	u.place(next)
}

func (u *unit) with(n *syntax.With, items []syntax.WithItem) {
	if len(items) == 0 {
		u.statements(n.Body)
		return
	}
	item := items[0]
	call := func(count int) {
		if u.at(item.Manager).emit(Call, count); n.Async {
			u.delegate(GetAwaitable)
		}
	}
	leave := func(keepTop bool) {
		u.lift(keepTop)
		u.op(PushNil)
		u.constant(nil, nil, nil)
		call(3)
		u.op(Pop)
	}

	u.expr(item.Manager)
	u.at(item.Manager).emit(BeforeWith, choose(n.Async, 1, 0))
	u.op(PushNil)
	call(0)
	handler, end := newHandler(u.depth-1), &label{}
	u.inBlock(block{leave: leave}, handler, func() {
		if item.Target == nil {
			u.op(Pop)
		} else {
			u.target(item.Target, store)
		}
		u.with(n, items[1:])
	})
	leave(false)
	u.jump(Jump, end)

	u.at(item.Manager).exitWithException(handler, end, call)
	u.place(end)
}

func (u *unit) exitWithException(handler, end *label, call func(count int)) {
	cleanup, suppressed := u.beginHandling(handler), &label{}
	u.protect(cleanup, func() {
		u.op(ExitArgs)
		call(3)
		u.jump(JumpIfTrue, suppressed)
		u.op(Reraise)
	})
	u.place(suppressed)
	u.op(Pop, PopExcInfo, Pop)
	u.jump(Jump, end)
	u.endHandling(cleanup)
}
