package compile

import (
	"slices"

	"github.com/magneto/magneto/internal/python/syntax"
)

// collectionOps gives the opcodes that build each kind of collection, add one item, and add many.
var collectionOps = [...]struct{ build, add, extend Opcode }{
	syntax.TupleKind: {BuildList, ListAppend, ListExtend},
	syntax.ListKind:  {BuildList, ListAppend, ListExtend},
	syntax.SetKind:   {BuildSet, SetAdd, SetUpdate},
	syntax.DictKind:  {BuildDict, DictAdd, DictUpdate},
}

// prefixLength returns how many items come before the first that stops.
func prefixLength[T any](items []T, stops func(T) bool) int {
	if i := slices.IndexFunc(items, stops); i >= 0 {
		return i
	}
	return len(items)
}

func (u *unit) sequence(at syntax.Node, kind syntax.Collection, items []syntax.Expr) {
	plain := prefixLength(items, isStarred)
	u.exprs(items[:plain]...)
	if kind == syntax.TupleKind && plain == len(items) {
		u.at(at).emit(BuildTuple, plain)
		return
	}
	u.at(at).emit(collectionOps[kind].build, plain)
	u.extend(at, kind, items[plain:])
	if kind == syntax.TupleKind {
		u.op(ListToTuple)
	}
}

// extend adds items, some of them starred, to the collection on top.
func (u *unit) extend(at syntax.Node, kind syntax.Collection, items []syntax.Expr) {
	for _, item := range items {
		op := collectionOps[kind].add
		if starred, ok := item.(*syntax.Starred); ok {
			item, op = starred.Value, collectionOps[kind].extend
		}
		u.expr(item)
		u.at(at).emit(op, 1)
	}
}

func (u *unit) dict(n *syntax.Dict) {
	plain := prefixLength(n.Keys, func(key syntax.Expr) bool { return key == nil })
	for i := range plain {
		u.exprs(n.Keys[i], n.Values[i])
	}
	u.at(n).emit(BuildDict, plain)
	for i := plain; i < len(n.Keys); i++ {
		if n.Keys[i] != nil {
			u.expr(n.Keys[i])
		}
		u.expr(n.Values[i])
		u.at(n).emit(choose(n.Keys[i] == nil, DictUpdate, DictAdd), 1)
	}
}

func (u *unit) comprehension(n *syntax.Comprehension) {
	if n.Kind == syntax.GeneratorKind {
		u.generatorExpression(n)
		return
	}
	u.iterator(n.Clauses[0].Iter, n.Clauses[0].Async)
	u.at(n).emit(collectionOps[n.Kind].build, 0)
	u.emit(Swap, 2)

	outer, inner := u.scope, u.scopes[n]
	for _, sym := range inner.symbols {
		if sym.isLocal() && sym.captured {
			u.emit(MakeCell, sym.slot)
		}
	}
	u.scope = inner
	u.clauses(n.Clauses, func() {
		if n.Key != nil {
			u.expr(n.Key)
		}
		u.expr(n.Value)
		u.at(n).emit(collectionOps[n.Kind].add, len(n.Clauses)+1)
	})
	u.scope = outer
	for _, sym := range inner.symbols {
		if sym.isLocal() {
			u.emit(ClearLocal, sym.slot)
		}
	}
}

func (u *unit) generatorExpression(n *syntax.Comprehension) {
	inner := u.nested(n, "<genexpr>", int(n.Line))
	inner.code.ArgCount = 1
	inner.at(n).variable(iteratorArg, load)
	inner.clauses(n.Clauses, func() {
		inner.expr(n.Value)
		inner.at(n.Value).op(Yield, Pop)
	})
	inner.returnNone()

	u.at(n).makeFunction(inner)
	u.iterator(n.Clauses[0].Iter, n.Clauses[0].Async)
	u.at(n).emit(Call, 0)
}

// clauses runs body in the loops of a comprehension. The first loop's iterator is on top.
func (u *unit) clauses(clauses []*syntax.Clause, body func()) {
	clause := clauses[0]
	u.iterate(clause.Iter, clause.Async, func(again *label) {
		u.target(clause.Target, store)
		for _, condition := range clause.Ifs {
			u.jumpIf(condition, false, again)
		}
		if len(clauses) == 1 {
			body()
			return
		}
		u.iterator(clauses[1].Iter, clauses[1].Async)
		u.clauses(clauses[1:], body)
	})
}

func (u *unit) iterator(iterable syntax.Expr, async bool) {
	u.expr(iterable)
	u.at(iterable).op(choose(async, GetAIter, GetIter))
}

// iterate runs body with each item of the iterator on top, and pops the iterator when it ends.
func (u *unit) iterate(at syntax.Node, async bool, body func(again *label)) {
	again, done := u.place(&label{}), &label{}
	if u.at(at); async {
		done = newHandler(u.depth)
		u.protect(done, func() {
			u.op(GetANext)
			u.delegate(GetAwaitable)
		})
	} else {
		u.jump(ForIter, done)
	}
	body(again)
	u.jump(Jump, again)
	if u.place(done); async {
		u.at(at).op(EndAsyncFor)
	}
}
