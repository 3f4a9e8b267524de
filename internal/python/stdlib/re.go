package stdlib

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/python/builtin"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/regex"
	"github.com/magneto/magneto/internal/python/text"
)

var (
	patternError = object.NewType("re.PatternError", object.ExceptionType)
	patternType  = object.NewType("re.Pattern", object.ObjectType).Final()
)

var regexFlags = []struct {
	name string
	flag regex.Flags
}{
	{"IGNORECASE", regex.IgnoreCase}, {"MULTILINE", regex.Multiline}, {"DOTALL", regex.DotAll},
	{"UNICODE", regex.Unicode}, {"VERBOSE", regex.Verbose}, {"ASCII", regex.ASCII},
}

// Each operation is both a method of Pattern and a function of the module, which also takes a pattern and flags.
var regexOperations = []struct {
	name     string
	flagsAt  int // the position of the function's flags
	function func(t *thread, p *pattern, args object.Args) (value, error)
}{
	{"search", 2, matcher(regex.Anywhere)}, {"match", 2, matcher(regex.AtStart)},
	{"fullmatch", 2, matcher(regex.Whole)}, {"findall", 2, findAll}, {"finditer", 2, findEach},
	{"split", 3, splitAtMatches}, {"sub", 4, substitute}, {"subn", 4, substituteAndCount},
}

var reModule = &object.ModuleDef{Name: "re", Init: initRe, Members: object.Pure(members{
	"Pattern":      patternType,
	"Match":        matchType,
	"PatternError": patternError,
	"error":        patternError,

	"compile": object.Func(compilePattern),
	"escape":  object.Func1(escapePattern),
	"purge":   returns(object.None), // the cache bounds itself
})}

func initRe(t *thread, module *object.Module) error {
	table := members{}

	for _, operation := range regexOperations {
		table[operation.name] = object.Func(func(t *thread, args object.Args) (value, error) {
			compileArgs, rest := separateArguments(args, operation.flagsAt)
			compiled, err := compilePattern(t, compileArgs)
			if err != nil {
				return nil, err
			}
			return operation.function(t, compiled.(*pattern), rest)
		})
	}
	module.Define(t, object.Pure(table))
	return nil
}

// separateArguments parts the pattern and the flags from the other arguments.
func separateArguments(args object.Args, flagsAt int) (compile, rest object.Args) {
	positional := len(args.Positional())
	for i, v := range args.Values {
		name, side := "", &rest
		if i >= positional {
			name = args.Names[i-positional]
		}
		if name == "pattern" || name == "flags" || name == "" && (i == 0 || i == flagsAt) {
			side = &compile
		}
		if side.Values = append(side.Values, v); name != "" {
			side.Names = append(side.Names, name)
		}
	}
	return compile, rest
}

func init() {
	table := members{
		"__class_getitem__": builtin.ClassGetItem(),
		"__repr__":          object.Method0(patternRepr),
		"__copy__":          object.Query(func(p *pattern) value { return p }),
		"__deepcopy__":      object.Func2(func(_ *thread, p, _ value) (value, error) { return p, nil }),
		"pattern":           object.Computed(func(p *pattern) value { return p.source }),
		"flags":             object.Computed(func(p *pattern) value { return object.Int(p.Flags) }),
		"groups":            object.Computed(func(p *pattern) value { return object.Int(len(p.Names) - 1) }),
		"groupindex": object.Getter(func(t *thread, p *pattern) (value, error) {
			return builtin.NewMappingProxy(p.named(t, func(group int) value { return object.Int(group) })), nil
		}),
	}
	for _, operation := range regexOperations {
		table[operation.name] = object.Method(operation.function)
	}
	patternType.Define(object.Pure(table))
}

// A subject is a str or bytes taken apart into the characters that the engine works on.
type subject struct {
	source value
	runes  []rune
	binary bool
}

func newSubject(t *thread, v value) (subject, error) {
	if s, ok := object.As[*object.Str](v); ok {
		return subject{v, text.Runes(s.String()), false}, nil
	}
	data, ok := builtin.AsBytes(t, v)
	if !ok {
		return subject{}, object.TypeError.Errorf("expected string or bytes-like object, got '%s'", object.TypeName(v))
	}
	runes := make([]rune, len(data))
	for i := range runes {
		runes[i] = rune(data[i])
	}
	return subject{v, runes, true}, nil
}

// assemble makes a value of the subject's kind.
func (s subject) assemble(runes []rune) value {
	if !s.binary {
		return object.NewStr(text.FromRunes(runes...))
	}
	data := make([]byte, len(runes))
	for i, r := range runes {
		data[i] = byte(r)
	}
	return object.Bytes(data)
}

