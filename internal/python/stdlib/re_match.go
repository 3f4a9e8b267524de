package stdlib

import (
	"fmt"
	"slices"

	"github.com/magneto/magneto/internal/python/builtin"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/regex"
)

var matchType = object.NewType("re.Match", object.ObjectType).Final()

type match struct {
	search
	spans []regex.Span
}

func (*match) Type() *object.Type { return matchType }

func init() {
	matchType.Define(object.Pure(members{
		"__class_getitem__": builtin.ClassGetItem(),
		"__repr__":          object.Method0(matchRepr),
		"__getitem__":       object.Method(matchGroup),
		"group":             object.Method(matchGroup),
		"groups":            object.Method(matchGroups),
		"groupdict":         object.Method(matchGroupDict),
		"expand":            object.Method1(expandMatch),
		"start":             spanMethod(func(s regex.Span) value { return object.Int(s.Start) }),
		"end":               spanMethod(func(s regex.Span) value { return object.Int(s.End) }),
		"span": spanMethod(func(s regex.Span) value {
			return object.NewTuple(object.Int(s.Start), object.Int(s.End))
		}),
		"re":        object.Computed(func(m *match) value { return m.pattern }),
		"string":    object.Computed(func(m *match) value { return m.subject.source }),
		"pos":       object.Computed(func(m *match) value { return object.Int(m.start) }),
		"endpos":    object.Computed(func(m *match) value { return object.Int(m.end) }),
		"lastindex": object.Computed(lastIndex),
		"lastgroup": object.Computed(lastGroupName),
	}))
}

func (m *match) runes(group int) []rune {
	span := m.spans[group]
	return m.subject.runes[max(span.Start, 0):max(span.End, 0)]
}

func (m *match) text(group int, unmatched value) value {
	if m.spans[group].Start < 0 {
		return unmatched
	}
	return m.subject.assemble(m.runes(group))
}

func (m *match) groups(unmatched value) []value {
	texts := make([]value, len(m.spans)-1)
	for i := range texts {
		texts[i] = m.text(i+1, unmatched)
	}
	return texts
}

// resolve finds a group by its number or name.
func (m *match) resolve(v value) (int, error) {
	group := -1
	if name, ok := object.As[*object.Str](v); ok && name.Len() > 0 {
		group = slices.Index(m.pattern.Names, name.String())
	} else if number, ok := object.AsInt(v); ok {
		group = int(number)
	}
	if group < 0 || group >= len(m.spans) {
		return 0, object.IndexError.Errorf("no such group")
	}
	return group, nil
}

func matchGroup(_ *thread, m *match, args object.Args) (value, error) {
	texts := []value{}
	for _, reference := range args.Values {
		group, err := m.resolve(reference)
		if err != nil {
			return nil, err
		}
		texts = append(texts, m.text(group, object.None))
	}
	switch len(texts) {
	case 0:
		return m.text(0, nil), nil
	case 1:
		return texts[0], nil
	}
	return object.NewTuple(texts...), nil
}

func matchGroups(t *thread, m *match, args object.Args) (value, error) {
	unmatched := object.None
	err := args.Unpack(t, "groups(default?)", &unmatched)
	return object.Result(object.NewTuple(m.groups(unmatched)...), err)
}

func matchGroupDict(t *thread, m *match, args object.Args) (value, error) {
	unmatched := object.None
	err := args.Unpack(t, "groupdict(default?)", &unmatched)
	return object.Result(m.pattern.named(t, func(group int) value { return m.text(group, unmatched) }), err)
}

func spanMethod(describe func(regex.Span) value) *object.Builtin {
	return object.Method(func(t *thread, m *match, args object.Args) (value, error) {
		var reference value = object.Int(0)
		if err := args.Unpack(t, "span(group?, /)", &reference); err != nil {
			return nil, err
		}
		group, err := m.resolve(reference)
		return object.Result(describe(m.spans[group]), err)
	})
}

func expandMatch(t *thread, m *match, template value) (value, error) {
	replace, err := m.pattern.replacer(t, template)
	if err != nil {
		return nil, err
	}
	expanded, err := replace(nil, m)
	return object.Result(m.subject.assemble(expanded), err)
}

func lastIndex(m *match) value {
	if group := m.pattern.LastGroup(m.spans); group > 0 {
		return object.Int(group)
	}
	return object.None
}

func lastGroupName(m *match) value {
	if name := m.pattern.Names[m.pattern.LastGroup(m.spans)]; name != "" {
		return object.NewStr(name)
	}
	return object.None
}

func matchRepr(t *thread, m *match) (value, error) {
	shown, err := object.Repr(t, m.text(0, nil))
	span := m.spans[0]
	return object.Text(fmt.Sprintf("<re.Match object; span=(%d, %d), match=%s>", span.Start, span.End, shown), err)
}
