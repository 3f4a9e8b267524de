package pickle

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// IsText reports whether the writer keeps to protocol 0, which is printable. It does so for protocol 1 as well.
// That has no opcodes for short tuples, for new objects, or for adding several items at once.
func (w *Writer) IsText() bool { return w.protocol < LowestBinary }

// textForms spell the later opcodes that have an equal in protocol 0.
var textForms = map[Opcode]string{
	True: "I01\n", False: "I00\n", EmptyTuple: "(t", EmptyList: "(l", EmptyDict: "(d", Appends: "a", SetItems: "s",
}

func (w *Writer) line(format string, args ...any) { w.data = fmt.Appendf(w.data, format+"\n", args...) }

// escapeText writes all but printable ASCII as \u escapes.
func escapeText(text string) string {
	var out strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if r == utf8.RuneError && size == 1 && len(text) >= 3 { // a lone surrogate, in its three bytes
			r, size = 0xd000|rune(text[1]&0x3f)<<6|rune(text[2]&0x3f), 3
		}
		switch text = text[size:]; {
		case r > 0xffff:
			fmt.Fprintf(&out, `\U%08x`, r)
		case r < ' ' || r > '~' || r == '\\':
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
