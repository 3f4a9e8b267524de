package diag

// Reason is one kind of graph break. Its value is the number that users see, so it never changes and is never reused.
type Reason uint8

// The reasons.
const (
	Requested        Reason = 1
	DataBranch       Reason = 2
	TensorValue      Reason = 3
	Output           Reason = 4
	BackwardPass     Reason = 5
	PassBeyondGraph  Reason = 6
	ControlFlow      Reason = 7
	CustomDerivative Reason = 8
	TapeUse          Reason = 9
	MetadataChange   Reason = 10
	LastingObject    Reason = 11
	UntraceableClass Reason = 12
	NotForBackend    Reason = 13
	Effect           Reason = 14
	NumberBranch     Reason = 15
	OperatorFailure  Reason = 16
	ClassChange      Reason = 17
	LoopOverChanged  Reason = 18
	Uncompilable     Reason = 19
)

// Entry is what users are told of a reason.
type Entry struct {
	Name string
	// Raises is the class in torch._dynamo.exc that fullgraph=True raises. Without one, the stretch just runs eagerly.
	Raises      string
	Explanation string
	Hints       []string
}

// Number gives the number that users see.
func (r Reason) Number() int { return int(r) }

// Entry looks the reason up.
func (r Reason) Entry() Entry { return registry[r] }

// Reasons lists them all, by number.
func Reasons() (all []Reason) {
	for number, entry := range registry {
		if entry.Name != "" {
			all = append(all, Reason(number))
		}
	}
	return all
}

const (
	unsupported = "Unsupported"
	uncaptured  = "UncapturedHigherOrderOpError"
	moveOut     = "Move the step out of the compiled function."
)

var registry = [...]Entry{
	Requested: {
		"Requested break", unsupported,
		"The program asks for the graph to end here.",
		[]string{"Remove the call or the decorator, if it is no longer needed."},
	},
	DataBranch: {
		"Data-dependent branch", unsupported,
		"Which way the program goes depends on the values in a tensor, and those are not known until the graph has run.",
		[]string{
			"Compute both sides and choose with torch.where(condition, a, b).",
			"Or use torch.cond or torch.while_loop, which stay in the graph.",
		},
	},
	TensorValue: {
		"Value of a tensor", unsupported,
		"A Python number or a size comes from the values in a tensor, so the graph must run first.",
		[]string{
			"Keep the value as a tensor, and call item() or tolist() outside the compiled function.",
			"In place of a mask or nonzero, use torch.where or masked_fill, whose sizes are fixed.",
		},
	},
	Output: {
		"Output", unsupported,
		"Output must appear at this very point, with the values that tensors have here.",
		[]string{
			"Print outside the compiled function, or under `if not torch.compiler.is_compiling():`.",
			"Or add print to torch._dynamo.config.reorderable_logging_functions, and it waits for the graph.",
		},
	},
	BackwardPass: {
		"Backward pass", unsupported,
		"By default a backward pass runs outside the graph, as a compiled program of its own.",
		[]string{"Set torch._dynamo.config.compiled_autograd = True to keep it in the graph."},
	},
	PassBeyondGraph: {
		"Backward pass beyond the graph", unsupported,
		"The pass meets a hook, or operators that ran before this graph began.",
		[]string{"Compute the loss in the same graph: mend earlier breaks, and detach inputs that have a history."},
	},
	ControlFlow: {
		"Control flow operator", uncaptured,
		"Its functions are recorded without being run, so they must be pure and give tensors of the same kinds.",
		[]string{"Return tensors of equal sizes and dtypes, and change nothing that was made outside the function."},
	},
	CustomDerivative: {
		"Custom derivative", unsupported,
		"A user's backward or unpack hook is recorded with the forward pass, so it must be pure and always apply.",
		[]string{"Keep writes to outer objects out of it, and return new tensors in place of mark_dirty."},
	},
	TapeUse: {
		"Use of the tape", unsupported,
		"A graph has one node on the tape, so its tensors have no histories of their own to read or hook.",
		[]string{"Return the tensor, and read or hook it outside the compiled function."},
	},
	MetadataChange: {
		"Change of metadata", unsupported,
		"The sizes, storage or requires_grad of an input change in place.",
		[]string{"Use the form that gives a new tensor, such as unsqueeze for unsqueeze_.", moveOut},
	},
	LastingObject: {
		"Lasting object", unsupported,
		"The function makes something that cannot be made again on later calls, such as a class, so this stretch runs eagerly.",
		[]string{"Make it once, outside the compiled function."},
	},
	UntraceableClass: {
		"Untraceable subclass", unsupported,
		"The settings say that tensors of this class stay out of graphs.",
		[]string{"Take the class out of that setting."},
	},
	NotForBackend: {
		"Not for this back end", unsupported,
		"A user's back end gets operator calls only, and these would lose tangents or gradients, so this stretch runs eagerly.",
		[]string{"Use the default back end, or apply the transform outside the compiled function."},
	},
	Effect: {
		"Step with an effect", unsupported,
		"It reads or changes something that a graph cannot guard or replay, such as a file, the clock or a random state.",
		[]string{moveOut, "If it always gives the same result, wrap it in torch.compiler.assume_constant_result."},
	},
	NumberBranch: {
		"Branch on a number from data", "UserError",
		"Which way the program goes depends on a number or a size that comes from the values in a tensor.",
		[]string{
			"If the outcome is always the same, say so first, as in torch._check(n > 0).",
			"Otherwise keep the value as a tensor, and choose with torch.where or torch.cond.",
		},
	},
	OperatorFailure: {
		"Operator fails ahead of time", "TorchRuntimeError",
		"Both branches of a cond, the body of a loop and a custom backward are recorded whether or not they will run, " +
			"and an operator in one refuses its arguments.",
		[]string{"Mend the sizes or dtypes that the message names.", "Or use a Python if, which follows only one way."},
	},
	ClassChange: {
		"Change of an opaque object", unsupported,
		"It assigns to __class__, __dict__ or __bases__, or changes a native object whose state a graph cannot restore.",
		[]string{moveOut, "Or keep the state in an instance, a list or a dict."},
	},
	LoopOverChanged: {
		"Loop over a changed table", unsupported,
		"The graph ends inside a loop over a set or dict from which it has removed items, so this stretch runs eagerly.",
		[]string{"Loop over a list of the items.", "Or mend the break inside the loop."},
	},
	Uncompilable: {
		"Gradients or writes that no graph holds", "",
		"A compiled program could not give these tensors the histories or the memory that eager mode gives them, " +
			"so this stretch runs eagerly.",
		[]string{
			"Make the tensors that require grad outside the compiled function.",
			"Write to a clone of an input that requires grad, and not to a view of it.",
		},
	},
}
