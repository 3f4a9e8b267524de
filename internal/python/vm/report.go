package vm

import (
	"fmt"
	"strings"

	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/syntax"
)

// What a report leaves out, so that it stays readable.
const (
	shownRepeats   = 3
	shownMembers   = 15
	shownNesting   = 10
	groupSeparator = "+---------------- %v ----------------"
)

// FormatException returns what Python prints for an exception that nothing caught.
func FormatException(t *thread, exception *object.Exception) string {
	r := report{t: t, seen: map[*object.Exception]bool{}, files: map[string][]string{}}
	r.chain(exception)
	return r.text.String()
}

type report struct {
	t     *thread
	text  strings.Builder
	seen  map[*object.Exception]bool
	files map[string][]string
	depth int // of nested exception groups
}

// printf writes whole lines, behind the bar that runs down the side of a group.
func (r *report) printf(format string, args ...any) {
	for line := range strings.SplitSeq(fmt.Sprintf(format, args...), "\n") {
		if r.depth > 0 {
			line = "| " + line
		}
		r.rule(line)
	}
}

func (r *report) rule(line string) { r.text.WriteString(strings.Repeat("  ", r.depth) + line + "\n") }

func (r *report) chain(exception *object.Exception) {
	r.seen[exception] = true
	earlier, link := exception.Cause, "The above exception was the direct cause of the following exception:"
	if earlier == nil && !exception.SuppressContext {
		earlier, link = exception.Context, "During handling of the above exception, another exception occurred:"
	}
	if earlier != nil && !r.seen[earlier] {
		r.chain(earlier)
		r.printf("\n%s\n", link)
	}
	if exception.Members() != nil {
		r.group(exception)
		return
	}
	if tb, ok := exception.Traceback.(*Traceback); ok {
		r.printf("Traceback (most recent call last):")
		r.frames(tb)
	}
	r.summary(exception)
}

func (r *report) group(group *object.Exception) {
	if r.depth > shownNesting {
		r.printf("... (max_group_depth is %d)", shownNesting)
		return
	}
	corner := "|"
	if r.depth == 0 {
		corner, r.depth = "+", 1
		defer func() { r.depth = 0 }()
	}
	if tb, ok := group.Traceback.(*Traceback); ok {
		r.rule(corner + " Exception Group Traceback (most recent call last):")
		r.frames(tb)
	}
	r.summary(group)
	r.members(group.Members())
}

func (r *report) members(members []value) {
	const closing = "+------------------------------------"
	r.rule("+-" + fmt.Sprintf(groupSeparator, 1))
	r.depth++
	for i, member := range members[:min(len(members), shownMembers)] {
		if i > 0 {
			r.rule(fmt.Sprintf(groupSeparator, i+1))
		}
		if exception, ok := member.(*object.Exception); ok {
			r.chain(exception)
		}
	}
	if hidden := len(members) - shownMembers; hidden > 0 {
		r.rule(fmt.Sprintf(groupSeparator, "..."))
		r.printf("and %d more exception%s", hidden, object.Plural(hidden))
	}
	if !strings.HasSuffix(r.text.String(), closing+"\n") {
		r.rule(closing)
	}
	r.depth--
}

func (r *report) frames(tb *Traceback) {
	for repeats := 1; tb != nil; repeats++ {
		code, span := tb.frame.code, tb.span()
		if repeats <= shownRepeats {
			r.printf(`  File "%s", line %d, in %s`, code.Filename, span.Line, code.Name)
			for _, line := range excerpt(r.sourceLines(code.Filename), span) {
				r.printf("    %s", line)
			}
		}
		next, _ := tb.next.(*Traceback)
		if next == nil || next.frame.code != code || next.span().Line != span.Line {
			if hidden := repeats - shownRepeats; hidden > 0 {
				r.printf("  [Previous line repeated %d more time%s]", hidden, object.Plural(hidden))
			}
			repeats = 0
		}
		tb = next
	}
}

func (r *report) sourceLines(filename string) []string {
	lines, ok := r.files[filename]
	if !ok && r.t.Runtime.ReadSource != nil {
		// A traceback is still useful without the lines of a file that is gone.
		source, _ := r.t.Runtime.ReadSource(filename)
		text, _ := syntax.Decode(filename, source)
		lines = strings.Split(text, "\n")
		r.files[filename] = lines
	}
	return lines
}

func (r *report) summary(exception *object.Exception) {
	var subject value = exception
	if line, ok := exception.Detail("lineno").(object.Int); ok {
		r.syntaxPlace(exception, int(line))
		subject = exception.Detail("msg")
	}
	message, err := object.ToStr(r.t, subject)
	if err != nil {
		message = "<exception str() failed>"
	}
	if message != "" {
		message = ": " + message + suggestion(r.t, exception)
	}
	r.printf("%s%s", strings.TrimPrefix(exception.Type().FullName(r.t), "__main__."), message)
	if notes, ok := exception.Dict().GetStr(r.t, "__notes__").(*object.List); ok {
		for _, note := range notes.Items(r.t) {
			r.printf("%v", object.Unwrap(note))
		}
	}
}

func (r *report) syntaxPlace(exception *object.Exception, line int) {
	filename, _ := object.ToStr(r.t, exception.Detail("filename"))
	r.printf(`  File "%s", line %d`, filename, line)
	text, ok := exception.Detail("text").(*object.Str)
	if !ok || text.Len() == 0 {
		return
	}
	whole := strings.TrimRight(text.String(), "\r\n")
	shown := strings.TrimLeft(whole, " \t\f")
	r.printf("    %s", shown)

	length := len([]rune(whole))
	start, _ := object.AsInt(exception.Detail("offset"))
	end, _ := object.AsInt(exception.Detail("end_offset"))
	if endLine, _ := object.AsInt(exception.Detail("end_lineno")); int(endLine) > line {
		end = int64(length) + 1
	}
	if column := min(int(start)-1, length) - (len(whole) - len(shown)); column >= 0 {
		r.printf("    %s%s", strings.Repeat(" ", column), strings.Repeat("^", min(max(int(end-start), 1), length+1)))
	}
}
