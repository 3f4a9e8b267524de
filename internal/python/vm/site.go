package vm

import "github.com/magneto/magneto/internal/python/object"

// These are the hits of the inline caches. They run no Python and tell no recorder. Any operand may be nil, as an
// unbound variable is, and a miss leaves the work to the instruction's handler.

// instanceDict returns the dict in which an instance of the site's class keeps the attribute, or nil.
func (s *site) instanceDict(self value) *object.Dict {
	instance, ok := self.(*object.Instance)
	switch {
	case !ok || instance.Type().Resolved() != s.resolved:
		return nil
	case s.route == viaDict:
		return instance.Dict()
	case s.route == viaSlots:
		return instance.Slots()
	}
	return nil
}

// own returns an instance's or a module's attribute if it is where it was last time, or else nil.
func (s *site) own(self value) value {
	if dict := s.instanceDict(self); dict != nil {
		return dict.Hinted(s.name, s.hint)
	}
	if module, ok := self.(*object.Module); ok && s.route == viaModule && module.Type() == object.ModuleType {
		return module.Dict().Hinted(s.name, s.hint)
	}
	return nil
}

// store sets an instance's attribute if that takes only its dict, and reports whether it did.
func (s *site) store(self, v value) bool {
	dict := s.instanceDict(self)
	if dict == nil || v == nil {
		return false
	}
	dict.StoreNear(nil, s.name, v, &s.hint)
	return true
}

// callee returns the two results of LoadMethod if the last lookup still serves, or else nils.
func (s *site) callee(self value) (function, receiver value) {
	if s.native != nil && self != nil && self.Type() == s.native {
		return s.member, self
	}
	if instance, ok := self.(*object.Instance); ok && s.binds && instance.Type().Resolved() == s.resolved {
		if dict := instance.Dict(); dict == nil || dict.Lookup(nil, s.name) == nil {
			return s.member, self
		}
	}
	return s.own(self), nil
}

// global returns a global that is where it was last time, or a builtin if no name has changed since, or else nil.
func (m *machine) global(f *Frame, s *site) value {
	if s.globals == f.globals && s.version == m.namesVersion(f) {
		return s.member
	}
	return f.globals.Hinted(s.name, s.hint)
}
