package onefile

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/magneto/magneto/internal/python/syntax"
)

// function is one function of TorchScript being written as Python. It takes the statements and expressions that
// PyTorch's printer writes, and no others.
type function struct {
	*script
	// assignments counts the places that set each variable.
	assignments map[string]int
	// sizes are the variables that hold an int in place of the tensor of it.
	sizes map[string]bool
}

func (s *script) function(name string, def *syntax.FunctionDef) {
	f := &function{script: s, assignments: map[string]int{}, sizes: map[string]bool{}}
	f.countAssignments(def.Body)

	parameter := func(p *syntax.Param) string {
		if f.assignments[p.Name]++; p.Default == nil {
			return p.Name
		}
		return p.Name + "=" + f.expression(p.Default)
	}
	parameters := each(def.Params.Positional, parameter)
	if len(def.Params.KeywordOnly) > 0 {
		parameters = append(append(parameters, "*"), each(def.Params.KeywordOnly, parameter)...)
	}
	f.compound(def.Body, "\ndef %s:", call(name, parameters...))
}

func (f *function) compound(body []syntax.Stmt, format string, args ...any) {
	f.functions.line(format, args...)
	f.functions.block(func() {
		for _, statement := range body {
			f.statement(statement)
		}
	})
}

func (f *function) statement(statement syntax.Stmt) {
	switch s := statement.(type) {
	case *syntax.Pass:
	case *syntax.ExprStmt:
		f.functions.line("%s", f.expression(s.Value))
	case *syntax.Assign:
		f.assign(s.Targets[0], s.Value)
	case *syntax.AnnAssign:
		if s.Value != nil {
			f.assign(s.Target, s.Value)
		}
	case *syntax.Return:
		f.functions.line("return %s", f.expression(s.Value))
	case *syntax.If:
		f.compound(s.Body, "if %s:", f.expression(s.Test))
		f.compound(s.Else, "else:")
	case *syntax.While:
		f.compound(s.Body, "while %s:", f.expression(s.Test))
	case *syntax.For:
		f.compound(s.Body, "for %s in %s:", f.expression(s.Target), f.expression(s.Iter))
	case *syntax.FunctionDef: // the call that a fork makes
		f.compound(s.Body, "def %s():", s.Name)
	case *syntax.With:
		f.compound(s.Body, "with %s:", strings.Join(each(s.Items, f.withItem), ", "))
	default:
		refuse(statement)
	}
}

func (f *function) withItem(item syntax.WithItem) string {
	if item.Target == nil {
		return f.expression(item.Manager)
	}
	return f.expression(item.Manager) + " as " + f.expression(item.Target)
}

func (f *function) assign(target, value syntax.Expr) {
	if name, ok := target.(*syntax.Name); ok && f.assignments[name.ID] == 1 {
		if size, ok := f.size(value); ok {
			f.sizes[name.ID] = true
			f.functions.line("%s = %s", name.ID, size)
			return
		}
	}
	f.functions.line("%s = %s", f.expression(target), f.expression(value))
}

func (f *function) expression(e syntax.Expr) string {
	if name := dottedName(e); name != "" {
		if text, ok := f.global(name); ok {
			return text
		}
	}
	if text, ok := constantOf[string](e); ok {
		return literal(decodeBytes(text))
	}

	switch e := e.(type) {
	case nil:
		return "None"
	case *syntax.Name:
		if f.sizes[e.ID] {
			return call(f.operator("prim", "NumToTensor"), e.ID)
		}
		return e.ID
	case *syntax.Attribute:
		if name := unmarked(e.Name); name != e.Name {
			return call("__run__.getattr", f.expression(e.Value), literal(name))
		}
		if dottedName(e.Value) == "" {
			return "(" + f.expression(e.Value) + ")." + e.Name
		}
		return f.expression(e.Value) + "." + e.Name
	case *syntax.Subscript:
		return f.expression(e.Value) + "[" + f.expression(e.Index) + "]"
	case *syntax.Sequence:
		if e.Kind == syntax.TupleKind {
			return tuple(each(e.Items, f.expression)...)
		}
		return list(each(e.Items, f.expression))
	case *syntax.Dict:
		return dict(each(e.Keys, f.expression), each(e.Values, f.expression))
	case *syntax.Call:
		return f.call(e)
	}

	text, ok := operation(e, f.expression)
	if !ok {
		refuse(e)
	}
	return text
}

