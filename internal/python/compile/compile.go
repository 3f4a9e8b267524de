package compile

import (
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/python/syntax"
)

// maxInstructions bounds the code of one source text. Nested finally blocks could double it without end.
const maxInstructions = 1 << 22

// Source compiles the bytes of a source file. Its error is a *syntax.Error.
func Source(filename string, src []byte, mode Mode) (*Code, error) {
	text, err := syntax.Decode(filename, src)
	if err != nil {
		return nil, err
	}
	return Text(filename, text, mode)
}

// Text compiles source that is already decoded. Its error is a *syntax.Error.
func Text(filename, src string, mode Mode) (*Code, error) {
	c := &compiler{file: syntax.NewFile(filename, src), mode: mode, scopes: map[any]*scope{}}
	body, err := c.parse()
	if err != nil {
		return nil, err
	}
	var code *Code
	if err := syntax.Catch(func() { code = c.module(body) }); err != nil {
		return nil, err
	}
	return code, nil
}

// compiler holds what all the code of one source text shares.
type compiler struct {
	file    syntax.File
	mode    Mode
	scopes  map[any]*scope
	emitted int
	spare   []buffers

	futureImports       []syntax.Stmt // the only place where `from __future__` may stand
	postponeAnnotations bool
}

func (c *compiler) fail(at syntax.Node, format string, args ...any) {
	panic(c.file.ErrorAt(at.Pos(), format, args...))
}

func (c *compiler) parse() ([]syntax.Stmt, error) {
	if c.mode != Eval {
		return syntax.Parse(c.file)
	}
	c.file.Text = strings.TrimLeft(c.file.Text, " \t")
	value, err := syntax.ParseExpr(c.file)
	if err != nil {
		return nil, err
	}
	return []syntax.Stmt{&syntax.Return{Span: value.Pos(), Value: value}}, nil
}

func (c *compiler) module(body []syntax.Stmt) *Code {
	c.readFutures(body)
	u := c.newUnit(c.analyze(body), &Code{Name: "<module>", QualName: "<module>", FirstLine: 1})
	u.namespaceBody(body)
	u.returnNone()
	return u.finish()
}

var futureFeatures = []string{
	"nested_scopes", "generators", "division", "absolute_import", "with_statement", "print_function",
	"unicode_literals", "generator_stop", "annotations",
}

func (c *compiler) readFutures(body []syntax.Stmt) {
	if docstring(body) != nil {
		body = body[1:]
	}
	for _, stmt := range body {
		from, ok := stmt.(*syntax.ImportFrom)
		if !ok || !isFutureImport(from) {
			return
		}
		for _, feature := range from.Names {
			if !slices.Contains(futureFeatures, feature.Name) {
				c.fail(feature, "future feature %s is not defined", feature.Name)
			}
			c.postponeAnnotations = c.postponeAnnotations || feature.Name == "annotations"
		}
		c.futureImports = append(c.futureImports, stmt)
	}
}

func isFutureImport(n *syntax.ImportFrom) bool { return n.Module == "__future__" && n.Level == 0 }
