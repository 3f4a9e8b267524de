package vm

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/python/compile"
	"github.com/magneto/magneto/internal/python/object"
)

// bind makes the frame for a call. Self, unless nil, is the first positional argument.
func (m *machine) bind(fn *object.Function, self value, args object.Args) (*Frame, error) {
	m.t.Read(fn)
	code := fn.Code.(*Code)
	f := m.newFrame(code, fn.Globals)
	given := len(args.Values)
	if self != nil {
		given++
	}
	if code.plain && given == code.ArgCount && len(args.Names) == 0 {
		if self != nil {
			f.slots[0] = self
		}
		for i, arg := range args.Values {
			f.slots[given-len(args.Values)+i] = arg
		}
	} else if err := (binding{m.t, fn, code, f.slots}).fill(self, args); err != nil {
		return nil, err
	}
	for _, slot := range code.Cells {
		f.slots[slot] = object.NewCell(m.t, f.slots[slot])
	}
	f.takeClosure(fn)
	return f, nil
}

func (f *Frame) takeClosure(fn *object.Function) {
	for i, cell := range fn.Closure {
		f.slots[f.code.FirstFree()+i] = cell
	}
}

// binding puts arguments in the slots of a function's parameters.
type binding struct {
	t     *thread
	fn    *object.Function
	code  *Code
	slots []value
}

func (b binding) fill(self value, args object.Args) error {
	code := b.code
	surplus := b.fillPositional(self, args.Positional())
	next := code.ArgCount + code.KwOnlyCount
	if code.has(compile.FlagVarArgs) {
		b.slots[next] = object.CopyTuple(surplus...)
		surplus = nil
		next++
	}
	var extra *object.Dict
	if code.has(compile.FlagVarKeywords) {
		extra = object.NewDict(b.t)
		b.slots[next] = extra
	}
	for i, arg := range args.Keywords() {
		if err := b.fillKeyword(args.Names[i], arg, extra); err != nil {
			return cmp.Or(b.misplacedKeywords(args.Names, extra), err)
		}
	}
	if len(surplus) > 0 {
		return b.tooMany(code.ArgCount + len(surplus))
	}
	return b.fillDefaults()
}

func (b binding) fillPositional(self value, positional []value) (surplus []value) {
	parameters := b.slots[:b.code.ArgCount]
	if self != nil {
		if len(parameters) == 0 {
			return append([]value{self}, positional...)
		}
		parameters[0], parameters = self, parameters[1:]
	}
	return positional[copy(parameters, positional):]
}

func (b binding) fillKeyword(name string, arg value, extra *object.Dict) error {
	code := b.code
	slot := code.ArgCount + code.KwOnlyCount - 1
	for slot >= 0 && code.Locals[slot].Name != name {
		slot--
	}
	switch {
	case slot >= code.PosOnlyCount && b.slots[slot] != nil:
		return b.errorf("got multiple values for argument '%s'", name)
	case slot >= code.PosOnlyCount:
		b.slots[slot] = arg
	case extra != nil:
		extra.Store(b.t, object.NewStr(name), arg)

	default:
		return b.errorf("got an unexpected keyword argument '%s'", name)
	}
	return nil
}

// misplacedKeywords names the positional-only parameters that were given by name, if that is an error.
func (b binding) misplacedKeywords(names []string, extra *object.Dict) error {
	var misplaced []string
	for _, local := range b.code.Locals[:b.code.PosOnlyCount] {
		if extra == nil && slices.Contains(names, local.Name) {
			misplaced = append(misplaced, local.Name)
		}
	}
	if misplaced == nil {
		return nil
	}
	return b.errorf("got some positional-only arguments passed as keyword arguments: '%s'", strings.Join(misplaced, ", "))
}

func (b binding) defaults() []value {
	if b.fn.Defaults == nil {
		return nil
	}
	return b.fn.Defaults.Items
}

func (b binding) fillDefaults() error {
	code, defaults := b.code, b.defaults()
	for slot := max(code.ArgCount-len(defaults), 0); slot < code.ArgCount; slot++ {
		if b.slots[slot] == nil {
			b.slots[slot] = defaults[slot-code.ArgCount+len(defaults)]
		}
	}
	if err := b.checkFilled(0, code.ArgCount, "positional"); err != nil {
		return err
	}
	end := code.ArgCount + code.KwOnlyCount
	for slot := code.ArgCount; slot < end && b.fn.KwDefaults != nil; slot++ {
		if b.slots[slot] == nil {
			b.slots[slot] = b.fn.KwDefaults.GetStr(b.t, code.Locals[slot].Name)
		}
	}
	return b.checkFilled(code.ArgCount, end, "keyword-only")
}

func (b binding) checkFilled(start, end int, kind string) error {
	for start < end && b.slots[start] != nil {
		start++
	}
	if start == end {
		return nil
	}
	var missing []string
	for slot := start; slot < end; slot++ {
		if b.slots[slot] == nil {
			missing = append(missing, "'"+b.code.Locals[slot].Name+"'")
		}
	}
	count := len(missing)

	list := strings.Join(missing, " and ")
	if count > 2 {
		list = strings.Join(missing[:count-1], ", ") + ", and " + missing[count-1]
	}
	return b.errorf("missing %d required %s argument%s: %s", count, kind, object.Plural(count), list)
}

func (b binding) tooMany(given int) error {
	most := b.code.ArgCount
	takes := fmt.Sprintf("%d positional argument%s", most, object.Plural(most))
	if optional := len(b.defaults()); optional > 0 {
		takes = fmt.Sprintf("from %d to %d positional arguments", most-optional, most)
	}
	if given == 1 {
		return b.errorf("takes %s but 1 was given", takes)
	}
	return b.errorf("takes %s but %d were given", takes, given)
}

func (b binding) errorf(format string, args ...any) error {
	return object.TypeError.Errorf("%s() %s", b.fn.QualName, fmt.Sprintf(format, args...))
}
