package object

// census counts the subclasses that a class has gained, so that a recorder can guard on its list of them.
// Python never sees it. A subclass that is collected is not counted: when that happens is unspecified anyway.
type census struct {
	Header
	births int
}

var censusType = NewType("census", ObjectType)

func (*census) Type() *Type { return censusType }

func (c *census) Fields() []any { return []any{&c.births} }

// add counts one more subclass, if the list has ever been read.
func (c *census) add() {
	if c != nil {
		c.births++
		c.version++
	}
}

// readSubclasses must come before the list of subclasses is read.
func (typ *Type) readSubclasses(t *Thread) {
	if typ.IsNative() {
		return
	}
	if typ.census == nil {
		typ.census = &census{}
	}
	t.Read(typ.census)
}
