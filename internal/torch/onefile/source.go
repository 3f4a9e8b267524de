// Package onefile translates the programs in one-file models to Python: the graph of a .pt2 archive, and the code of a
// TorchScript archive. From there they run, and are captured and compiled, as any model is.
//
// Nothing from a file is copied into the source as it is: names are checked or replaced, and values become literals.
// The source reaches all that it needs through the module __run__, which is torch.export._run or torch.jit._run.
// A damaged file gives a diag.Error of kind Runtime, and one that needs what Magneto lacks of kind NotImplemented.
package onefile

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/python/syntax"
)

// Archive is the records of a model's file.
type Archive interface {
	Names() []string
	Bytes(name string) ([]byte, error)
}

func read(archive Archive, name string) []byte {
	data, err := archive.Bytes(name)
	if err != nil {
		diag.Throw(err)
	}
	return data
}

func damaged(format string, args ...any) {
	diag.Raise(diag.Runtime, "the file is damaged: "+format, args...)
}

func unimplemented(format string, args ...any) {
	diag.Raise(diag.NotImplemented, format+" is not implemented", args...)
}

// source is Python text being written.
type source struct {
	strings.Builder
	depth int
}

func (s *source) line(format string, args ...any) {
	s.WriteString(strings.Repeat("    ", s.depth))
	fmt.Fprintf(s, format, args...)
	s.WriteByte('\n')
}

// block writes the body of the statement that the last line began.
func (s *source) block(body func()) {
	s.depth++
	start := s.Len()
	if body(); s.Len() == start {
		s.line("pass")
	}
	s.depth--
}

// literal writes None, a bool, a number or a string.
func literal(value any) string {
	number, isFloat := value.(float64)
	switch {
	case isFloat && math.IsNaN(number):
		return "__run__.nan"
	case isFloat && math.IsInf(number, -1):
		return "-" + syntax.Repr(-number)
	}
	return syntax.Repr(value)
}

func each[T any](items []T, write func(T) string) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = write(item)
	}
	return texts
}

func literals[T any](items []T) []string {
	return each(items, func(item T) string { return literal(item) })
}

func list(items []string) string { return "[" + strings.Join(items, ", ") + "]" }

func tuple(items ...string) string {
	if len(items) == 1 {
		return "(" + items[0] + ",)"
	}
	return "(" + strings.Join(items, ", ") + ")"
}

func dict(keys, values []string) string {
	pairs := make([]string, len(keys))
	for i, key := range keys {
		pairs[i] = key + ": " + values[i]
	}
	return "{" + strings.Join(pairs, ", ") + "}"
}

func call(function string, args ...string) string {
	return function + "(" + strings.Join(args, ", ") + ")"
}

const keywords = "False None True and as assert async await break class continue def del elif else except finally for " +
	"from global if import in is lambda nonlocal not or pass raise return try while with yield __debug__ __run__"

var (
	reserved    = strings.Fields(keywords)
	identifier  = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	punctuation = regexp.MustCompile(`\W`)
)

func isIdentifier(name string) bool {
	return identifier.MatchString(name) && !slices.Contains(reserved, name)
}

// keyword writes an argument that is passed by name.
func keyword(name, value string) string {
	if isIdentifier(name) {
		return name + "=" + value
	}
	return "**" + dict([]string{literal(name)}, []string{value})
}

// names hands out identifiers, each once. For each it counts the requests.
type names map[string]int

func (n names) fresh(wanted string) string {
	stem := punctuation.ReplaceAllString(wanted, "_")
	if !isIdentifier(stem) {
		stem = "v_" + stem
	}
	name := stem
	for n[name] > 0 {
		n[stem]++
		name = fmt.Sprint(stem, "_", n[stem])
	}
	n[name] = 1
	return name
}

// operators are the functions that a program calls, which are looked up once, when it is loaded.
type operators struct {
	targets, variables []string
	byTarget           map[string]string
}

func (o *operators) variable(taken names, target, wanted string) string {
	if o.byTarget == nil {
		o.byTarget = map[string]string{}
	}
	if o.byTarget[target] == "" {
		o.byTarget[target] = taken.fresh(wanted)
		o.targets, o.variables = append(o.targets, target), append(o.variables, o.byTarget[target])
	}
	return o.byTarget[target]
}

func (o *operators) definition() string {
	return list(o.variables) + " = " + call("__run__.operators", literals(o.targets)...) + "\n"
}
