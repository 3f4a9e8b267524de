package matrix

import (
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/ops"
)

// A letter's label is its code. The dimensions under an ellipsis count back from -1, so that they align on the right.
const ellipsis = "..."

func einsum(_ ops.Builder, equation string, operands []ops.Value) ops.Value {
	inputs, output, explicit := strings.Cut(strings.ReplaceAll(equation, " ", ""), "->")
	subscripts := strings.Split(inputs, ",")
	if len(subscripts) != len(operands) {
		diag.Raise(diag.Runtime, "einsum(): the equation has %d operands, but %d were provided",
			len(subscripts), len(operands))
	}

	terms, widest := make([]term, len(operands)), 0
	for i, operand := range operands {
		letters := len(readLabels(subscripts[i], 0))
		covered := max(operand.Rank()-letters, 0)
		terms[i], widest = term{operand, readLabels(subscripts[i], covered)}, max(widest, covered)
		if len(terms[i].labels) != operand.Rank() {
			diag.Raise(diag.Runtime, "einsum(): the number of subscripts in the equation (%d) does not match the "+
				"number of dimensions (%d) for operand %d", letters, operand.Rank(), i)
		}
	}

	if !explicit {
		output = impliedOutput(inputs)
	}
	for _, letter := range strings.Replace(output, ellipsis, "", 1) {
		if strings.Count(output, string(letter)) > 1 || !strings.ContainsRune(inputs, letter) {
			diag.Raise(diag.Runtime,
				"einsum(): output subscript %c must appear once in the output, and in an input", letter)
		}
	}
	return contract(terms, readLabels(output, widest))
}

// readLabels reads subscripts in which an ellipsis, if there is one, covers the given number of dimensions.
func readLabels(subscripts string, covered int) []int {
	before, after, found := strings.Cut(subscripts, ellipsis)
	labels := []int{}
	for _, letter := range before + after {
		if (letter < 'a' || letter > 'z') && (letter < 'A' || letter > 'Z') {
			diag.Raise(diag.Runtime, "einsum(): invalid subscript %q in %q, subscripts must be in [a-zA-Z] "+
				"with at most one ellipsis", letter, subscripts)
		}
		labels = append(labels, int(letter))
	}
	if found {
		labels = slices.Insert(labels, len(before), ops.Span(-covered, 0)...)
	}
	return labels
}

// impliedOutput has the ellipsis, and then the letters that occur once, in order.
func impliedOutput(inputs string) string {
	once := slices.DeleteFunc([]rune(inputs), func(letter rune) bool {
		return letter == ',' || strings.Count(inputs, string(letter)) > 1
	})
	slices.Sort(once)
	return ellipsis + string(once)
}
