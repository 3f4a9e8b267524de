package compile

import "github.com/magneto/magneto/internal/python/syntax"

// access is what is done to a variable or a target.
type access uint8

const (
	load access = iota
	store
	remove
)

// The opcodes for each access to each kind of place.
var (
	localOps  = [...]Opcode{LoadLocal, StoreLocal, DeleteLocal}
	cellOps   = [...]Opcode{LoadCell, StoreCell, DeleteCell}
	globalOps = [...]Opcode{LoadGlobal, StoreGlobal, DeleteGlobal}
	nameOps   = [...]Opcode{LoadName, StoreName, DeleteName}
	attrOps   = [...]Opcode{LoadAttr, StoreAttr, DeleteAttr}
	itemOps   = [...]Opcode{LoadItem, StoreItem, DeleteItem}
)

func (u *unit) variable(name string, how access) {
	s := u.scope
	sym := s.byName[s.mangle(name)]
	switch {
	case how == load && u.loadThroughClass(sym):
	case sym.variable != nil && sym.variable.captured:
		u.emit(cellOps[how], s.slotOf(sym.variable))
	case sym.variable != nil:
		u.emit(localOps[how], s.slotOf(sym.variable))
	case !sym.is(declaredGlobal) && (s.kind == classScope || s.frame.kind == moduleScope):
		u.named(nameOps[how], sym.name)
	default:
		u.named(globalOps[how], sym.name)
	}
}

// loadThroughClass handles a name that the namespace of a class may shadow.
func (u *unit) loadThroughClass(sym *symbol) bool {
	switch s := u.scope; {
	case s.kind == classScope && sym.variable != nil:
		u.op(LoadNamespace)
	case s.visibleClass != nil && !sym.isLocal() && !s.visibleClass.byName[sym.name].is(declaredGlobal):
		u.emit(LoadCell, s.slotOf(s.byName[namespaceCell].variable))
	default:
		return false
	}
	if sym.variable != nil {
		u.emit(LoadKeyOrCell, u.scope.slotOf(sym.variable))
	} else {
		u.named(LoadKeyOrGlobal, sym.name)
	}
	return true
}

// target loads, stores or deletes a name, an attribute, an item, or each of a sequence of them.
func (u *unit) target(target syntax.Expr, how access) {
	switch t := target.(type) {
	case *syntax.Name:
		u.at(t).variable(t.ID, how)
	case *syntax.Attribute:
		u.expr(t.Value)
		u.attribute(attrOps[how], t)
	case *syntax.Subscript:
		u.exprs(t.Value, t.Index)
		u.at(t).op(itemOps[how])
	case *syntax.Starred:
		u.fail(t, "starred assignment target must be in a list or tuple")
	case *syntax.Sequence:
		if how == store {
			u.unpack(t, len(t.Items), u.starIndex(t, t.Items, "multiple starred expressions in assignment"))
		}
		for _, item := range t.Items {
			if starred, ok := item.(*syntax.Starred); ok {
				item = starred.Value
			}
			u.target(item, how)
		}
	}
}

func (u *unit) attribute(op Opcode, n *syntax.Attribute) {
	u.at(fromAttributeName(n, n.Span)).named(op, u.scope.mangle(n.Name))
}

// fromAttributeName trims a span, so that a traceback names the right line of a chain that spans several.
func fromAttributeName(n *syntax.Attribute, span Span) Span {
	if n.Line != n.EndLine {
		span.Line, span.Col = n.EndLine, max(n.EndCol-int32(len(n.Name)), 0)
	}
	return span
}

func isStarred(node syntax.Node) bool {
	switch node.(type) {
	case *syntax.Starred, *syntax.StarPattern:
		return true
	}
	return false
}

// starIndex returns the position of the one starred item, or -1.
func (u *unit) starIndex(at syntax.Node, items []syntax.Node, ifSeveral string) int {
	star := -1
	for i, item := range items {
		if !isStarred(item) {
			continue
		}
		if star >= 0 {
			u.fail(at, "%s", ifSeveral)
		}
		star = i
	}
	return star
}

func (u *unit) unpack(at syntax.Node, count, star int) {
	if star < 0 {
		u.at(at).emit(Unpack, count)
		return
	}
	if count > 1<<starCountBits {
		u.fail(at, "too many expressions in star-unpacking assignment")
	}
	u.at(at).emit(UnpackStar, star|(count-star-1)<<starCountBits)
}
