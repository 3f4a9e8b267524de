package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// lexer splits a whole file into tokens, so that the parser can look ahead and back up freely.
type lexer struct {
	File
	pos       int
	line      int32
	lineStart int
	indents   []indentation
	brackets  []lexeme
	tokens    []lexeme

	err      *Error // why the tokens end with illegal
	unclosed bool   // err is about a bracket that was never closed
}

// indentation measures leading space twice, so that any reliance on the width of a tab shows.
type indentation struct {
	wide, narrow int // with tabs 8 columns and 1 column apart
}

func tokenize(file File) *lexer {
	capacity := min(len(file.Text)/3, 1<<16) + 8 // dense code has a token for every four bytes
	l := &lexer{File: file, line: 1, indents: []indentation{{}}, tokens: make([]lexeme, 0, capacity)}
	if l.err = Catch(l.scanLines); l.err != nil {
		l.emit(l.mark(), illegal)
	}
	return l
}

func (l *lexer) peek(ahead int) byte {
	if l.pos+ahead < len(l.Text) {
		return l.Text[l.pos+ahead]
	}
	return 0
}

// mark returns an empty lexeme at the current position.
func (l *lexer) mark() lexeme {
	col := int32(l.pos - l.lineStart)
	return lexeme{Span: Span{l.line, col, l.line, col}, start: int32(l.pos), end: int32(l.pos)}
}

// emit adds the token that runs from t to the current position.
func (l *lexer) emit(t lexeme, kind Token) lexeme {
	t.kind, t.end = kind, int32(l.pos)
	t.EndLine, t.EndCol = l.line, int32(l.pos-l.lineStart)
	l.tokens = append(l.tokens, t)
	return t
}

func (l *lexer) fail(at lexeme, format string, args ...any) {
	panic(l.ErrorAt(at.Span, format, args...))
}

// step moves over one byte, which may end a line.
func (l *lexer) step() {
	l.pos++
	if l.Text[l.pos-1] == '\n' {
		l.line++
		l.lineStart = l.pos
	}
}

func (l *lexer) scanLines() {
	for l.startLine() {
		for l.skipSpace(); l.peek(0) != '\n' && l.peek(0) != 0; l.skipSpace() {
			l.scanToken()
		}
		l.checkClosed()
		l.emit(l.mark(), newline)
		l.tokens[len(l.tokens)-1].EndCol++
		if l.peek(0) == '\n' {
			l.step()
		}
	}
	last := l.mark()
	if len(l.tokens) > 0 {
		last.Span = l.tokens[len(l.tokens)-1].Span
	}
	for last.kind = dedent; len(l.indents) > 1; l.indents = l.indents[1:] {
		l.tokens = append(l.tokens, last)
	}
	last.kind = eof
	l.tokens = append(l.tokens, last)
}

// checkClosed fails if a bracket is open. It is called only where the text ends or none can be.
func (l *lexer) checkClosed() {
	if n := len(l.brackets); n > 0 {
		l.unclosed = true
		l.fail(l.brackets[n-1], "'%s' was never closed", l.brackets[n-1].kind)
	}
}

// startLine moves to the first token of the next logical line, if there is one.
func (l *lexer) startLine() bool {
	for {
		width := l.scanIndentation()
		l.skipSpace()
		switch l.peek(0) {
		case 0:
			return false
		case '\n':
			l.step()
		default:
			l.setIndentation(width)
			return true
		}
	}
}

func (l *lexer) scanIndentation() (width indentation) {
	for ; ; l.pos++ {
		switch l.peek(0) {
		case ' ':
			width = indentation{width.wide + 1, width.narrow + 1}
		case '\t':
			width = indentation{width.wide/8*8 + 8, width.narrow + 1}
		case '\f':
			width = indentation{}
		case '\\':
			if width.wide > 0 {
				return width
			}
			l.joinLines()
			l.pos--
		default:
			return width
		}
	}
}

func (l *lexer) setIndentation(width indentation) {
	const inconsistent = "inconsistent use of tabs and spaces in indentation"
	here := l.mark()
	top := l.indents[len(l.indents)-1]
	if width.wide > top.wide {
		if len(l.indents) >= maxIndents {
			panic(l.ErrorAt(here.Span, "too many levels of indentation").as(IndentationError))
		}
		if width.narrow <= top.narrow {
			panic(l.ErrorAt(Span{l.line, 0, l.line, 0}, inconsistent).as(TabError))
		}
		l.indents = append(l.indents, width)
		l.emit(here, indent)
		return
	}

	open := len(l.indents)
	for width.wide < l.indents[open-1].wide {
		open--
	}
	if width.wide != l.indents[open-1].wide {
		end := int32(len(strings.TrimSuffix(l.File.line(l.line), "\n")))
		err := l.ErrorAt(Span{l.line, end, l.line, end}, "unindent does not match any outer indentation level")
		panic(err.as(IndentationError))
	}
	if width.narrow != l.indents[open-1].narrow {
		panic(l.ErrorAt(Span{l.line, 0, l.line, 0}, inconsistent).as(TabError))
	}
	for len(l.indents) > open {
		l.indents = l.indents[:len(l.indents)-1]
		l.emit(here, dedent)
	}
}

