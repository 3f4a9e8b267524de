package object

import (
	"maps"
	"slices"
)

// The types of natives.
var (
	BuiltinType          = NewType("builtin_function_or_method", ObjectType).Final()
	MethodDescriptorType = NewType("method_descriptor", ObjectType).Final()
	GetSetType           = NewType("getset_descriptor", ObjectType).Final()
)

// Builtin is a function written in Go. In a type's table it is a method, whose first argument is self.
type Builtin struct {
	Name   string // set from its key in a table
	Module string
	Doc    string
	Data   any // for the layer that defines it

	// Exactly one of these is set.
	fn  func(t *Thread, args Args) (Value, error)
	fn1 func(t *Thread, a Value) (Value, error)
	fn2 func(t *Thread, a, b Value) (Value, error)
	fn3 func(t *Thread, a, b, c Value) (Value, error)

	// find is a __getattribute__ that reports a missing name as nil, with no exception to build.
	find func(t *Thread, self Value, name *Str) (Value, error)

	owner  *Type
	static bool
	pure   bool
	cause  Cause // of the break, if it is not pure
}

// Func makes a native that takes any arguments.
func Func(fn func(t *Thread, args Args) (Value, error)) *Builtin { return &Builtin{fn: fn} }

// Func0 makes a native without arguments.
func Func0(fn func(t *Thread) (Value, error)) *Builtin {
	return Func(func(t *Thread, args Args) (Value, error) {
		if len(args.Values) > 0 {
			return nil, TypeError.Errorf("function takes no arguments (%d given)", len(args.Values))
		}
		return fn(t)
	})
}

// Func1 makes a native with one positional argument. As a method it gets self as it is, not unwrapped.
func Func1(fn func(t *Thread, a Value) (Value, error)) *Builtin { return &Builtin{fn1: fn} }

// Func2 makes a native with two positional arguments.
func Func2(fn func(t *Thread, a, b Value) (Value, error)) *Builtin { return &Builtin{fn2: fn} }

// Func3 makes a native with three positional arguments.
func Func3(fn func(t *Thread, a, b, c Value) (Value, error)) *Builtin { return &Builtin{fn3: fn} }

// Method makes a method that takes any arguments after self, which is unwrapped to a T.
func Method[T any](fn func(t *Thread, self T, args Args) (Value, error)) *Builtin {
	return Func(func(t *Thread, args Args) (Value, error) {
		if len(args.Positional()) == 0 {
			return nil, TypeError.Errorf("unbound method needs an argument")
		}
		self, ok := As[T](args.Values[0])
		if !ok {
			return nil, wrongSelf(args.Values[0])
		}
		return fn(t, self, args.Rest())
	})
}

// Method0 makes a method without arguments.
func Method0[T any](fn func(t *Thread, self T) (Value, error)) *Builtin {
	return Func1(func(t *Thread, v Value) (Value, error) {
		self, ok := As[T](v)
		if !ok {
			return nil, wrongSelf(v)
		}
		return fn(t, self)
	})
}

// Method1 makes a method with one positional argument.
func Method1[T any](fn func(t *Thread, self T, a Value) (Value, error)) *Builtin {
	return Func2(func(t *Thread, v, a Value) (Value, error) {
		self, ok := As[T](v)
		if !ok {
			return nil, wrongSelf(v)
		}
		return fn(t, self, a)
	})
}

// Method2 makes a method with two positional arguments.
func Method2[T any](fn func(t *Thread, self T, a, b Value) (Value, error)) *Builtin {
	return Func3(func(t *Thread, v, a, b Value) (Value, error) {
		self, ok := As[T](v)
		if !ok {
			return nil, wrongSelf(v)
		}
		return fn(t, self, a, b)
	})
}

func wrongSelf(v Value) error {
	return TypeError.Errorf("descriptor doesn't apply to a '%s' object", TypeName(v))
}

