package regex

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/magneto/magneto/internal/python/text"
)

const maxNesting = 500

// A translator rewrites a pattern so that it depends on none of the engine's options but case.
// Every group becomes a numbered one, because the engine numbers named groups after the others.
type translator struct {
	scanner
	pattern Pattern
	flags   Flags // in force here
	depth   int
}

func translate(source []rune, flags Flags) (*Pattern, error) {
	t := translator{scanner: scanner{source: source}, flags: flags, pattern: Pattern{Names: []string{""}}}
	t.pattern.translated = t.alternatives()
	if !t.done() {
		t.failAt(t.at, "unbalanced parenthesis")
	}
	t.pattern.Flags = t.flags
	return &t.pattern, t.fault
}

func (t *translator) alternatives() string {
	var out strings.Builder
	for t.skipComments(); !t.done() && t.source[t.at] != ')'; t.skipComments() {
		if t.accept("|") {
			out.WriteByte('|')
		} else {
			out.WriteString(t.repeated())
		}
	}
	return out.String()
}

func (t *translator) skipComments() {
	for !t.done() {
		terminator := ')'
		switch verbose := t.flags&Verbose != 0; {
		case verbose && t.run(" \t\n\r\f\v", 1) != "":
			continue
		case verbose && t.accept("#"):
			terminator = '\n'
		case !t.accept("(?#"):
			return
		}
		for !t.done() {
			if t.next() == terminator {
				break
			}
		}
	}
}

// repeated translates an atom with its quantifier.
func (t *translator) repeated() string {
	if start := t.at; t.quantifier() != "" {
		t.failAt(start, "nothing to repeat")
	}
	atom := t.atom()
	t.skipComments()
	quantifier := t.quantifier()
	switch {
	case quantifier == "":
		return atom
	case t.accept("?"):
		atom += quantifier + "?"
	case t.accept("+"):
		atom = "(?>" + atom + quantifier + ")"
	default:
		atom += quantifier
	}
	if start := t.at; t.quantifier() != "" {
		t.failAt(start, "multiple repeat")
	}
	return atom
}

func (t *translator) quantifier() string {
	start := t.at
	if symbol := t.run("*+?", 1); symbol != "" || !t.accept("{") {
		return symbol
	}
	least := t.run(decimalDigits, len(t.source))
	most, ranged := least, t.accept(",")
	if ranged {
		most = t.run(decimalDigits, len(t.source))
	}
	if !t.accept("}") || least == "" && !ranged {
		t.at = start
		return ""
	}
	low, _ := strconv.Atoi(least)
	if high, err := strconv.Atoi(most); err == nil && high < low {
		t.failAt(start+1, "min repeat greater than max repeat")
	}
	return "{" + cmp.Or(least, "0") + "," + most + "}"
}

func (t *translator) choose(flag Flags, with, without string) string {
	if t.flags&flag != 0 {
		return with
	}
	return without
}

func (t *translator) atom() string {
	switch r := t.next(); r {
	case '(':
		return t.group()
	case '[':
		return t.class()
	case '\\':
		return t.escape()
	case '.':
		return t.choose(DotAll, `(?s:.)`, `.`)
	case '^':
		return t.choose(Multiline, `(?m:^)`, `\A`)
	case '$':
		return t.choose(Multiline, `(?m:$)`, `\Z`)
	default:
		return literal(r)
	}
}

func literal(r rune) string {
	if isASCIIAlnum(r) || r > 0xffff {
		return string(r)
	}
	return fmt.Sprintf(`\u%04x`, r)
}

func (t *translator) escape() string {
	const word = `[0-9A-Za-z_]`
	const boundary = `(?<=` + word + `)(?!` + word + `)|(?<!` + word + `)(?=` + word + `)`
	start := t.at
	switch {
	case t.accept("A"):
		return `\A`
	case t.accept("Z"):
		return `\z`
	case t.accept("b"):
		return t.choose(ASCII, `(?:`+boundary+`)`, `\b`)
	case t.accept("B"):
		return t.choose(ASCII, `(?!`+boundary+`)`, `\B`)
	}
	if members := t.category(); members != "" {
		return "[" + members + "]"
	}
	if group, ok := t.groupNumber(); ok {
		return t.backReference(strconv.Itoa(group), start)
	}
	return literal(t.escapedCharacter())
}

func (t *translator) backReference(reference string, position int) string {
	return fmt.Sprintf(`\k<%d>`, t.resolve(reference, t.pattern.Names, position))
}

const aboveASCII = "\\u0080-\U0010ffff"

