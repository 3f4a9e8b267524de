package compile

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/magneto/magneto/internal/python/syntax"
)

// docstring returns the string that opens a body, without its indentation, or nil.
func docstring(body []syntax.Stmt) Const {
	if len(body) == 0 {
		return nil
	}
	if stmt, ok := body[0].(*syntax.ExprStmt); ok {
		if literal, ok := stmt.Value.(*syntax.Constant); ok {
			if text, ok := literal.Value.(string); ok {
				return dedent(text)
			}
		}
	}
	return nil
}

func dedent(doc string) string {
	lines, margin := strings.Split(doc, "\n"), math.MaxInt
	for i, line := range lines {
		lines[i] = expandTabs(line)
		if text := strings.TrimLeft(lines[i], " "); i > 0 && text != "" {
			margin = min(margin, len(lines[i])-len(text))
		}
	}
	lines[0] = strings.TrimLeft(lines[0], " ")
	for i := 1; i < len(lines) && margin < math.MaxInt; i++ {
		lines[i] = lines[i][min(margin, len(lines[i])):]
	}
	return strings.Join(lines, "\n")
}

func expandTabs(line string) string {
	if !strings.Contains(line, "\t") {
		return line
	}
	var out strings.Builder
	column := 0
	for i, part := range strings.Split(line, "\t") {
		if i > 0 {
			out.WriteString(strings.Repeat(" ", 8-column%8))
		}
		out.WriteString(part)
		column = utf8.RuneCountInString(part)
	}
	return out.String()
}
