package vm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/python/syntax"
)

// stretch is a range of bytes in the source lines of an excerpt, joined by newlines.
type stretch struct{ start, end int }

func (s stretch) holds(offset int) bool { return s.start <= offset && offset < s.end }

// excerpt returns the lines that a traceback shows for a span: the source, with the failed expression
// underlined by ~ and its operator or brackets by ^.
func excerpt(file []string, span syntax.Span) []string {
	if span.Line < 1 || span.EndLine < span.Line || int(span.EndLine) > len(file) {
		return nil
	}
	lines := file[span.Line-1 : span.EndLine]
	text := strings.Join(lines, "\n")
	whole := stretch{int(span.Col), min(offsetIn(lines, len(lines)-1, span.EndCol), len(text))}
	if strings.TrimSpace(text) == "" {
		return nil
	} else if whole.start >= whole.end {
		return []string{strings.TrimSpace(lines[0])}
	}
	focus, marked := findFocus(text, whole)

	var shown []string
	margin, next := commonIndent(lines), 0
	for _, significant := range significantLines(text, focus) {
		if skipped := significant - next; skipped > 1 {
			shown = append(shown, fmt.Sprintf("...<%d lines>...", skipped))
			next = significant
		}
		for ; next <= significant; next++ {
			line := strings.TrimRight(lines[next], " \t")
			shown = append(shown, line[min(margin, len(line)):])
			if marks := underline(line, offsetIn(lines, next, 0), whole, focus); marked && len(marks) > margin {
				shown = append(shown, marks[margin:])
			}
		}
	}
	return shown
}

func offsetIn(lines []string, line int, col int32) int {
	offset := int(col)
	for _, earlier := range lines[:line] {
		offset += len(earlier) + 1
	}
	return offset
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t\f")) }

func commonIndent(lines []string) int {
	margin := indentOf(lines[0])
	for _, line := range lines {
		if indentOf(line) < len(line) {
			margin = min(margin, indentOf(line))
		}
	}
	return margin
}

// significantLines returns the first line, the last, and those around each end of a focus within the span.
func significantLines(text string, focus stretch) []int {
	last := strings.Count(text, "\n")
	lines := []int{0, last}
	if focus.end > 0 {
		for _, offset := range []int{focus.start, focus.end} {
			line := strings.Count(text[:offset], "\n")
			lines = append(lines, max(line-1, 0), line, min(line+1, last))
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func underline(line string, offset int, whole, focus stretch) string {
	var marks strings.Builder
	for i := range line {
		switch {
		case i < indentOf(line) || !whole.holds(offset+i):
			marks.WriteByte(' ')
		case focus.end == 0 || focus.holds(offset+i):
			marks.WriteByte('^')
		default:
			marks.WriteByte('~')
		}
	}
	return strings.TrimRight(marks.String(), " ")
}

// findFocus returns the operator or the brackets of the expression in whole, if it has any,
// and whether marks would tell more than the lines themselves do.
func findFocus(text string, whole stretch) (focus stretch, marked bool) {
	before, source, after := text[:whole.start], text[whole.start:whole.end], text[whole.end:]
	tree, _ := syntax.ParseExpr(syntax.File{Text: "(\n" + source + "\n)"}) // a statement gives nil
	past := func(node syntax.Node) int {
		at := node.Pos()
		rest := source[offsetIn(strings.Split(source, "\n"), int(at.EndLine)-2, at.EndCol):]
		return whole.end - len(strings.TrimLeft(rest, " \t\n\\)"))
	}
	switch n := tree.(type) {
	case *syntax.BinOp:
		return stretch{past(n.Left), past(n.Left) + len(n.Op.String())}, true
	case *syntax.Subscript:
		return stretch{past(n.Value), whole.end}, true
	case *syntax.Call:
		return stretch{past(n.Func), whole.end}, !isWholeValue(text, whole)
	}
	return stretch{}, strings.TrimSpace(before+after) != ""
}

// isWholeValue reports whether the call in whole is all that `name = ...` stores, or is `return name(...)`.
func isWholeValue(text string, whole stretch) bool {
	indent := indentOf(text)
	body, err := syntax.Parse(syntax.File{Text: text[indent:]})
	if err != nil || len(body) == 0 {
		return false
	}
	var result, name syntax.Expr
	switch n := body[0].(type) {
	case *syntax.Assign:
		result, name = n.Value, n.Targets[len(n.Targets)-1]
	case *syntax.Return:
		if call, ok := n.Value.(*syntax.Call); ok {
			result, name = call, call.Func
		}
	}
	if _, plain := name.(*syntax.Name); !plain {
		return false
	}
	rest, _, _ := strings.Cut(text[whole.end:], "#")
	return int(result.Pos().Col)+indent == whole.start && strings.TrimSpace(rest) == ""
}