var asciiCategories = map[string]string{
	"d": `0-9`,
	"D": `\x00-\x2f\x3a-\x7f` + aboveASCII,
	"s": `\x09-\x0d\x20`,
	"S": `\x00-\x08\x0e-\x1f\x21-\x7f` + aboveASCII,
	"w": `0-9A-Za-z_`,
	"W": `\x00-\x2f\x3a-\x40\x5b-\x5e\x60\x7b-\x7f` + aboveASCII,
}

// category consumes the letter of an escape such as \d, and returns its members as they go in a class.
func (t *translator) category() string {
	letter := t.run("dDsSwW", 1)
	if letter == "" {
		return ""
	}
	return t.choose(ASCII, asciiCategories[letter], `\`+letter)
}

func (t *translator) class() string {
	start, out := t.at-1, "["
	if t.accept("^") {
		out += "^"
	}
	for first := true; first || !t.accept("]"); first = false {
		if t.done() {
			t.failAt(start, "unterminated character set")
			break
		}
		out += t.classRange()
	}
	return out + "]"
}

func (t *translator) classRange() string {
	start := t.at
	low, members := t.classMember()
	if t.at+1 >= len(t.source) || t.source[t.at+1] == ']' || !t.accept("-") {
		return members
	}
	high, end := t.classMember()
	if low < 0 || high < low {
		t.failAt(start, "bad character range %s", string(t.source[start:t.at]))
	}
	return members + "-" + end
}

// classMember returns a character, or -1 for a category, with its translation.
func (t *translator) classMember() (rune, string) {
	r := t.next()
	if r == '\\' {
		if members := t.category(); members != "" {
			return -1, members
		}
		r = t.escapedCharacter()
	}
	return r, literal(r)
}

func (t *translator) group() string {
	start := t.at - 1
	for _, opening := range []string{"?:", "?=", "?!", "?<=", "?<!", "?>"} {
		if t.accept(opening) {
			return "(" + opening + t.body(start)
		}
	}
	switch {
	case t.accept("?P<"):
		return t.capture(start, t.newName())
	case t.accept("?P="):
		return t.backReference(t.name(')'), start+4)
	case t.accept("?("):
		return fmt.Sprintf("(?(%d)", t.resolve(t.name(')'), t.pattern.Names, start+3)) + t.body(start)
	case t.accept("?"):
		return t.flagGroup(start)
	}
	return t.capture(start, "")
}

func (t *translator) newName() string {
	start, name := t.at, t.name('>')
	if !text.IsIdentifier(name) {
		t.failAt(start, "bad character in group name '%s'", name)
	} else if was := slices.Index(t.pattern.Names, name); was >= 0 {
		t.failAt(start, "redefinition of group name '%s' as group %d; was group %d", name, len(t.pattern.Names), was)
	}
	return name
}

func (t *translator) capture(start int, name string) string {
	group := len(t.pattern.Names)
	t.pattern.Names = append(t.pattern.Names, name)
	body := t.body(start)
	t.pattern.closingOrder = append(t.pattern.closingOrder, group)
	return "(" + body
}

// body translates the rest of the group that opened at start, with its closing parenthesis.
func (t *translator) body(start int) string {
	if t.depth++; t.depth > maxNesting {
		t.failAt(start, "groups are nested too deeply")
	}
	body := t.alternatives()
	if t.depth--; !t.accept(")") {
		t.failAt(start, "missing ), unterminated subpattern")
	}
	return body + ")"
}

var flagLetters = map[rune]Flags{'i': IgnoreCase, 'm': Multiline, 's': DotAll, 'u': Unicode, 'x': Verbose, 'a': ASCII}

func (t *translator) flagSet() (flags Flags) {
	for _, letter := range t.run("imsuxa", unicode.MaxASCII) {
		flags |= flagLetters[letter]
	}
	return flags
}

// flagGroup translates (?flags) and (?flags-flags:...).
func (t *translator) flagGroup(start int) string {
	outer, added := t.flags, t.flagSet()
	t.flags |= added
	if added != 0 && t.accept(")") {
		if t.depth > 0 {
			t.failAt(start, "global flags not at the start of the expression")
		}
		return ""
	}
	if t.accept("-") {
		t.flags &^= t.flagSet()
	}
	if !t.accept(":") {
		t.failAt(start+1, "unknown extension ?%c", t.next())
	}
	translated := t.choose(IgnoreCase, "(?i:", "(?-i:") + t.body(start)
	t.flags = outer
	return translated
}
