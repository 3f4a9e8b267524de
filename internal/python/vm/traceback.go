package vm

import (
	"strings"

	"github.com/magneto/magneto/internal/python/compile"
	"github.com/magneto/magneto/internal/python/object"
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

// Fields makes tracebacks [object.Stateful].
func (tb *Traceback) Fields() []any { return []any{&tb.frame, &tb.pc, &tb.next} }

// Frame returns the frame that the exception passed through.
func (tb *Traceback) Frame() *Frame { return tb.frame }

func (tb *Traceback) span() compile.Span { return tb.frame.code.span(tb.pc) }

// Step is a line that an exception passed through, and its text with no indentation.
type Step struct {
	Location
	Source string
}

// Trace returns the lines of an exception's traceback, outermost first.
func Trace(t *thread, exception *object.Exception) (steps []Step) {
	r := report{t: t, files: map[string][]string{}}
	for tb, _ := exception.Traceback.(*Traceback); tb != nil; tb, _ = tb.next.(*Traceback) {
		code := tb.frame.code
		step := Step{Location: Location{code.Filename, code.Name, int(tb.span().Line)}}
		if lines := r.sourceLines(step.File); step.Line > 0 && step.Line <= len(lines) {
			step.Source = strings.TrimSpace(lines[step.Line-1])
		}
		steps = append(steps, step)
	}
	return steps
}

func init() {
	TracebackType.Define(object.Members{
		"tb_next":   object.Field(func(tb *Traceback) *value { return &tb.next }, true),
		"tb_frame":  object.Getter(func(_ *thread, tb *Traceback) (value, error) { return tb.frame, nil }),
		"tb_lasti":  object.Getter(func(_ *thread, tb *Traceback) (value, error) { return object.Int(tb.pc), nil }),
		"tb_lineno": object.Getter(func(_ *thread, tb *Traceback) (value, error) { return object.Int(tb.span().Line), nil }),
	})
}
