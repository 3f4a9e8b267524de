package diag

import (
	"slices"
	"strings"
)

// Reason is one kind of graph break. Its number never changes and is never reused.
type Reason struct {
	Number int
	Name   string
	// Phrases tell it by the text of a break, which says what the program did.
	Phrases     []string
	Explanation string
	Hints       []string
}

// ReasonFor gives the first reason with a phrase that is in the text. Any other step is a call with an effect.
func ReasonFor(text string) Reason {
	for _, reason := range Reasons {
		if slices.ContainsFunc(reason.Phrases, func(phrase string) bool { return strings.Contains(text, phrase) }) {
			return reason
		}
	}
	return Reasons[len(Reasons)-1]
}

const moveOut = "Move the step out of the compiled function."

// Reasons is the registry, in the order in which texts are matched.
var Reasons = []Reason{
	{
		1, "Requested break", []string{"torch._dynamo.graph_break(", "torch.compiler.disable", "record_function"},
		"The program asks for the graph to end here.",
		[]string{"Remove the call or the decorator, if it is no longer needed."},
	},
	{
		2, "Data-dependent branch", []string{"__bool__ needs the data", "a branch on a number"},
		"Which way the program goes depends on the values in a tensor, and those are not known until the graph has run.",
		[]string{
			"Compute both sides and choose with torch.where(condition, a, b).",
			"Or use torch.cond or torch.while_loop, which stay in the graph.",
		},
	},
	{
		3, "Value of a tensor", []string{"needs the data in a tensor"},
		"A Python number or a size comes from the values in a tensor, so the graph must run first.",
		[]string{
			"Keep the value as a tensor, and call item() or tolist() outside the compiled function.",
			"In place of a mask or nonzero, use torch.where or masked_fill, whose sizes are fixed.",
		},
	},
	{
		4, "Output", []string{"printing a tensor", "call to print()"},
		"Output must appear at this very point, with the values that tensors have here.",
		[]string{
			"Print outside the compiled function, or under `if not torch.compiler.is_compiling():`.",
			"Or add print to torch._dynamo.config.reorderable_logging_functions, and it waits for the graph.",
		},
	},
	{
		5, "Backward pass", []string{"a backward pass to tensors"},
		"By default a backward pass runs outside the graph, as a compiled program of its own.",
		[]string{"Set torch._dynamo.config.compiled_autograd = True to keep it in the graph."},
	},
	{
		6, "Backward pass beyond the graph", []string{"a backward pass through"},
		"The pass meets a hook, or operators that ran before this graph began.",
		[]string{"Compute the loss in the same graph: mend earlier breaks, and detach inputs that have a history."},
	},
	{
		7, "Control flow operator", []string{"torch.cond", "torch.while_loop"},
		"Its functions are recorded without being run, so they must be pure and give tensors of the same kinds.",
		[]string{"Return tensors of equal sizes and dtypes, and change nothing that was made outside the function."},
	},
	{
		8, "Custom derivative", []string{"autograd.Function", "unpack hook"},
		"A user's backward or unpack hook is recorded with the forward pass, so it must be pure and always apply.",
		[]string{"Keep writes to outer objects out of it, and return new tensors in place of mark_dirty."},
	},
	{
		9, "Use of the tape", []string{".grad_fn", "._base", "._version", "_hook()", "retain_grad()", "retains_grad"},
		"A graph has one node on the tape, so its tensors have no histories of their own to read or hook.",
		[]string{"Return the tensor, and read or hook it outside the compiled function."},
	},
	{
		10, "Change of metadata", []string{"the metadata of a tensor"},
		"The sizes, storage or requires_grad of an input change in place.",
		[]string{"Use the form that gives a new tensor, such as unsqueeze for unsqueeze_.", moveOut},
	},
	{
		11, "Lasting object", []string{"outlives", "shares memory that"},
		"The function makes something that cannot be made again on later calls, such as a class, so this stretch runs eagerly.",
		[]string{"Make it once, outside the compiled function."},
	},
	{
		12, "Untraceable subclass", []string{"nontraceable_tensor_subclasses"},
		"The settings say that tensors of this class stay out of graphs.",
		[]string{"Take the class out of that setting."},
	},
	{
		13, "Not for this back end", []string{"the backend cannot be given"},
		"A user's back end gets operator calls only, and these would lose tangents or gradients, so this stretch runs eagerly.",
		[]string{"Use the default back end, or apply the transform outside the compiled function."},
	},
	{
		14, "Step with an effect", nil,
		"It reads or changes something that a graph cannot guard or replay, such as a file, the clock or a random state.",
		[]string{moveOut, "If it always gives the same result, wrap it in torch.compiler.assume_constant_result."},
	},
}
