// Package syntax parses Python 3.13 source into a syntax tree, and reports mistakes in CPython's words.
package syntax

import (
	"slices"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Parse parses a file of statements. Its error is an *Error.
func Parse(file File) ([]Stmt, error) {
	return parse(file, func(p *parser) (body []Stmt) {
		for !p.at(eof) {
			body = p.statement(body)
		}
		return body
	})
}

// ParseExpr parses a file that holds one expression. Its error is an *Error.
func ParseExpr(file File) (Expr, error) {
	return parse(file, func(p *parser) Expr {
		if p.at(indent) {
			p.failUnexpected()
		}
		value := p.tupleOf(p.expression)
		p.expect(newline)
		p.expect(eof)
		return value
	})
}

func parse[T any](file File, rule func(*parser) T) (tree T, err error) {
	if err := file.check(); err != nil {
		return tree, err
	}
	l := tokenize(file)
	p := &parser{File: file, tokens: l.tokens, tok: &l.tokens[0]}
	failure := Catch(func() { tree = rule(p) })
	switch {
	case failure == nil:
		return tree, nil
	case l.err != nil && (p.at(illegal) || l.explains(failure, p.tok.Line)):
		return tree, l.err
	}
	return tree, failure
}

// explains reports whether the lexer's error, though it comes later, is the likely cause of the parser's.
func (l *lexer) explains(failure *Error, line int32) bool {
	if l.unclosed {
		return int(line) > l.err.Line
	}
	return l.err.Kind == SyntaxError && failure.Kind == SyntaxError
}

// parser is a recursive descent parser. It backs up only over the head of a `with` or `match`
// statement and to choose an error message, so its time is linear.
type parser struct {
	File
	tokens []lexeme
	index  int
	tok    *lexeme // tokens[index]
	depth  int
	// probing is set while the parser reads ahead only to word an error.
	probing bool
}

func (p *parser) seek(index int) {
	p.index = min(index, len(p.tokens)-1)
	p.tok = &p.tokens[p.index]
}

func (p *parser) next() *lexeme {
	t := p.tok
	p.seek(p.index + 1)
	return t
}

func (p *parser) at(kind Token) bool { return p.tok.kind == kind }

func (p *parser) atAny(kinds ...Token) bool { return slices.Contains(kinds, p.tok.kind) }

func (p *parser) peek() Token { return p.tokens[min(p.index+1, len(p.tokens)-1)].kind }

func (p *parser) text(t *lexeme) string { return p.Text[t.start:t.end] }

func (p *parser) atSoftKeyword(word string) bool { return p.at(identifier) && p.text(p.tok) == word }

func (p *parser) accept(kind Token) bool {
	if !p.at(kind) {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(kind Token) *lexeme {
	if !p.at(kind) {
		p.failUnexpected()
	}
	return p.next()
}

// require is expect for a token that nothing else could replace, so the error names it.
func (p *parser) require(kind Token) {
	if !p.accept(kind) {
		p.fail(p.tok, "expected '%s'", kind)
	}
}

// since returns the span from start through the last token read that has text.
func (p *parser) since(start Node) Span {
	last := p.index - 1
	for last > 0 && p.tokens[last].kind <= dedent {
		last--
	}
	return start.Pos().through(p.tokens[last].Span)
}

func (p *parser) identifier() string {
	name := p.text(p.expect(identifier))
	for i := range len(name) {
		if name[i] >= utf8.RuneSelf {
			return norm.NFKC.String(name)
		}
	}
	return name
}

func (p *parser) fail(at Node, format string, args ...any) {
	panic(p.ErrorAt(at.Pos(), format, args...))
}

func (p *parser) failUnexpected() {
	if p.at(indent) {
		at := p.tok.Span
		at.Col = max(at.Col-1, 0)
		panic(p.ErrorAt(at, "unexpected indent").as(IndentationError))
	}
	p.fail(p.tok, "invalid syntax")
}

// attempt runs a rule, and backs up if it fails.
func (p *parser) attempt(rule func()) *Error {
	index, depth := p.index, p.depth
	err := Catch(rule)
	if err != nil {
		p.seek(index)
		p.depth = depth
	}
	return err
}

// probe returns what rule reads next, or nil. It serves only to word an error.
func (p *parser) probe(rule func() Expr) (found Expr) {
	if !p.probing {
		p.probing = true
		_ = p.attempt(func() { found = rule() })
		p.probing = false
	}
	return found
}

// descend guards each cycle of the grammar against runaway nesting. The caller undoes it with p.depth--.
func (p *parser) descend() {
	if p.depth++; p.depth > MaxDepth {
		p.fail(p.tok, "source is nested more than %d levels deep", MaxDepth)
	}
}

// commaList reads items, with an optional trailing comma, and the token that closes them.
func (p *parser) commaList(closer Token, item func()) {
	for !p.at(closer) {
		item()
		if !p.accept(comma) {
			break
		}
	}
	p.expect(closer)
}
