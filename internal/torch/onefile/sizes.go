package onefile

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/magneto/magneto/internal/python/syntax"
)

// sizeChecker writes the checks of a call's arguments. Under torch.compile they become guards, and cost nothing more.
type sizeChecker struct {
	*method
	// symbols gives the variable that holds each dynamic size that has been met.
	symbols map[string]string
	// leaves are the arguments by their paths in guards.
	leaves map[string]leaf
	// pending are the sizes that are formulas of symbols, which may come later.
	pending []size
}

// size is a size of an argument, or an argument that is an integer, with the formula that it must fit.
type size struct {
	value, label string
	formula      syntax.Expr
}

func newSizeChecker(m *method) *sizeChecker {
	return &sizeChecker{method: m, symbols: map[string]string{}, leaves: map[string]leaf{}}
}

func (c *sizeChecker) require(condition, wanted, found string) {
	c.opening.line("if not (%s): %s", condition, call("__run__.refuse", literal(wanted), found))
}

// attributeOrKey matches the two ways in which a guard can go from a record to a field.
var attributeOrKey = regexp.MustCompile(`\.(\w+)|\['(\w+)'\]`)

func normalPath(path string) string { return attributeOrKey.ReplaceAllString(path, ".$1$2") }

// The paths into *args and **kwargs, whose items are parameters of their own in the program's signature.
var (
	extraPositional = regexp.MustCompile(`^(L\.\w+)\[(\d+)\]`)
	extraKeyword    = regexp.MustCompile(`^L\.\w+\.`)
)

// leafOf gives the argument or the symbol that a part of a formula is.
func (c *sizeChecker) leafOf(e syntax.Expr) (leaf, bool) {
	path := normalPath(syntax.Unparse(e))
	for _, key := range []string{
		symbolOf(e), path, extraPositional.ReplaceAllString(path, "${1}_$2"), extraKeyword.ReplaceAllString(path, "L."),
	} {
		if found, ok := c.leaves[key]; ok {
			return found, true
		}
	}
	return leaf{}, false
}

func (c *sizeChecker) checkInput(input union, at leaf) {
	g := &c.program.Module.Graph
	c.leaves[normalPath(at.guarded)] = at
	c.leaves[fmt.Sprintf("L.flat_args[%d]", len(c.inputs)-1)] = at
	switch name := nameOf(input); {
	case input.kind == "as_tensor":
		c.checkTensor(decode[tensorMeta]("the description of "+name, g.Tensors[name]), at)
	case input.kind == "as_sym_int" && name != "":
		c.checkSize(g.Integers[name], at.variable, at.path)
	case name == "":
		value := c.value(input)
		c.require(call("__run__.same", at.variable, value), at.path+" == "+value, at.variable)
	}
}

func (c *sizeChecker) checkTensor(meta tensorMeta, at leaf) {
	var dynamic []string
	for dim, size := range meta.Sizes {
		if size.kind == "as_expr" {
			dynamic = append(dynamic, literal(dim))
		}
	}
	sizes := c.names.fresh(at.variable + "_size")
	c.opening.line("%s = %s", sizes,
		call("__run__.sizes", at.variable, literal(at.path), literal(len(meta.Sizes)), tuple(dynamic...)))
	for dim, size := range meta.Sizes {
		c.checkSize(size, fmt.Sprintf("%s[%d]", sizes, dim), fmt.Sprintf("%s.size()[%d]", at.path, dim))
	}
}

func (c *sizeChecker) checkSize(expected union, value, label string) {
	if expected.kind != "as_expr" {
		c.require(value+" == "+constant(expected), label+" == "+constant(expected), value)
		return
	}
	text := contents[struct {
		Text string `json:"expr_str"`
	}](expected).Text
	s := size{value, label, parseFormula(text)}
	if symbol := symbolOf(s.formula); symbol != "" && c.symbols[symbol] == "" {
		c.bind(symbol, value, label)
	} else {
		c.pending = append(c.pending, s)
	}
}

func parseFormula(text string) syntax.Expr {
	formula, err := syntax.ParseExpr(syntax.NewFile("<size>", text))
	if err != nil {
		damaged("the formula %q is not valid", text)
	}
	return formula
}

// symbolOf gives the name of a formula that is one symbol, or "".
func symbolOf(formula syntax.Expr) string {
	if name, ok := formula.(*syntax.Name); ok {
		return name.ID
	}
	if function, args := callOf(formula); function == "Symbol" && len(args) > 0 {
		name, _ := constantOf[string](args[0])
		return name
	}
	return ""
}

