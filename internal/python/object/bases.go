package object

import (
	"slices"
	"strings"
	"weak"
)

var mroName = NewStr("mro")

func classesOf(t *Thread, given *Tuple) ([]*Type, error) {
	classes := make([]*Type, len(given.Items))
	for i, item := range given.Items {
		if classes[i], _ = item.(*Type); classes[i] != nil {
			continue
		}
		if entries, _ := LookupAttr(t, item, "__mro_entries__"); entries != nil {
			return nil, TypeError.Errorf("type() doesn't support MRO entry resolution; use types.new_class()")
		}
		return nil, TypeError.Errorf("bases must be types")
	}
	return classes, nil
}

// linearized returns the usual order of a class's ancestors.
func (typ *Type) linearized() ([]*Type, error) {
	if order := linearize(typ, typ.bases); order != nil {
		return order, nil
	}
	var names []string
	for _, base := range typ.bases {
		names = append(names, base.Name)
	}
	return nil, TypeError.Errorf("Cannot create a consistent method resolution order (MRO) for bases %s",
		strings.Join(names, ", "))
}

// applyCustomOrder takes the MRO from the metaclass's mro(), if it has one of its own.
func (typ *Type) applyCustomOrder(t *Thread) error {
	if typ.meta == nil || IsMethodOf(typ.meta.Lookup(t, mroName), TypeType) {
		return nil
	}
	result, err := CallSpecial(t, typ, mroName.text)
	if err != nil {
		return err
	}
	items, err := Collect(t, result)
	if err != nil {
		return err
	}
	order, err := classesOf(t, NewTuple(items...))
	if err != nil {
		return err
	}
	unfit := func(class *Type) bool { return !typ.layout().IsSubtype(class.layout()) }
	if slices.ContainsFunc(order, unfit) || !slices.Contains(order, ObjectType) {
		return TypeError.Errorf("mro() returned base with unsuitable layout")
	}
	typ.mro = order
	typ.invalidate()
	return nil
}

// setBases is assignment to __bases__. If any class would be left without an order, nothing changes.
func setBases(t *Thread, class *Type, value Value) error {
	t.BreakFor(ChangingClass, "assignment to __bases__")
	given, ok := value.(*Tuple)
	if !ok || len(given.Items) == 0 || class.IsNative() {
		return TypeError.Errorf("can only assign non-empty tuple to %s.__bases__", class.Name)
	}
	bases, err := classesOf(t, given)
	if err != nil {
		return err
	} else if slices.ContainsFunc(bases, func(base *Type) bool { return base.descendsFrom(class) }) {
		return TypeError.Errorf("a __bases__ item causes an inheritance cycle")
	}
	trial := &Type{}
	if err := trial.inherit(bases); err != nil {
		return err
	} else if trial.layout() != class.layout() {
		return TypeError.Errorf("__bases__ assignment: '%s' object layout differs from '%s'", trial.native.Name, class.Name)
	}
	old := class.bases
	if err = class.rebase(t, bases); err != nil {
		_ = class.rebase(t, old) // these bases were in force a moment ago
	}
	return err
}

// descendsFrom goes by the bases, which a custom MRO cannot disguise.
func (typ *Type) descendsFrom(ancestor *Type) bool {
	return typ == ancestor || slices.ContainsFunc(typ.bases, func(base *Type) bool { return base.descendsFrom(ancestor) })
}

func (typ *Type) rebase(t *Thread, bases []*Type) error {
	for _, base := range typ.bases {
		if !base.IsNative() {
			base.subclasses = slices.DeleteFunc(base.subclasses, func(p weak.Pointer[Type]) bool { return p.Value() == typ })
		}
	}
	typ.bases = bases
	typ.joinBases()
	return typ.reorder(t)
}

func (typ *Type) joinBases() {
	for _, base := range typ.bases {
		if !base.IsNative() {
			base.addSubclass(typ)
		}
	}
}

// reorder finds the MRO of a class and of its subclasses again.
func (typ *Type) reorder(t *Thread) error {
	order, err := typ.linearized()
	if err != nil {
		return err
	}
	typ.mro, typ.hasSlots = order, slices.ContainsFunc(order, func(class *Type) bool { return class.hasSlots })
	typ.dict.changed()
	err = typ.applyCustomOrder(t)
	for _, pointer := range slices.Clone(typ.subclasses) {
		if subclass := pointer.Value(); subclass != nil && err == nil {
			err = subclass.reorder(t)
		}
	}
	return err
}
