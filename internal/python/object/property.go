package object

func defineProperty() {
	members := Members{
		"__new__": Constructor(func(t *Thread, class *Type, _ Args) (Value, error) {
			return &Property{Object: NewObject(t, class)}, nil
		}),
		"__init__": Method(initProperty),
		"__get__":  descriptorGetter(loadProperty),
		"__doc__":  Field(func(p *Property) *Value { return &p.doc }, true),
		"__name__": Accessor(propertyName, Field(func(p *Property) *Value { return &p.name }, true).set),
		"__set_name__": Method2(func(t *Thread, p *Property, _, name Value) (Value, error) {
			t.Write(p)
			p.name = name
			return None, nil
		}),
		"__isabstractmethod__": Getter(func(t *Thread, p *Property) (Value, error) {
			return anyAbstract(t, p.Get, p.Set, p.Delete)
		}),
	}
	for i, names := range [][2]string{{"fget", "getter"}, {"fset", "setter"}, {"fdel", "deleter"}} {
		members[names[0]] = Getter(func(_ *Thread, p *Property) (Value, error) { return p.arguments()[i], nil })
		members[names[1]] = Method1(func(t *Thread, p *Property, fn Value) (Value, error) {
			return p.derive(t, i, fn)
		})
	}
	PropertyType.Define(Pure(members)).Define(descriptorSetters((*Property).store))
}

func (p *Property) arguments() []Value {
	return []Value{OrNone(p.Get), OrNone(p.Set), OrNone(p.Delete), OrNone(p.doc)}
}

// derive returns a copy in which one of the three functions is replaced.
func (p *Property) derive(t *Thread, which int, fn Value) (Value, error) {
	arguments := p.arguments()
	if arguments[which] = fn; p.borrowsDoc {
		arguments[len(arguments)-1] = None
	}
	derived, err := Call(t, p.class, arguments...)
	if other, ok := derived.(*Property); ok {
		other.name = p.name
	}
	return derived, err
}

func propertyName(t *Thread, self Value) (Value, error) {
	p, ok := self.(*Property)
	if !ok {
		return nil, wrongSelf(self)
	}
	if t.Read(p); p.name != nil {
		return p.name, nil
	}
	name, err := LookupAttr(t, OrNone(p.Get), "__name__")
	if name == nil && err == nil {
		err = AttributeError.Errorf("'property' object has no attribute '__name__'")
	}
	return name, err
}

func initProperty(t *Thread, p *Property, args Args) (Value, error) {
	t.Write(p)
	*p = Property{Object: p.Object}
	var doc Value
	err := args.Unpack(t, "property(fget??, fset??, fdel??, doc??)", &p.Get, &p.Set, &p.Delete, &doc)
	if err == nil && doc == nil && p.Get != nil {
		doc, err = LookupAttr(t, p.Get, "__doc__")
		p.borrowsDoc = !IsNone(doc)
	}
	if err != nil || p.class == PropertyType {
		p.doc = doc
		return Done(err)
	}
	return Done(SetAttr(t, p, "__doc__", OrNone(doc))) // a subclass's own docstring would hide the field
}

func loadProperty(t *Thread, p *Property, self Value, _ *Type) (Value, error) {
	switch {
	case self == nil:
		return p, nil
	case p.Get == nil:
		return nil, p.lacks(t, self, "getter")
	}
	return Call(t, p.Get, self)
}

func (p *Property) store(t *Thread, self, value Value) (err error) {
	switch {
	case value == nil && p.Delete == nil:
		return p.lacks(t, self, "deleter")
	case value == nil:
		_, err = Call(t, p.Delete, self)
	case p.Set == nil:
		return p.lacks(t, self, "setter")
	default:
		_, err = Call(t, p.Set, self, value)
	}
	return err
}

func (p *Property) lacks(t *Thread, self Value, function string) error {
	name := ""
	if known, err := propertyName(t, p); err == nil {
		name = " " + Describe(t, known)
	}
	return AttributeError.Errorf("property%s of '%s' object has no %s", name, self.Type().QualName, function)
}
