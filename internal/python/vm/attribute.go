package vm

import (
	"github.com/magneto/magneto/internal/python/compile"
	"github.com/magneto/magneto/internal/python/object"
)

// site is the inline cache of one instruction that uses a name.
type site struct {
	name *object.Str
	hint int32 // where the name last was in a dict

	route    route
	resolved *object.Resolved // the version of the type for which route holds
	member   value            // what that type has under the name

	binds  bool         // member is a method, unless the instance hides it
	native *object.Type // a type of which member is a method that nothing can hide

	globals *object.Dict // for a builtin's name, member is its value in these, at this namesVersion
	version uint64
}

// route is how instances of one type get or set one attribute.
type route uint8

const (
	viaProtocol   route = iota // no shortcut is known
	viaDict                    // the instance's dict, and then the member if there is one
	viaModule                  // the module's dict
	viaSlots                   // the values of __slots__
	viaDescriptor              // the member, which is a data descriptor
	viaFunction                // the member, a Python function: a property's, or __setattr__
)

func init() {
	handle(map[compile.Opcode]handler{
		compile.LoadAttr:   loadAttr,
		compile.LoadMethod: loadAttr,
		compile.StoreAttr:  storeAttr,
		compile.DeleteAttr: func(m *machine, f *Frame, arg int) error {
			return object.StoreAttr(m.t, f.pop(), f.code.names[arg], nil)
		},
	})
}

// stale reports whether the route must be found again. A recorder has to see the lookups each time.
func (s *site) stale(t *thread, typ *object.Type) bool {
	resolved := typ.Resolved()
	if resolved == s.resolved && t.Recorder == nil {
		return false
	}
	s.resolved, s.native, s.binds = resolved, nil, false
	return true
}

func (s *site) planLoad(t *thread, typ *object.Type) {
	hook := typ.Slot(t, object.SlotGetAttribute)
	s.member = typ.Lookup(t, s.name)
	switch {
	case object.IsMethodOf(hook, object.ModuleType) && s.member == nil:
		s.route = viaModule
	case !object.IsDefault(hook):
		s.route = viaProtocol
	default:
		s.planMember(t, func(property *object.Property) value { return property.Get })
	}
}

func (s *site) planStore(t *thread, typ *object.Type) {
	hook := typ.Slot(t, object.SlotSetAttr)
	if object.IsDefault(hook) {
		s.member = typ.Lookup(t, s.name)
		s.planMember(t, func(*object.Property) value { return nil })
		return
	}
	s.route, s.member = viaProtocol, hook
	if _, ok := hook.(*object.Function); ok {
		s.route = viaFunction
	}
}

func (s *site) planMember(t *thread, function func(*object.Property) value) {
	s.route = viaDescriptor
	switch member := s.member.(type) {
	case *object.SlotMember:
		if member.Name.String() == s.name.String() {
			s.route = viaSlots
		}
	case *object.Property:
		if fn, ok := function(member).(*object.Function); ok && member.Type() == object.PropertyType {
			s.route, s.member = viaFunction, fn
		}
	default:
		if member == nil || !object.IsDataDescriptor(t, member) {
			s.route = viaDict
		} else if !object.IsDescriptor(t, member) {
			s.route = viaProtocol
		}
	}
}

// storage returns the dict that the route leads to, or nil.
func (s *site) storage(self value) *object.Dict {
	if s.route == viaDict || s.route == viaModule {
		return object.DictOf(self)
	}
	if instance, ok := self.(*object.Instance); ok && s.route == viaSlots {
		return instance.Slots()
	}
	return nil
}

func loadAttr(m *machine, f *Frame, arg int) error {
	t, s, self := m.t, &f.code.sites[arg], f.top()
	typ := self.Type()
	if s.stale(t, typ) {
		s.planLoad(t, typ)
	}
	if dict := s.storage(self); dict != nil {
		if own := dict.LookupNear(t, s.name, &s.hint); own != nil {
			f.gotAttribute(own)
			return nil
		}
	}
	var (
		found value
		err   error
	)
	switch member := s.member; {
	case s.route == viaFunction:
		return m.call(member, self, object.Args{}, thenAttribute)
	case s.route != viaDict && s.route != viaDescriptor:
		found, err = object.LoadAttr(t, self, s.name)
		f.gotAttribute(found)
		return err
	case member == nil:
		return m.missingAttribute(self, s.name, nil)
	case f.current().Op() == compile.LoadMethod && object.BindsSelf(member):
		s.binds = s.route == viaDict
		if typ.IsNative() && object.DictOf(self) == nil {
			s.native = typ
		}
		f.setTop(member)
		f.push(self)
		return nil
	default:
		if found, err = object.Bind(t, member, self, typ); err != nil {
			return m.missingAttribute(self, s.name, err)
		}
	}
	f.gotAttribute(found)
	return nil
}

// gotAttribute completes LoadAttr or LoadMethod with an attribute that needs no self.
func (f *Frame) gotAttribute(found value) {
	f.setTop(found)
	if f.current().Op() == compile.LoadMethod {
		f.push(nil)
	}
}

// missingAttribute tries __getattr__ after the usual lookup found nothing, or failed with err.
func (m *machine) missingAttribute(self value, name *object.Str, err error) error {
	fallback := self.Type().Slot(m.t, object.SlotGetAttr)
	switch {
	case err != nil && (fallback == nil || !object.Matches(err, object.AttributeError)):
		return err
	case fallback == nil:
		return object.NoAttribute(m.t, self, name)
	}
	f := m.frame
	f.push(name)
	args := object.Args{Values: f.take(1)}
	if fn, ok := fallback.(*object.Function); ok {
		return m.callFunction(fn, self, args, thenFallback)
	}
	found, err := object.CallUnbound(m.t, fallback, self, args)
	f.gotAttribute(found)
	return err
}

func storeAttr(m *machine, f *Frame, arg int) error {
	t, s := m.t, &f.code.sites[arg]
	self, v := f.pop(), f.pop()
	if typ := self.Type(); s.stale(t, typ) {
		s.planStore(t, typ)
	}
	if dict := s.storage(self); dict != nil {
		dict.StoreNear(t, s.name, v, &s.hint)
		return nil
	}
	if s.route != viaFunction {
		return object.StoreAttr(t, self, s.name, v)
	}
	f.push(s.name)
	f.push(v)
	return m.call(s.member, self, object.Args{Values: f.take(2)}, thenDiscard)
}