// skipSpace moves over blanks, comments and the line breaks that do not end a logical line.
func (l *lexer) skipSpace() {
	for {
		switch l.peek(0) {
		case ' ', '\t', '\f':
			l.pos++
		case '#':
			comment, _, _ := strings.Cut(l.Text[l.pos:], "\n")
			l.pos += len(comment)
		case '\\':
			l.joinLines()
		case '\n':
			if len(l.brackets) == 0 {
				return
			}
			l.step()
		default:
			return
		}
	}
}

func (l *lexer) joinLines() {
	l.pos++
	if l.peek(0) != '\n' && l.peek(0) != 0 {
		l.fail(l.mark(), "unexpected character after line continuation character")
	}
	if l.pos+1 >= len(l.Text) {
		l.checkClosed()
		l.fail(l.mark(), "unexpected EOF while parsing")
	}
	l.step()
}

func (l *lexer) scanToken() {
	switch c := l.peek(0); {
	case isDigit(c) || c == '.' && isDigit(l.peek(1)):
		l.scanNumber()
	case isASCIIWord(c) || c >= utf8.RuneSelf:
		l.scanWord()
	case c == '"' || c == '\'':
		l.scanString(l.mark(), "")
	default:
		l.scanOperator()
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isASCIIWord(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || isDigit(c) }

func isIdentifierStart(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Nl, unicode.Other_ID_Start)
}

func isIdentifierPart(r rune) bool {
	return isIdentifierStart(r) ||
		unicode.In(r, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue)
}

func (l *lexer) scanWord() {
	start := l.mark()
	for {
		for isASCIIWord(l.peek(0)) {
			l.pos++
		}
		if l.peek(0) < utf8.RuneSelf {
			break
		}
		r, size := utf8.DecodeRuneInString(l.Text[l.pos:])
		if !isIdentifierPart(r) || l.pos == int(start.start) && !isIdentifierStart(r) {
			l.failCharacter(r)
		}
		l.pos += size
	}

	word := l.Text[start.start:l.pos]
	if next := l.peek(0); (next == '"' || next == '\'') && isStringPrefix(word) {
		l.scanString(start, strings.ToLower(word))
		return
	}
	l.emit(start, keywordOrIdentifier(word))
}

func keywordOrIdentifier(word string) Token {
	if word[0] < utf8.RuneSelf {
		for _, keyword := range byFirstByte[word[0]] {
			if spellings[keyword] == word {
				return keyword
			}
		}
	}
	return identifier
}

func (l *lexer) failCharacter(r rune) {
	if unicode.IsPrint(r) {
		l.fail(l.mark(), "invalid character '%c' (%U)", r, r)
	}
	l.fail(l.mark(), "invalid non-printable character %U", r)
}

func (l *lexer) scanOperator() {
	start, c := l.mark(), l.peek(0)
	if c < ' ' || c == 0x7f {
		l.failCharacter(rune(c))
	}
	kind := unknown
	for _, t := range byFirstByte[c] {
		if len(spellings[t]) > len(spellings[kind]) && strings.HasPrefix(l.Text[l.pos:], spellings[t]) {
			kind = t
		}
	}
	l.pos += max(len(spellings[kind]), 1)

	switch t := l.emit(start, kind); kind {
	case lparen, lbracket, lbrace:
		if len(l.brackets) >= maxBrackets {
			l.fail(t, "too many nested parentheses")
		}
		l.brackets = append(l.brackets, t)
	case rparen, rbracket, rbrace:
		l.closeBracket(t)
	}
}

func (l *lexer) closeBracket(t lexeme) {
	if len(l.brackets) == 0 {
		l.fail(t, "unmatched '%s'", t.kind)
	}
	const mismatch = "closing parenthesis '%s' does not match opening parenthesis '%s'"
	switch open := l.brackets[len(l.brackets)-1]; {
	case open.kind+1 == t.kind:
		l.brackets = l.brackets[:len(l.brackets)-1]
	case open.Line == t.Line:
		l.fail(t, mismatch, t.kind, open.kind)
	default:
		l.fail(t, mismatch+" on line %d", t.kind, open.kind, open.Line)
	}
}