// Constructor makes a __new__. If class is a Python subclass, a result that has a native type is
// wrapped in an [Instance] of it, so most constructors ignore class.
func Constructor(fn func(t *Thread, class *Type, args Args) (Value, error)) *Builtin {
	return Method(func(t *Thread, class *Type, args Args) (Value, error) {
		made, err := fn(t, class, args)
		if err != nil {
			return nil, err
		}
		return Wrap(t, class, made), nil
	}).Static()
}

// ClassMethod makes a method that receives the class.
func ClassMethod(fn func(t *Thread, class *Type, args Args) (Value, error)) Value {
	return newClassMethod(nil, Method(fn).Static())
}

// Static keeps a function in a type's table from taking self.
func (b *Builtin) Static() *Builtin {
	b.static = true
	return b
}

// Pure declares that the native does no I/O, and reports all mutable state that it touches.
func (b *Builtin) Pure() *Builtin {
	b.pure = true
	return b
}

// Breaking says why a call breaks the graph.
func (b *Builtin) Breaking(cause Cause) *Builtin {
	b.cause = cause
	return b
}

// Named names a native that is in no table.
func (b *Builtin) Named(name string) *Builtin {
	b.Name = name
	return b
}

// Type tells methods from functions.
func (b *Builtin) Type() *Type {
	if b.isMethod() {
		return MethodDescriptorType
	}
	return BuiltinType
}

func (b *Builtin) isMethod() bool { return b.owner != nil && !b.static }

// QualName is the name, after that of the type which defines it.
func (b *Builtin) QualName() string {
	if b.owner == nil {
		return b.Name
	}
	return b.owner.Name + "." + b.Name
}

// admits reports whether the method can be entered on self with no further ado.
func (b *Builtin) admits(t *Thread, self Value) bool {
	return b.isMethod() && (b.pure || t.Recorder == nil) && HasType(self, b.owner)
}

// Call runs the native.
func (b *Builtin) Call(t *Thread, args Args) (Value, error) {
	values := args.Values
	if b.isMethod() && (len(values) == len(args.Names) || !HasType(values[0], b.owner)) {
		return nil, b.selfError(args)
	}
	if t.Recorder != nil && !b.pure {
		t.Recorder.Break(b.cause, "call to "+b.QualName()+"()")
	}
	switch {
	case b.fn != nil:
		return b.fn(t, args)
	case len(args.Names) > 0:
		return nil, TypeError.Errorf("%s() takes no keyword arguments", b.QualName())
	case b.fn1 != nil && len(values) == 1:
		return b.fn1(t, values[0])
	case b.fn2 != nil && len(values) == 2:
		return b.fn2(t, values[0], values[1])
	case b.fn3 != nil && len(values) == 3:
		return b.fn3(t, values[0], values[1], values[2])
	}
	return nil, b.arityError(len(values))
}

func (b *Builtin) selfError(args Args) error {
	if len(args.Positional()) == 0 {
		return TypeError.Errorf("unbound method %s() needs an argument", b.QualName())
	}
	return TypeError.Errorf("descriptor '%s' for '%s' objects doesn't apply to a '%s' object",
		b.Name, b.owner.Name, TypeName(args.Values[0]))
}

func (b *Builtin) arityError(given int) error {
	wanted := 1
	if b.fn2 != nil {
		wanted = 2
	} else if b.fn3 != nil {
		wanted = 3
	}
	if b.isMethod() {
		wanted, given = wanted-1, given-1
	}
	counts := [...]string{"no arguments", "exactly one argument", "exactly 2 arguments", "exactly 3 arguments"}
	return TypeError.Errorf("%s() takes %s (%d given)", b.QualName(), counts[wanted], given)
}

// GetSet is an attribute computed in Go.
type GetSet struct {
	Name  string
	get   func(t *Thread, self Value) (Value, error)
	set   func(t *Thread, self, value Value) error
	unset func(t *Thread, self Value) error
	owner *Type
	pure  bool
	cause Cause
}

// Type is getset_descriptor.
func (*GetSet) Type() *Type { return GetSetType }

