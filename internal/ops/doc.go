// Package ops defines operators: their table, the tensors that they work on, and the tracer that lowers them to a graph.
//
// Each folder under this one is a family, with an ops.yaml and the Go functions that it names. An entry is:
//
//	func:          a schema in ATen's syntax
//	view:          a function that computes a layout over the storage of its argument; or
//	lowering:      a function that emits primitives through a *Tracer, which it takes first; or
//	decomposition: a function that calls other operators; it takes a Builder first if it has no tensor first; or
//	foreach:       an operator to call on each item of the lists; parameters pair up by name, or else by position
//	variants:      where Python finds it: function, method, nn, linalg, special, fft or none (default: function, method)
//	aliases:       other Python names, separated by commas
//	inplace:       true to derive the form whose name ends in "_"
//	numbers:       true if Python numbers may stand for its tensors
//	factory:       true if Python may also pass device, layout, pin_memory and requires_grad
//	go:            the Go name, if not the schema's name in camel case (followed, for later overloads, by the overload)
//	public:        its signature in package tensor, which is promised for good: Name(parameters) for a method, or the
//	               same after "func"; parameters pair up with the schema's by name, or else in order
//	doc:           the rest of the doc comment that starts with the public name
//	options:       for each parameter that is a field of the public form's options, a doc that starts with its name
//
// The function may be any Go expression, such as unary(graph.Exp). Views and lowerings need a formula to have
// gradients. A decomposition without one is differentiated through the operators that it calls. Only a decomposition
// may read data (Value.Data), which breaks a captured graph. Every operator has an out= form (Into).
//
// A family's derivatives.yaml has the layout of PyTorch's, with Go expressions for formulas:
//
//	# The name is the operator's, with its overload.
//	- name: mul.Tensor
//	  self: grad.Mul(other)
//	  other: grad.Mul(self)
//	  result: selfT.Mul(otherP).Add(otherT.Mul(selfP))
//
// A key that names parameters gives their gradients, or says non_differentiable. It may read the parameters and
// results (in camel case; unnamed results are result, or result0 and so on), the Builder b, and grad. With several
// differentiable results it reads grads, or gradNAME, in which zeros stand for gradients that were not given.
// A key such as "input, weight" calls a function with several results, which may read gradInputMask and give None
// for the rest. The engine sums a gradient over broadcast dimensions and casts it. A tensor that is read only through
// Layout, Sizes, Size, Rank, Numel, DType, Defined or ops.Layouts is not saved. A tensor may be a Python number.
//
// A key that names results gives their tangents, from each differentiable parameter's primal and tangent (selfP,
// selfT). auto_element_wise reuses the backward formula, and auto_linear applies the operator to the tangents.
// "output_differentiability: [true, false]" overrides the rule that grad means the first result only.
//
// Formulas call operators, so they are differentiable in turn. In-place and out= forms use their functional form's
// entry, and NAME_copy that of the view NAME. Factories and integer results need no entry.
//
// "go generate ./internal/ops" writes an Op and a method of Value for each entry. Failures are thrown (diag.Raise).
package ops

//go:generate go run ../opgen/cmd/opgen .
