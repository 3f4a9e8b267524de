package syntax

import "strings"

// radix describes the digits of an integer literal.
type radix struct {
	name, digits string
}

var (
	decimal  = radix{"decimal", "0123456789"}
	prefixed = map[byte]radix{
		'b': {"binary", "01"},
		'o': {"octal", "01234567"},
		'x': {"hexadecimal", "0123456789abcdefABCDEF"},
	}
)

func (r radix) has(c byte) bool { return strings.IndexByte(r.digits, c) >= 0 }

func (l *lexer) scanNumber() {
	start := l.mark()
	if base, ok := prefixed[l.peek(1)|0x20]; ok && l.peek(0) == '0' {
		l.scanPrefixedInteger(base)
	} else {
		l.scanDecimal(start)
	}
	l.emit(start, number)
}

func (l *lexer) scanPrefixedInteger(base radix) {
	l.pos += 2
	if l.peek(0) == '_' {
		l.pos++
	}
	found := l.scanDigits(base)
	if isDigit(l.peek(0)) {
		l.fail(l.mark(), "invalid digit '%c' in %s literal", l.peek(0), base.name)
	}
	if !found {
		l.failNumber(base.name)
	}
	l.endNumber(base.name)
}

func (l *lexer) scanDecimal(start lexeme) {
	l.scanDigits(decimal)
	whole := l.Text[start.start:l.pos]
	if l.peek(0) == '.' {
		l.pos++
		l.scanDigits(decimal)
	}
	if signed := l.peek(1) == '+' || l.peek(1) == '-'; l.peek(0)|0x20 == 'e' && (signed || isDigit(l.peek(1))) {
		l.pos++
		if signed {
			l.pos++
		}
		if !l.scanDigits(decimal) {
			l.failNumber(decimal.name)
		}
	}
	if l.peek(0)|0x20 == 'j' {
		l.pos++
		l.endNumber("imaginary")
		return
	}
	if l.pos == int(start.start)+len(whole) && whole[0] == '0' && strings.Trim(whole, "0_") != "" {
		l.fail(start, "leading zeros in decimal integer literals are not permitted; "+
			"use an 0o prefix for octal integers")
	}
	l.endNumber(decimal.name)
}

// scanDigits moves over digits that single underscores may separate, and reports whether there were any.
func (l *lexer) scanDigits(base radix) bool {
	start := l.pos
	for base.has(l.peek(0)) {
		l.pos++
		if l.peek(0) == '_' {
			if l.pos++; !base.has(l.peek(0)) {
				l.failNumber(base.name)
			}
		}
	}
	return l.pos > start
}

// endNumber rejects a letter that touches a number, but for the keywords that old code writes there.
func (l *lexer) endNumber(kind string) {
	if !isASCIIWord(l.peek(0)) {
		return
	}
	for _, keyword := range [...]string{"and", "else", "for", "if", "in", "is", "not", "or"} {
		if strings.HasPrefix(l.Text[l.pos:], keyword) {
			return
		}
	}
	l.failNumber(kind)
}

func (l *lexer) failNumber(kind string) {
	l.pos--
	l.fail(l.mark(), "invalid %s literal", kind)
}