func (c *sizeChecker) bind(symbol, value, label string) {
	variable := c.names.fresh(symbol)
	c.symbols[symbol] = variable
	c.opening.line("%s = %s", variable, value)

	// Export assumes that every size is at least 2, and yet PyTorch lets 0 and 1 pass.
	bounds := c.program.Ranges[symbol]
	if bounds.Min != nil && *bounds.Min > 2 {
		c.require(fmt.Sprint(variable, " >= ", *bounds.Min), fmt.Sprint(label, " >= ", *bounds.Min), variable)
	}
	if bounds.Max != nil {
		c.require(fmt.Sprint(variable, " <= ", *bounds.Max), fmt.Sprint(label, " <= ", *bounds.Max), variable)
	}
	c.leaves[symbol] = leaf{variable: variable, path: label}
}

// finish checks the sizes that depend on others, and the guards that the export relied on.
func (c *sizeChecker) finish() {
	for _, s := range c.pending {
		if line, ok := linearOf(s.formula); ok && line.symbol != "" && line.factor > 0 && c.symbols[line.symbol] == "" {
			solved := func(size string) string { return fmt.Sprintf("(%s - %d) // %d", size, line.offset, line.factor) }
			c.bind(line.symbol, solved(s.value), solved(s.label))
		}
	}
	for _, s := range c.pending {
		c.require(s.value+" == "+c.formula(s.formula, variableOf), s.label+" == "+c.formula(s.formula, pathOf), s.value)
	}
	for _, guard := range c.program.Guards {
		formula := parseFormula(guard)
		c.require(c.formula(formula, variableOf), c.formula(formula, pathOf), "None")
	}
}

func variableOf(l leaf) string { return l.variable }
func pathOf(l leaf) string     { return l.path }

// linear is factor * symbol + offset, the form of a size that is derived from another.
type linear struct {
	symbol         string
	factor, offset int64
}

func linearOf(formula syntax.Expr) (linear, bool) {
	if symbol := symbolOf(formula); symbol != "" {
		return linear{symbol: symbol, factor: 1}, true
	}
	function, args := callOf(formula)
	if function == "Integer" && len(args) == 1 {
		n, ok := integerOf(args[0])
		return linear{offset: n}, ok
	}
	if len(args) != 2 {
		return linear{}, false
	}

	a, aIsLinear := linearOf(args[0])
	b, bIsLinear := linearOf(args[1])
	if a.symbol == "" {
		a, b = b, a
	}
	ok := aIsLinear && bIsLinear && b.symbol == ""
	if function == "Mul" {
		return linear{a.symbol, a.factor * b.offset, a.offset * b.offset}, ok
	}
	return linear{a.symbol, a.factor, a.offset + b.offset}, ok && function == "Add"
}

// infix gives the operators that SymPy writes as functions.
var infix = map[string]string{
	"Add": " + ", "Mul": " * ", "FloorDiv": " // ", "CleanDiv": " // ", "Mod": " % ", "PythonMod": " % ", "Pow": " ** ",
	"PowByNatural": " ** ", "Integer": "",
}

// formula writes a size or a guard, with each argument and symbol as name gives it.
func (c *sizeChecker) formula(e syntax.Expr, name func(leaf) string) string {
	write := func(part syntax.Expr) string { return c.formula(part, name) }
	if l, ok := c.leafOf(e); ok {
		return name(l)
	}

	switch e := e.(type) {
	case *syntax.Subscript:
		return write(e.Value) + "[" + write(e.Index) + "]"
	case *syntax.Call:
		function, args := callOf(e)
		if operator, ok := infix[function]; ok {
			return "(" + strings.Join(each(args, write), operator) + ")"
		}
		if method, ok := e.Func.(*syntax.Attribute); ok && layoutMethods[method.Name] {
			return call(write(method.Value)+"."+method.Name, each(args, write)...)
		}
		if symbolOf(e) == "" {
			return call(c.operator(syntax.Unparse(e.Func)), each(args, write)...)
		}
	default:
		if text, ok := operation(e, write); ok {
			return text
		}
	}
	unimplemented("the size or guard %s", syntax.Unparse(e))
	return ""
}

var layoutMethods = map[string]bool{"size": true, "stride": true, "storage_offset": true}
