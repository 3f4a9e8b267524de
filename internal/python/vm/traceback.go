package vm

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/magneto/magneto/internal/python/compile"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/syntax"
)

// TracebackType is types.TracebackType.
var TracebackType = object.NewType("traceback", object.ObjectType).Final()

// Traceback is one frame that an exception passed through. The outermost comes first.
type Traceback struct {
	object.Header
	frame *Frame
	pc    int
	next  value
}

// Type is traceback.
func (*Traceback) Type() *object.Type { return TracebackType }

func (tb *Traceback) span() compile.Span { return tb.frame.code.span(tb.pc) }

func init() {
	TracebackType.Define(object.Members{
		"tb_next":   object.Field(func(tb *Traceback) *value { return &tb.next }, true),
		"tb_frame":  object.Getter(func(_ *thread, tb *Traceback) (value, error) { return tb.frame, nil }),
		"tb_lasti":  object.Getter(func(_ *thread, tb *Traceback) (value, error) { return object.Int(tb.pc), nil }),
		"tb_lineno": object.Getter(func(_ *thread, tb *Traceback) (value, error) { return object.Int(tb.span().Line), nil }),
	})
}

// FormatException returns what Python prints for an exception that nothing caught.
func FormatException(t *thread, exception *object.Exception) string {
	r := report{t: t, seen: map[*object.Exception]bool{}, files: map[string][]string{}}
	r.chain(exception, "")
	return r.text.String()
}

type report struct {
	t     *thread
	text  strings.Builder
	seen  map[*object.Exception]bool
	files map[string][]string
}

func (r *report) printf(margin, format string, args ...any) {
	for line := range strings.SplitSeq(fmt.Sprintf(format, args...), "\n") {
		r.text.WriteString(margin + line + "\n")
	}
}

func (r *report) chain(exception *object.Exception, margin string) {
	r.seen[exception] = true
	earlier, link := exception.Cause, "The above exception was the direct cause of the following exception:"
	if earlier == nil && !exception.SuppressContext {
		earlier, link = exception.Context, "During handling of the above exception, another exception occurred:"
	}
	if earlier != nil && !r.seen[earlier] {
		r.chain(earlier, margin)
		r.printf(margin, "\n%s\n", link)
	}
	r.frames(exception, margin)
	r.summary(exception, margin)
	for i, member := range exception.Members() {
		r.printf(margin, "  +---------------- %d ----------------", i+1)
		r.chain(member.(*object.Exception), margin+"  | ")
	}
}

func (r *report) frames(exception *object.Exception, margin string) {
	const shownRepeats = 3
	tb, _ := exception.Traceback.(*Traceback)
	if tb != nil {
		r.printf(margin, "Traceback (most recent call last):")
	}
	for repeats := 1; tb != nil; repeats++ {
		if repeats <= shownRepeats {
			r.frame(tb, margin)
		}
		next, _ := tb.next.(*Traceback)
		if next == nil || next.frame.code != tb.frame.code || next.span().Line != tb.span().Line {
			if hidden := repeats - shownRepeats; hidden > 0 {
				r.printf(margin, "  [Previous line repeated %d more time%s]", hidden, object.Plural(hidden))
			}
			repeats = 0
		}
		tb = next
	}
}

func (r *report) frame(tb *Traceback, margin string) {
	code, span := tb.frame.code, tb.span()
	r.printf(margin, `  File "%s", line %d, in %s`, code.Filename, span.Line, code.Name)
	line := strings.TrimRight(r.sourceLine(code.Filename, int(span.Line)), " \t")
	shown := strings.TrimLeft(line, " \t\f")
	if shown == "" {
		return
	}
	r.printf(margin, "    %s", shown)
	indent := len(line) - len(shown)
	start, end := int(span.Col)-indent, int(span.EndCol)-indent
	if span.EndLine == span.Line && 0 <= start && start < end && end <= len(shown) && end-start < len(shown) {
		r.underline(margin, utf8.RuneCountInString(shown[:start]), utf8.RuneCountInString(shown[start:end]))
	}
}

func (r *report) underline(margin string, start, width int) {
	r.printf(margin, "    %s%s", strings.Repeat(" ", start), strings.Repeat("^", width))
}

func (r *report) sourceLine(filename string, number int) string {
	lines, ok := r.files[filename]
	if !ok && r.t.Runtime.ReadSource != nil {
		// A traceback is still useful without the lines of a file that is gone.
		source, _ := r.t.Runtime.ReadSource(filename)
		text, _ := syntax.Decode(filename, source)
		lines = strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
		r.files[filename] = lines
	}
	if number < 1 || number > len(lines) {
		return ""
	}
	return lines[number-1]
}

func (r *report) summary(exception *object.Exception, margin string) {
	var subject value = exception
	if line, ok := exception.Detail("lineno").(object.Int); ok {
		r.syntaxPlace(exception, int(line), margin)
		subject = exception.Detail("msg")
	}
	message, err := object.ToStr(r.t, subject)
	if err != nil {
		message = "<exception str() failed>"
	}
	name := strings.TrimPrefix(exception.Type().FullName(r.t), "__main__.")
	r.printf(margin, "%s", strings.TrimSuffix(name+": "+message, ": "))
	if notes, ok := exception.Dict().GetStr(r.t, "__notes__").(*object.List); ok {
		for _, note := range notes.Items(r.t) {
			r.printf(margin, "%v", object.Unwrap(note))
		}
	}
}

func (r *report) syntaxPlace(exception *object.Exception, line int, margin string) {
	filename, _ := object.ToStr(r.t, exception.Detail("filename"))
	r.printf(margin, `  File "%s", line %d`, filename, line)
	text, ok := exception.Detail("text").(*object.Str)
	if !ok || text.Len() == 0 {
		return
	}
	shown := strings.TrimLeft(text.String(), " \t\f")
	r.printf(margin, "    %s", strings.TrimRight(shown, "\r\n"))
	offset, _ := object.AsInt(exception.Detail("offset"))
	end, _ := object.AsInt(exception.Detail("end_offset"))
	if start := int(offset) - 1 - (len(text.String()) - len(shown)); start >= 0 && start <= len(shown) {
		r.underline(margin, start, min(max(int(end-offset), 1), len(shown)+1))
	}
}
