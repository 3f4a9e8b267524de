package stdlib

import (
	"math"

	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/regex"
)

// A search is a pattern applied to part of a subject.
type search struct {
	pattern    *pattern
	subject    subject
	start, end int
}

func (p *pattern) search(t *thread, v value, start, end int) (search, error) {
	s, err := p.subject(t, v)
	clamp := func(index int) int { return min(max(index, 0), len(s.runes)) }
	return search{p, s, clamp(start), clamp(end)}, err
}

func (p *pattern) searchArguments(t *thread, args object.Args) (search, error) {
	v, start, end := value(nil), 0, math.MaxInt
	if err := args.Unpack(t, "search(string, pos?, endpos?)", &v, &start, &end); err != nil {
		return search{}, err
	}
	return p.search(t, v, start, end)
}

// each visits at most limit matches in order. Zero is no limit.
func (s search) each(t *thread, limit int, visit func(m *match) error) error {
	runes := s.subject.runes[:s.end]
	spans, err := s.pattern.Find(runes, s.start, regex.Anywhere)
	for count := 0; err == nil && spans != nil && (limit == 0 || count < limit); count++ {
		if err = visit(&match{s, spans}); err != nil {
			return err
		} else if err = t.Poll(); err == nil {
			spans, err = s.pattern.FindAfter(runes, spans[0])
		}
	}
	return err
}

func matcher(anchor regex.Anchor) func(*thread, *pattern, object.Args) (value, error) {
	return func(t *thread, p *pattern, args object.Args) (value, error) {
		s, err := p.searchArguments(t, args)
		if err != nil {
			return nil, err
		}
		spans, err := p.Find(s.subject.runes[:s.end], s.start, anchor)
		if spans == nil {
			return object.Done(err)
		}
		return &match{s, spans}, nil
	}
}

func collectMatches(t *thread, p *pattern, args object.Args, describe func(m *match) value) (value, error) {
	s, err := p.searchArguments(t, args)
	if err != nil {
		return nil, err
	}
	found := object.NewList(t, nil)
	return object.Result(found, s.each(t, 0, func(m *match) error {
		found.Append(t, describe(m))
		return nil
	}))
}

func findAll(t *thread, p *pattern, args object.Args) (value, error) {
	return collectMatches(t, p, args, func(m *match) value {
		empty := m.subject.assemble(nil)
		if len(m.spans) <= 2 {
			return m.text(len(m.spans)-1, empty)
		}
		return object.NewTuple(m.groups(empty)...)
	})
}

func findEach(t *thread, p *pattern, args object.Args) (value, error) {
	matches, err := collectMatches(t, p, args, func(m *match) value { return m })
	if err != nil {
		return nil, err
	}
	return object.Iter(t, matches)
}

func splitAtMatches(t *thread, p *pattern, args object.Args) (value, error) {
	var v value
	var limit, rest int
	if err := args.Unpack(t, "split(string, maxsplit?)", &v, &limit); err != nil {
		return nil, err
	}
	s, err := p.search(t, v, 0, math.MaxInt)
	if err != nil {
		return nil, err
	}
	var parts []value
	err = s.each(t, limit, func(m *match) error {
		parts = append(parts, s.subject.assemble(s.subject.runes[rest:m.spans[0].Start]))
		parts, rest = append(parts, m.groups(object.None)...), m.spans[0].End
		return nil
	})
	return object.Result(object.NewList(t, append(parts, s.subject.assemble(s.subject.runes[rest:]))), err)
}

// replacer turns a template or a function into what appends the replacement of a match.
func (p *pattern) replacer(t *thread, replacement value) (func(out []rune, m *match) ([]rune, error), error) {
	if object.IsCallable(t, replacement) {
		return func(out []rune, m *match) ([]rune, error) {
			result, err := object.Call(t, replacement, m)
			if object.IsNone(result) {
				return out, err
			}
			s, err := newSubject(t, result)
			return append(out, s.runes...), err
		}, nil
	}
	template, err := newSubject(t, replacement)
	if err != nil {
		return nil, err
	}
	pieces, err := p.Template(template.runes)
	return func(out []rune, m *match) ([]rune, error) {
		for _, piece := range pieces {
			if out = append(out, piece.Literal...); piece.Group >= 0 {
				out = append(out, m.runes(piece.Group)...)
			}
		}
		return out, nil
	}, raisePatternError(t, err, replacement)
}

func substituteAndCount(t *thread, p *pattern, args object.Args) (value, error) {
	var replacement, v value
	var limit, count, rest int
	if err := args.Unpack(t, "sub(repl, string, count?)", &replacement, &v, &limit); err != nil {
		return nil, err
	}
	replace, err := p.replacer(t, replacement)
	if err != nil {
		return nil, err
	}
	s, err := p.search(t, v, 0, math.MaxInt)
	if err != nil {
		return nil, err
	}
	var out []rune
	err = s.each(t, limit, func(m *match) (err error) {
		out, err = replace(append(out, s.subject.runes[rest:m.spans[0].Start]...), m)
		count, rest = count+1, m.spans[0].End
		return err
	})
	result := s.subject.assemble(append(out, s.subject.runes[rest:]...))
	return object.Result(object.NewTuple(result, object.Int(count)), err)
}

func substitute(t *thread, p *pattern, args object.Args) (value, error) {
	counted, err := substituteAndCount(t, p, args)
	if err != nil {
		return nil, err
	}
	return counted.(*object.Tuple).Items[0], nil
}
