package vm

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/magneto/magneto/internal/python/compile"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/syntax"
)

// CodeType is types.CodeType.
var CodeType = object.NewType("code", object.ObjectType).Final()

// Code is compiled code with one runtime's constants and inline caches, which are made on first use.
type Code struct {
	*compile.Code

	instrs    []compile.Instr // the argument of an instruction with a cache is an index into sites
	shortcuts []shortcut      // one for each instruction
	consts    []value
	names     []*object.Str
	sites     []site
	plain     bool // it has only positional parameters
	simple    bool // and makes no cells, and it runs when it is called

	name, qualName *object.Str
	doc            value
}

// NewCode prepares compiled code for one runtime.
func NewCode(compiled *compile.Code) *Code {
	code := &Code{Code: compiled, name: object.NewStr(compiled.Name), qualName: object.NewStr(compiled.QualName)}
	if doc, ok := compiled.Doc.(string); ok {
		code.doc = object.NewStr(doc)
	}
	return code
}

// Compiled turns the results of package compile into code, or a SyntaxError.
func Compiled(compiled *compile.Code, err error) (*Code, error) {
	if err == nil {
		return NewCode(compiled), nil
	}
	mistake, ok := errors.AsType[*syntax.Error](err)
	if !ok {
		return nil, err
	}
	class := map[syntax.ErrorKind]*object.Type{
		syntax.SyntaxError:      object.SyntaxError,
		syntax.IndentationError: object.IndentationError,
		syntax.TabError:         object.TabError,
	}[mistake.Kind]
	place := object.NewTuple(object.NewStr(mistake.Filename), object.Int(mistake.Line), object.Int(mistake.Offset),
		object.NewStr(mistake.Text), object.Int(mistake.EndLine), object.Int(mistake.EndOffset))
	return nil, object.NewSyntaxError(class, mistake.Msg, place)
}

// Type is code.
func (*Code) Type() *object.Type { return CodeType }

// FreeCount is the number of variables that the code shares with the functions around it.
func (c *Code) FreeCount() int { return len(c.Captures) }

// Invoke runs a function of this code for a caller in Go.
func (c *Code) Invoke(t *thread, fn *object.Function, args object.Args) (value, error) {
	m := machineOf(t)
	if d := m.diversion; d != nil && d.Code == c && t.Recorder == nil {
		m.diversion = nil
		defer func() { m.diversion = d }()
		return d.Call(t, fn, args)
	}
	return m.complete(m.callFunction(fn, nil, args, thenHost))
}

const suspends = compile.FlagGenerator | compile.FlagCoroutine | compile.FlagAsyncGenerator

func (c *Code) has(flags compile.Flags) bool { return c.Flags&flags != 0 }

func (c *Code) prepare(runtime *object.Runtime) {
	c.plain = c.KwOnlyCount == 0 && !c.has(compile.FlagVarArgs|compile.FlagVarKeywords)
	c.simple = c.plain && len(c.Cells) == 0 && !c.has(suspends)
	for _, constant := range c.Consts {
		c.consts = append(c.consts, constantValue(runtime, constant))
	}
	for _, name := range c.Names {
		c.names = append(c.names, runtime.Intern(name))
	}
	c.instrs = slices.Clone(c.Instrs)
	for pc, instr := range c.instrs {
		switch op := instr.Op(); op { //nolint:exhaustive // only these have caches
		case compile.LoadAttr, compile.LoadMethod, compile.StoreAttr, compile.LoadGlobal, compile.LoadName, compile.StoreName:
			c.instrs[pc] = compile.Instr(len(c.sites))<<8 | compile.Instr(op)
			c.sites = append(c.sites, site{name: c.names[instr.Arg()]})
		}
	}
	c.planShortcuts()
}

// maxInterned is the length up to which a constant may be a name, and so is worth interning.
const maxInterned = 40

func constantValue(runtime *object.Runtime, constant compile.Const) value {
	switch constant := constant.(type) {
	case bool:
		return object.Bool(constant)
	case int64:
		return object.Int(constant)
	case *big.Int:
		return object.NewBigInt(constant)
	case float64:
		return object.Float(constant)
	case complex128:
		return object.Complex(constant)
	case string:
		if len(constant) <= maxInterned {
			return runtime.Intern(constant)
		}
		return object.NewStr(constant)
	case compile.Bytes:
		return object.Bytes(constant)
	case compile.Ellipsis:
		return object.Ellipsis
	case compile.Tuple:
		return object.TupleOf(constant, func(item compile.Const) value { return constantValue(runtime, item) })
	case *compile.Code:
		return NewCode(constant)
	}
	return object.None
}

func init() {
	const pythonFlags = 1<<28 - 1
	members := object.Members{
		"__repr__": object.Method0(func(t *thread, c *Code) (value, error) {
			return object.NewStr(fmt.Sprintf(`<code object %s at %#x, file "%s", line %d>`,
				c.Name, object.ID(t, c), c.Filename, c.FirstLine)), nil
		}),
		"co_consts": object.Getter(func(t *thread, c *Code) (value, error) {
			return constantValue(t.Runtime, compile.Tuple(c.Consts)), nil
		}),
	}
	for name, read := range map[string]func(c *Code) value{
		"co_name":            func(c *Code) value { return c.name },
		"co_qualname":        func(c *Code) value { return c.qualName },
		"co_filename":        func(c *Code) value { return object.NewStr(c.Filename) },
		"co_firstlineno":     func(c *Code) value { return object.Int(c.FirstLine) },
		"co_flags":           func(c *Code) value { return object.Int(c.Flags & pythonFlags) },
		"co_argcount":        func(c *Code) value { return object.Int(c.ArgCount) },
		"co_posonlyargcount": func(c *Code) value { return object.Int(c.PosOnlyCount) },
		"co_kwonlyargcount":  func(c *Code) value { return object.Int(c.KwOnlyCount) },
		"co_nlocals":         func(c *Code) value { return object.Int(c.FirstFree()) },
		"co_names":           func(c *Code) value { return object.TupleOf(c.Names, object.NewStr) },
		"co_varnames":        func(c *Code) value { return localNames(c.Locals[:c.FirstFree()]) },
		"co_freevars":        func(c *Code) value { return localNames(c.Locals[c.FirstFree():]) },
		"co_cellvars": func(c *Code) value {
			return object.TupleOf(c.Cells, func(slot int) value { return object.NewStr(c.Locals[slot].Name) })
		},
	} {
		members[name] = object.Getter(func(_ *thread, c *Code) (value, error) { return read(c), nil })
	}
	CodeType.Define(object.Pure(members))
}

func localNames(locals []compile.Local) value {
	return object.TupleOf(locals, func(local compile.Local) value { return object.NewStr(local.Name) })
}