// decodeBytes mends a string whose UTF-8 was written a byte at a time, as escapes.
func decodeBytes(text string) string {
	var raw []byte
	for _, r := range text {
		if r > 0xff {
			return text
		}
		raw = append(raw, byte(r))
	}
	if utf8.Valid(raw) {
		return string(raw)
	}
	return text
}

// global writes a dotted name that is not a variable's.
func (f *function) global(name string) (string, bool) {
	parts := strings.Split(name, ".")
	switch root := parts[0]; {
	case f.globals[name] != "":
		return f.globals[name], true
	case f.assignments[root] > 0:
	case root == "torch" && len(parts) == 2:
		return f.operator("aten", parts[1]), true
	case root == "ops" && len(parts) == 3:
		return f.operator(parts[1], parts[2]), true
	case root == "CONSTANTS" && len(parts) == 2:
		index, err := strconv.Atoi(strings.TrimPrefix(parts[1], "c"))
		return "CONSTANTS[" + literal(index) + "]", err == nil
	case root == "__torch__" && !f.isMember(parts):
		return call("__run__.undefined", literal(name)), true
	case len(parts) == 1:
		return "__run__." + name, true
	}
	return "", false
}

// isMember reports whether a name is that of an attribute of one of the archive's classes.
func (f *function) isMember(parts []string) bool {
	for end := range parts {
		if f.globals[strings.Join(parts[:end], ".")] != "" {
			return true
		}
	}
	return false
}

// enumerated are the keywords whose values TorchScript holds as integers.
var enumerated = map[string]bool{"dtype": true, "layout": true, "memory_format": true}

func (f *function) call(c *syntax.Call) string {
	name := dottedName(c.Func)
	if text, ok := f.typedCall(name, c.Args); ok && f.assignments[name] == 0 {
		return text
	}

	args := each(c.Args, f.expression)
	for _, argument := range c.Keywords {
		value := f.expression(argument.Value)
		if enumerated[argument.Name] && strings.HasPrefix(name, "torch.") && value != "None" {
			value = call("__run__.as_"+argument.Name, value)
		}
		args = append(args, keyword(argument.Name, value))
	}
	return call(f.expression(c.Func), args...)
}

// typedCall writes the calls that take a type, and the conversion of a size.
func (f *function) typedCall(name string, args []syntax.Expr) (string, bool) {
	switch {
	case name == "uninitialized":
		return "None", true
	case name == "int" && len(args) == 1:
		return f.size(args[0])
	case len(args) != 2:
	case name == "isinstance":
		return call("__run__.is_instance", f.expression(args[0]), f.typeOf(args[1])), true
	case name == "annotate" && numeric[dottedName(args[0])] != "":
		size, ok := f.size(args[1])
		if !ok {
			size = f.expression(args[1])
		}
		return call("__run__."+numeric[dottedName(args[0])], size), true
	case name == "annotate" || name == "unchecked_cast":
		return f.expression(args[1]), true
	}
	return "", false
}

// numeric gives the conversion for each type to which an annotation converts a tensor.
var numeric = map[string]string{"int": "int", "float": "float", "complex": "complex", "number": "number"}

// typeOf writes a type as a class, a name, or a tuple of a name and its parameters. Alternatives are a Union.
func (f *function) typeOf(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Sequence:
		return tuple(append([]string{literal("Union")}, each(e.Items, f.typeOf)...)...)
	case *syntax.Subscript:
		parameters := []syntax.Expr{e.Index}
		if several, ok := e.Index.(*syntax.Sequence); ok {
			parameters = several.Items
		}
		return tuple(append([]string{literal(dottedName(e.Value))}, each(parameters, f.typeOf)...)...)
	}
	if class := f.globals[dottedName(e)]; class != "" {
		return class
	}
	return literal(syntax.Unparse(e))
}