// Getter makes a read-only attribute.
func Getter[T any](get func(t *Thread, self T) (Value, error)) *GetSet {
	return &GetSet{get: Method0(get).fn1}
}

// Accessor makes a writable attribute. Deleting it sets None.
func Accessor[T any](
	get func(t *Thread, self T) (Value, error), set func(t *Thread, self T, value Value) error,
) *GetSet {
	attribute := Getter(get)
	attribute.set = func(t *Thread, v, value Value) error {
		self, ok := As[T](v)
		if !ok {
			return wrongSelf(v)
		}
		return set(t, self, OrNone(value))
	}
	return attribute
}

// OnDelete says what deleting the attribute does, in place of setting None.
func (g *GetSet) OnDelete(unset func(t *Thread, self Value) error) *GetSet {
	g.unset = unset
	return g
}

// Permanent refuses deletion of the attribute.
func (g *GetSet) Permanent() *GetSet {
	return g.OnDelete(func(*Thread, Value) error { return TypeError.Errorf("this attribute may not be deleted") })
}

// Get reads the attribute of self.
func (g *GetSet) Get(t *Thread, self Value) (Value, error) {
	if t.Recorder != nil && !g.pure {
		t.Recorder.Break(g.cause, "read of "+TypeName(self)+"."+g.Name)
	}
	return g.get(t, self)
}

// Set writes the attribute of self, or deletes it if value is nil.
func (g *GetSet) Set(t *Thread, self, value Value) error {
	if g.set == nil {
		return AttributeError.Errorf("attribute '%s' of '%s' objects is not writable", g.Name, g.owner.Name)
	}
	if t.Recorder != nil && !g.pure {
		t.Recorder.Break(g.cause, "write to "+TypeName(self)+"."+g.Name)
	}
	if value == nil && g.unset != nil && HasType(self, g.owner) {
		return g.unset(t, self)
	}
	return g.set(t, self, value)
}

// Members is the table of a type or module: natives and constants by name.
type Members map[string]Value

func (m Members) names() []string { return slices.Sorted(maps.Keys(m)) }

// Pure declares every native in the table pure. See [Builtin.Pure].
func Pure(members Members) Members {
	for _, member := range members {
		switch member := member.(type) {
		case *Builtin:
			member.pure = true
		case *GetSet:
			member.pure = true
		case *ClassMethodValue:
			Pure(Members{"": member.Func})
		}
	}
	return members
}

// Breaking says why a use of any native in a table breaks the graph.
func Breaking(cause Cause, members Members) Members {
	for _, member := range members {
		switch member := member.(type) {
		case *Builtin:
			member.cause = cause
		case *GetSet:
			member.cause = cause
		}
	}
	return members
}

// Define adds members to a native type. Call it only while packages initialise.
func (typ *Type) Define(members Members) *Type {
	for _, name := range members.names() {
		typ.dict.SetStr(nil, name, adopt(members[name], name, typ))
	}
	typ.resolved.Store(nil)
	return typ
}

// adopt names a copy of a member, so that one native can appear in several tables.
func adopt(member Value, name string, owner *Type) Value {
	switch member := member.(type) {
	case *Builtin:
		adopted := *member
		adopted.Name, adopted.owner = name, owner
		return &adopted
	case *GetSet:
		adopted := *member
		adopted.Name, adopted.owner = name, owner
		return &adopted
	case *ClassMethodValue:
		return newClassMethod(nil, adopt(member.Func, name, owner))
	}
	return member
}

// NewIteratorType declares a native type whose values are an [Iterator]. Their Next must be pure.
func NewIteratorType(name string) *Type {
	return NewType(name, ObjectType).Define(Pure(Members{
		"__iter__": Func1(func(_ *Thread, self Value) (Value, error) { return self, nil }),
		"__next__": Method0(func(t *Thread, iterator Iterator) (Value, error) {
			item, err := iterator.Next(t)
			if item == nil && err == nil {
				return nil, NewException(StopIteration)
			}
			return item, err
		}),
	}))
}
