package syntax

import "strings"

const maxSpecNesting = 2

func isStringPrefix(word string) bool {
	switch strings.ToLower(word) {
	case "r", "u", "b", "f", "br", "rb", "fr", "rf":
		return true
	}
	return false
}

// openString is a literal whose closing quote is still to come.
type openString struct {
	start  lexeme
	quote  string
	raw    bool
	format bool
}

func openingQuote(text string) string {
	if len(text) >= 3 && text[1] == text[0] && text[2] == text[0] {
		return text[:3]
	}
	return text[:1]
}

func (l *lexer) scanString(start lexeme, prefix string) {
	s := openString{start, openingQuote(l.Text[l.pos:]), strings.Contains(prefix, "r"), strings.Contains(prefix, "f")}
	l.pos += len(s.quote)
	if s.format {
		l.emit(start, fstringStart)
		l.scanFormatted(s, 0)
		end := l.mark()
		l.pos += len(s.quote)
		l.emit(end, fstringEnd)
		return
	}
	for !l.atClosingQuote(s) {
		if l.peek(0) == '\\' && l.peek(1) != 0 {
			l.pos++
		}
		l.step()
	}
	l.pos += len(s.quote)
	l.emit(start, stringLiteral)
}

// atClosingQuote also fails where the literal runs out of room.
func (l *lexer) atClosingQuote(s openString) bool {
	c := l.peek(0)
	if c == 0 || c == '\n' && len(s.quote) == 1 {
		l.failUnterminated(s)
	}
	return c == s.quote[0] && strings.HasPrefix(l.Text[l.pos:], s.quote)
}

func (l *lexer) failUnterminated(s openString) {
	kind, hint, line := "string", "", l.line
	if s.format {
		kind = "f-string"
	}
	if len(s.quote) == 3 {
		kind = "triple-quoted " + kind
	} else if !s.format && strings.Contains(l.Text[s.start.start:l.pos], `\`+s.quote) {
		hint = "; perhaps you escaped the end quote?"
	}
	if l.pos == l.lineStart && l.peek(0) == 0 {
		line--
	}
	l.fail(s.start, "unterminated %s literal (detected at line %d)%s", kind, line, hint)
}

// scanFormatted scans text and fields up to the closing quote or, in a format spec, the closing brace.
// A run of text ends after the first of two doubled braces, and the second belongs to no token.
func (l *lexer) scanFormatted(s openString, specDepth int) {
	for {
		text := l.mark()
		l.scanFormattedText(s)
		c := l.peek(0)
		doubled := specDepth == 0 && (c == '{' || c == '}') && l.peek(1) == c
		if doubled {
			l.pos++
		}
		if l.pos > int(text.start) {
			l.emit(text, fstringText)
		}

		switch {
		case doubled:
			l.pos++
		case c == '{':
			l.scanField(s, specDepth)
		case c == '}' && specDepth == 0:
			l.fail(l.mark(), "f-string: single '}' is not allowed")
		default:
			return
		}
	}
}

func (l *lexer) scanFormattedText(s openString) {
	for !l.atClosingQuote(s) && l.peek(0) != '{' && l.peek(0) != '}' {
		switch next := l.peek(1); {
		case l.peek(0) != '\\' || next == '{' || next == '}' || next == 0:
		case next == 'N' && l.peek(2) == '{' && !s.raw:
			for l.peek(0) != '}' {
				if l.atClosingQuote(s) {
					return
				}
				l.step()
			}
		default:
			l.pos++
		}
		l.step()
	}
}

// scanField scans a replacement field, whose expression is made of ordinary tokens.
func (l *lexer) scanField(s openString, specDepth int) {
	if specDepth > maxSpecNesting {
		l.fail(l.mark(), "f-string: expressions nested too deeply")
	}
	l.scanOperator()
	for depth := len(l.brackets); len(l.brackets) >= depth; {
		l.skipSpace()
		switch c := l.peek(0); {
		case c == 0:
			l.checkClosed()
		case len(l.brackets) > depth:
			l.scanToken()
		case c == ':':
			l.scanFormatSpec(s, specDepth+1)
		case c == ')' || c == ']':
			l.fail(l.mark(), "f-string: unmatched '%c'", c)
		case c == s.quote[0]:
			here := l.mark()
			if Catch(l.scanToken) != nil {
				l.fail(here, "f-string: expecting '}'")
			}
		default:
			l.scanToken()
		}
	}
}

func (l *lexer) scanFormatSpec(s openString, specDepth int) {
	start := l.mark()
	l.pos++
	l.emit(start, colon)
	l.scanFormatted(s, specDepth)
	if l.peek(0) != '}' {
		l.fail(l.mark(), "f-string: expecting '}'")
	}
}
