package journal

import (
	"slices"
	"strings"
)

// recompileHints are matched in order against the words for a guard that failed.
var recompileHints = []struct {
	phrases []string
	hint    string
}{
	{
		[]string{".shape changed"},
		"A size that changes is symbolic from then on, unless it is 0 or 1 or dynamic=False. " +
			"To start that way, pass dynamic=True or use torch._dynamo.mark_dynamic.",
	},
	{
		[]string{"no longer holds", "a comparison or result"},
		"The code compares this size or number, or needs its very value. Compute with it as a tensor, " +
			"or round sizes up to a few fixed ones.",
	},
	{
		[]string{"(grad ", ".requires_grad changed", ".training changed", ".dtype changed"},
		"Each mode and dtype needs a graph of its own, which is normal while there are few of them.",
	},
	{[]string{"the layout of"}, "Give the tensor the same strides on each call, for instance with contiguous()."},
	{[]string{"len("}, "Each length needs a graph of its own. Stack the items in one tensor, or pad to a fixed length."},
	{[]string{"the arguments changed"}, "Pass the same arguments in the same way on each call."},
	{[]string{"the memory "}, "Pass tensors that share memory in the same way on each call, or clone one."},
	{
		[]string{"<temporary"},
		"That value is part of an unfinished expression, which a graph break on this line has cut. Mend the break.",
	},
	{
		[]string{"changed from '", `changed from "`},
		"Each string needs a graph of its own. Examine it outside the compiled function, and pass in only the outcome.",
	},
	{[]string{"is another object", "the function ", ".__code__ changed"}, "Make it once, outside the loop, and pass the same one to each call."},
}

func hintFor(guard string) string {
	for _, row := range recompileHints {
		if slices.ContainsFunc(row.phrases, func(phrase string) bool { return strings.Contains(guard, phrase) }) {
			return row.hint
		}
	}
	return "Keep that value the same between calls, pass it as a tensor, or read it outside the compiled function. " +
		"One recompile for a number is normal: it is symbolic from then on."
}