type pattern struct {
	*regex.Pattern
	source value
	binary bool
	latest subject // tokenizers match the same text again and again
}

func (*pattern) Type() *object.Type { return patternType }

type patternKey struct {
	source string
	binary bool
	flags  int
}

type patternCache struct{ compiled map[patternKey]*pattern }

const maxCachedPatterns = 512

func compilePattern(t *thread, args object.Args) (value, error) {
	var source value
	var key patternKey
	if err := args.Unpack(t, "compile(pattern, flags?)", &source, &key.flags); err != nil {
		return nil, err
	}
	switch source := object.Unwrap(source).(type) {
	case *pattern:
		if key.flags != 0 {
			return nil, object.ValueError.Errorf("cannot process flags argument with a compiled pattern")
		}
		return source, nil
	case *object.Str:
		key.source = source.String()
	case object.Bytes:
		key.source, key.binary = string(source), true
	default:
		return nil, object.TypeError.Errorf("first argument must be string or compiled pattern")
	}
	cache := object.State[patternCache](t)
	if p, ok := cache.compiled[key]; ok {
		return p, nil
	}
	p, err := newPattern(t, source, regex.Flags(key.flags))
	if err != nil {
		return nil, err
	}
	if cache.compiled == nil || len(cache.compiled) >= maxCachedPatterns {
		cache.compiled = map[patternKey]*pattern{}
	}
	cache.compiled[key] = p
	return p, nil
}

func newPattern(t *thread, source value, flags regex.Flags) (*pattern, error) {
	s, err := newSubject(t, source)
	if err != nil {
		return nil, err
	}
	implied := regex.Flags(0)
	if s.binary {
		implied = regex.ASCII
	}
	compiled, err := regex.Compile(s.runes, flags|implied)
	if err != nil {
		return nil, raisePatternError(t, err, source)
	}
	if compiled.Flags&regex.ASCII == 0 {
		compiled.Flags |= regex.Unicode
	}
	compiled.Flags &^= implied &^ flags
	return &pattern{Pattern: compiled, source: source, binary: s.binary}, nil
}

func raisePatternError(t *thread, err error, source value) error {
	fault, ok := errors.AsType[*regex.Error](err)
	if !ok {
		return err
	}
	message, position := fault.Message, object.None
	if fault.Position >= 0 {
		message, position = fmt.Sprintf("%s at position %d", message, fault.Position), object.Int(fault.Position)
	}
	raised := patternError.Newf("%s", message)
	raised.Dict().SetStr(t, "msg", object.NewStr(fault.Message))
	raised.Dict().SetStr(t, "pattern", source)
	raised.Dict().SetStr(t, "pos", position)
	return raised
}

func (p *pattern) subject(t *thread, v value) (subject, error) {
	if _, immutable := v.(*object.Str); immutable && v == p.latest.source {
		return p.latest, nil
	}
	s, err := newSubject(t, v)
	switch {
	case err != nil:
		return s, err
	case s.binary && !p.binary:
		return s, object.TypeError.Errorf("cannot use a string pattern on a bytes-like object")
	case !s.binary && p.binary:
		return s, object.TypeError.Errorf("cannot use a bytes pattern on a string-like object")
	}
	p.latest = s
	return s, nil
}

// named returns a dict with something for each named group.
func (p *pattern) named(t *thread, describe func(group int) value) *object.Dict {
	dict := object.NewDict(t)
	for group, name := range p.Names {
		if name != "" {
			dict.SetStr(t, name, describe(group))
		}
	}
	return dict
}

func patternRepr(t *thread, p *pattern) (value, error) {
	var names []string
	for _, entry := range regexFlags {
		if p.Flags&^regex.Unicode&entry.flag != 0 {
			names = append(names, "re."+entry.name)
		}
	}
	shown, err := object.Repr(t, p.source)
	if names != nil {
		shown += ", " + strings.Join(names, "|")
	}
	return object.Text("re.compile("+shown+")", err)
}

func escapePattern(t *thread, v value) (value, error) {
	s, err := newSubject(t, v)
	escaped := slices.Grow([]rune(nil), len(s.runes))
	for _, r := range s.runes {
		if strings.ContainsRune("()[]{}?*+-|^$\\.&~# \t\n\r\v\f", r) {
			escaped = append(escaped, '\\')
		}
		escaped = append(escaped, r)
	}
	return object.Result(s.assemble(escaped), err)
}
