package builtin

import (
	"strings"

	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/text"
)

// searches returns the methods that look for parts of a string, or split it at them.
func (k *stringKind) searches() members {
	return members{
		"find":       k.finder("find", strings.Index),
		"rfind":      k.finder("rfind", strings.LastIndex),
		"index":      k.finder("index", strings.Index),
		"rindex":     k.finder("rindex", strings.LastIndex),
		"count":      k.searcher("count", k.count),
		"startswith": k.affixTest("startswith", strings.HasPrefix),
		"endswith":   k.affixTest("endswith", strings.HasSuffix),
		"split":      k.splitter("split", text.Split, k.alphabet.Fields),
		"rsplit":     k.splitter("rsplit", text.SplitFromRight, k.alphabet.FieldsFromRight),
		"splitlines": k.method(k.splitLines),
		"partition":  k.partitioner(strings.Index, func(s string) int { return len(s) }),
		"rpartition": k.partitioner(strings.LastIndex, func(string) int { return 0 }),
	}
}

// A window is the part of a string between the start and end arguments of a search.
type window struct {
	text  string
	start int
	valid bool // false if the start lies past the end, where not even "" is found
	ascii bool // offsets in text are known to be indexes
}

type windowSearch func(t *thread, w window, sought value) (value, error)

func (k *stringKind) searcher(name string, search windowSearch) *object.Builtin {
	signature := name + "(sub, start?, end?, /)"
	return object.Method(func(t *thread, self value, args object.Args) (value, error) {
		if len(args.Values) == 1 && len(args.Names) == 0 {
			s, _ := k.read(t, self)
			return search(t, window{text: s, valid: true}, args.Values[0])
		}
		var sought value
		bounds := object.Slice{Start: object.None, Stop: object.None, Step: object.None}
		if err := args.Unpack(t, signature, &sought, &bounds.Start, &bounds.Stop); err != nil {
			return nil, err
		}
		w, err := k.window(t, self, &bounds)
		if err != nil {
			return nil, err
		}
		return search(t, w, sought)
	})
}

func (k *stringKind) window(t *thread, self value, bounds *object.Slice) (window, error) {
	s, _ := k.read(t, self)
	length, offset := len(s), func(i int) int { return i }
	if str, ok := object.As[*object.Str](self); ok {
		length, offset = str.Len(), str.Offset
	}
	span, err := bounds.Indices(t, length)
	if err != nil {
		return window{}, err
	}
	if start, ok := object.AsInt(bounds.Start); ok && start > int64(length) || span.Start > span.Stop {
		return window{}, nil
	}
	return window{s[offset(span.Start):offset(span.Stop)], span.Start, true, length == len(s)}, nil
}

func (k *stringKind) finder(name string, locate func(s, part string) int) *object.Builtin {
	return k.searcher(name, func(t *thread, w window, sought value) (value, error) {
		part, err := k.needle(t, sought)
		switch at := locate(w.text, part); {
		case err != nil:
			return nil, err
		case at >= 0 && w.valid && w.ascii:
			return object.Int(w.start + at), nil
		case at >= 0 && w.valid:
			return object.Int(w.start + k.alphabet.Len(w.text[:at])), nil
		case strings.HasSuffix(name, "find"):
			return object.Int(-1), nil
		case k.alphabet == text.Bytes:
			return nil, object.ValueError.Errorf("subsection not found")
		}
		return nil, object.ValueError.Errorf("substring not found")
	})
}

func (k *stringKind) count(t *thread, w window, sought value) (value, error) {
	part, err := k.needle(t, sought)
	if !w.valid {
		return object.Result(object.Int(0), err)
	}
	return object.Result(object.Int(k.alphabet.Count(w.text, part)), err)
}

func (k *stringKind) affixTest(name string, has func(s, affix string) bool) *object.Builtin {
	return k.searcher(name, func(t *thread, w window, sought value) (value, error) {
		choices := []value{sought}
		if tuple, ok := object.As[*object.Tuple](sought); ok {
			choices = tuple.Items
		}
		for _, choice := range choices {
			affix, ok := k.read(t, choice)
			if !ok {
				return nil, object.TypeError.Errorf("%s first arg must be %[2]s or a tuple of %[2]s, not %s",
					name, [...]string{text.Unicode: "str", text.Bytes: "bytes"}[k.alphabet], object.TypeName(choice))
			}
			if w.valid && has(w.text, affix) {
				return object.True, nil
			}
		}
		return object.False, nil
	})
}

func (k *stringKind) splitter(
	name string, split func(s, separator string, limit int) []string, fields func(s string, limit int) []string,
) *object.Builtin {
	signature := name + "(sep??, maxsplit?)"
	return k.method(func(t *thread, s string, args object.Args) (value, error) {
		separator, limit := operand{kind: k}, -1
		switch err := args.Unpack(t, signature, &separator, &limit); {
		case err != nil:
			return nil, err
		case !separator.given:
			return k.list(t, fields(s, limit)), nil
		case separator.text == "":
			return nil, object.ValueError.Errorf("empty separator")
		}
		return k.list(t, split(s, separator.text, limit)), nil
	})
}

func (k *stringKind) splitLines(t *thread, s string, args object.Args) (value, error) {
	var keepEnds bool
	if err := args.Unpack(t, "splitlines(keepends?)", &keepEnds); err != nil {
		return nil, err
	}
	return k.list(t, k.alphabet.Lines(s, keepEnds)), nil
}

func (k *stringKind) partitioner(locate func(s, part string) int, whenAbsent func(s string) int) *object.Builtin {
	return k.binary(func(t *thread, s string, argument value) (value, error) {
		separator, err := k.operand(t, argument)
		if err != nil {
			return nil, err
		} else if separator == "" {
			return nil, object.ValueError.Errorf("empty separator")
		}
		at := locate(s, separator)
		if at < 0 {
			at, separator = whenAbsent(s), ""
		}
		return object.NewTuple(k.wrap(t, s[:at]), k.wrap(t, separator), k.wrap(t, s[at+len(separator):])), nil
	})
}
