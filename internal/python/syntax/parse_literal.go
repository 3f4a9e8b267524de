package syntax

import (
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"
)

func (p *parser) number() *Constant {
	t := p.next()
	text := strings.ToLower(strings.ReplaceAll(p.text(t), "_", ""))
	base := 10
	if strings.ContainsAny(text, "box") {
		base = 0
	} else if strings.ContainsAny(text, ".ej") {
		// The only error left is a range error, and then the infinity is what Python gives too.
		value, _ := strconv.ParseFloat(strings.TrimSuffix(text, "j"), 64)
		if strings.HasSuffix(text, "j") {
			return &Constant{t.Span, complex(0, value)}
		}
		return &Constant{t.Span, value}
	}

	if value, err := strconv.ParseInt(text, base, 64); err == nil {
		return &Constant{t.Span, value}
	}
	if base == 10 && len(text) > maxIntDigits {
		p.fail(t, "Exceeds the limit (%d digits) for integer string conversion: value has %d digits; "+
			"consider hexadecimal for huge integer literals", maxIntDigits, len(text))
	}
	value, _ := new(big.Int).SetString(text, base)
	return &Constant{t.Span, value}
}

// stringParts gathers adjacent literals, and joins neighbouring runs of text.
type stringParts struct {
	parts    []Expr
	text     []string
	textSpan Span
}

func (s *stringParts) addText(at Span, text string) {
	if len(s.text) == 0 {
		s.textSpan = at
	}
	s.text, s.textSpan = append(s.text, text), s.textSpan.through(at)
}

func (s *stringParts) flush() []Expr {
	if text := strings.Join(s.text, ""); text != "" {
		s.parts = append(s.parts, &Constant{s.textSpan, text})
	}
	s.text = s.text[:0]
	return s.parts
}

func (p *parser) strings() Expr {
	start := p.tok
	isBytes, formatted := p.hasPrefix(start, 'b'), false
	var parts stringParts
	for p.at(stringLiteral) || p.at(fstringStart) {
		t := p.next()
		if p.hasPrefix(t, 'b') != isBytes {
			p.fail(p.tok, "cannot mix bytes and nonbytes literals")
		}
		if t.kind == stringLiteral {
			parts.addText(t.Span, p.stringValue(t, isBytes))
			continue
		}
		formatted = true
		p.formatted(&parts, p.hasPrefix(t, 'r'))
		p.expect(fstringEnd)
	}

	switch {
	case formatted:
		return &FString{p.since(start), parts.flush()}
	case isBytes:
		return &Constant{p.since(start), Bytes(strings.Join(parts.text, ""))}
	}
	return &Constant{p.since(start), strings.Join(parts.text, "")}
}

func (p *parser) hasPrefix(t *lexeme, letter byte) bool {
	for i := t.start; isASCIIWord(p.Text[i]); i++ {
		if p.Text[i]|0x20 == letter {
			return true
		}
	}
	return false
}

func (p *parser) stringValue(t *lexeme, isBytes bool) string {
	text := p.text(t)
	text = text[strings.IndexAny(text, `'"`):]
	quote := len(openingQuote(text))
	text = text[quote : len(text)-quote]
	if isBytes && strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		p.fail(t, "bytes can only contain ASCII literal characters")
	}
	return p.resolveEscapes(t, text, p.hasPrefix(t, 'r'), isBytes)
}

func (p *parser) resolveEscapes(t *lexeme, text string, raw, isBytes bool) string {
	if raw {
		return text
	}
	value, err := unescape(text, isBytes)
	if err != nil {
		p.fail(t, "%v", err)
	}
	return value
}

// formatted reads the text and the fields of an f-string or of a format spec.
func (p *parser) formatted(parts *stringParts, raw bool) {
	for p.at(fstringText) || p.at(lbrace) {
		if t := p.next(); t.kind == fstringText {
			parts.addText(t.Span, p.resolveEscapes(t, p.text(t), raw, false))
		} else {
			p.field(t, parts, raw)
		}
	}
}

func (p *parser) field(open *lexeme, parts *stringParts, raw bool) {
	if p.atAny(assign, bang, colon, rbrace) {
		p.fail(p.tok, "f-string: valid expression required before '%s'", p.tok.kind)
	}
	if !startsExpression[p.tok.kind] && !p.at(kwYield) {
		p.fail(p.tok, "f-string: expecting a valid expression after '{'")
	}
	field := &Field{Value: p.expressions()}
	if !p.atAny(assign, bang, colon, rbrace) {
		p.fail(p.tok, "f-string: expecting '=', or '!', or ':', or '}'")
	}
	if p.accept(assign) {
		parts.addText(p.since(open), p.Text[open.end:p.tok.start])
		if p.at(rbrace) {
			field.Conversion = 'r'
		}
	}
	if p.at(bang) {
		field.Conversion = p.conversion()
	}
	if start := p.tok; p.accept(colon) {
		var spec stringParts
		p.formatted(&spec, raw)
		field.Spec = &FString{p.since(start), spec.flush()}
	}
	if !p.accept(rbrace) {
		p.fail(p.tok, "f-string: expecting '}'")
	}
	field.Span = p.since(open)
	parts.parts = append(parts.flush(), field)
}

func (p *parser) conversion() byte {
	mark := p.next()
	if p.atAny(colon, rbrace) {
		p.fail(p.tok, "f-string: conversion type must come right after the exclamation mark")
	}
	t := p.next()
	name := p.text(t)
	if name != "s" && name != "r" && name != "a" {
		p.fail(t, "f-string: invalid conversion character '%s': expected 's', 'r', or 'a'", name)
	}
	if t.start != mark.end {
		p.fail(p.since(mark), "f-string: conversion type must come right after the exclamation mark")
	}
	return name[0]
}
