package object

import (
	"fmt"
	"slices"
)

func init() {
	BaseExceptionGroup.Define(Pure(Members{
		"__new__":    Constructor(newGroup),
		"message":    Getter(func(_ *Thread, e *Exception) (Value, error) { return e.Detail("message"), nil }),
		"exceptions": Getter(func(_ *Thread, e *Exception) (Value, error) { return NewTuple(e.Members()...), nil }),
		"__str__": Method0(func(t *Thread, e *Exception) (Value, error) {
			count := len(e.Members())
			return NewStr(fmt.Sprintf("%s (%d sub-exception%s)", e.detailText(t, "message"), count, Plural(count))), nil
		}),
		"derive": Method1(func(t *Thread, e *Exception, members Value) (Value, error) {
			return Call(t, BaseExceptionGroup, e.Detail("message"), members)
		}),
		"split": Method1(func(t *Thread, e *Exception, condition Value) (Value, error) {
			matching, rest, err := splitGroup(t, e, condition)
			return NewTuple(OrNone(matching), OrNone(rest)), err
		}),
		"subgroup": Method1(func(t *Thread, e *Exception, condition Value) (Value, error) {
			matching, _, err := splitGroup(t, e, condition)
			return OrNone(matching), err
		}),
	}))
}

// Members returns the exceptions in a group, and nil for any other exception.
func (e *Exception) Members() []Value {
	if members, ok := e.findDetail("exceptions").(*Tuple); ok {
		return members.Items
	}
	return nil
}

func newGroup(t *Thread, class *Type, args Args) (Value, error) {
	given := args.Positional()
	if len(given) != 2 {
		return nil, TypeError.Errorf("BaseExceptionGroup.__new__() takes exactly 2 arguments (%d given)", len(given))
	}
	message, sequence := given[0], given[1]
	if !HasType(message, StrType) {
		return nil, TypeError.Errorf("BaseExceptionGroup.__new__() argument 1 must be str, not %s", TypeName(message))
	} else if sequence.Type().Slot(t, SlotGetItem) == nil {
		return nil, TypeError.Errorf("second argument (exceptions) must be a sequence")
	}
	members, err := Collect(t, sequence)
	if err != nil {
		return nil, err
	}
	if len(members) == 0 {
		return nil, ValueError.Errorf("second argument (exceptions) must be a non-empty sequence")
	}
	outside := func(family *Type) int {
		return slices.IndexFunc(members, func(member Value) bool { return !HasType(member, family) })
	}
	switch {
	case outside(BaseException) >= 0:
		return nil, ValueError.Errorf("Item %d of second argument (exceptions) is not an exception", outside(BaseException))
	case outside(ExceptionType) >= 0 && class != ExceptionGroup && class.IsSubtype(ExceptionType):
		return nil, TypeError.Errorf("Cannot nest BaseExceptions in '%s'", class.Name)
	case outside(ExceptionType) >= 0 && class == ExceptionGroup:
		return nil, TypeError.Errorf("Cannot nest BaseExceptions in an ExceptionGroup")
	case outside(ExceptionType) < 0 && class == BaseExceptionGroup:
		class = ExceptionGroup
	}
	group := constructException(t, class, NewTuple(message, sequence))
	return group.With("message", message).With("exceptions", NewTuple(members...)), nil
}

// splitGroup parts the leaves of e by a condition, keeping the nesting. An empty part is nil.
func splitGroup(t *Thread, e *Exception, condition Value) (matching, rest Value, err error) {
	if err := t.Enter(); err != nil {
		return nil, nil, err
	}
	defer t.Leave()
	if matches, err := meetsCondition(t, e, condition); matches || err != nil {
		return e, nil, err
	}
	if e.Members() == nil {
		return nil, e, nil
	}
	var inside, outside []Value
	for _, member := range e.Members() {
		if matching, rest, err = splitGroup(t, member.(*Exception), condition); err != nil {
			return nil, nil, err
		}
		if matching != nil {
			inside = append(inside, matching)
		}
		if rest != nil {
			outside = append(outside, rest)
		}
	}
	if matching, err = deriveGroup(t, e, inside); err == nil {
		rest, err = deriveGroup(t, e, outside)
	}
	return matching, rest, err
}

func meetsCondition(t *Thread, e *Exception, condition Value) (bool, error) {
	switch condition.(type) {
	case *Type, *Tuple:
		return Catches(condition, e)
	}
	result, err := Call(t, condition, e)
	if err != nil {
		return false, err
	}
	return Truth(t, result)
}

func deriveGroup(t *Thread, e *Exception, members []Value) (Value, error) {
	if len(members) == 0 {
		return nil, nil
	}
	result, err := CallMethod(t, e, "derive", NewList(t, members))
	if err != nil {
		return nil, err
	}
	derived, ok := result.(*Exception)
	if !ok {
		return nil, TypeError.Errorf("derive must return an instance of BaseExceptionGroup")
	}
	derived.Traceback, derived.Cause, derived.Context = e.Traceback, e.Cause, e.Context
	if notes, ok := e.Dict().GetStr(t, "__notes__").(*List); ok {
		derived.Dict().SetStr(t, "__notes__", NewList(t, slices.Clone(notes.Items(t))))
	}
	return derived, nil
}
