// Package ops defines operators: their table, the tensors that they work on, and the tracer that lowers them to a graph.
//
// Each folder under this one is a family, with an ops.yaml and the Go functions that it names. An entry is:
//
//	func:          a schema in ATen's syntax
//	view:          a function that computes a layout over the storage of its argument; or
//	lowering:      a function that emits primitives through a *Tracer, which it takes first; or
//	decomposition: a function that calls other operators; it takes a Builder first if it has no tensor first
//	variants:      where Python finds it: function, method, nn, linalg, special, fft or none (default: function, method)
//	aliases:       other Python names, separated by commas
//	inplace:       true to derive the form whose name ends in "_"
//	numbers:       true if Python numbers may stand for its tensors
//	factory:       true if Python may also pass device, layout, pin_memory and requires_grad
//	go:            the Go name, if not the schema's name in camel case (followed, for later overloads, by the overload)
//
// The function may be any Go expression, such as unary(graph.Exp). Views and lowerings need a formula to have
// gradients. A decomposition without one is differentiated through the operators that it calls. Only a decomposition
// may read data (Value.Data), which breaks a captured graph. Every operator has an out= form (Into).
//
// "go generate ./internal/ops" writes an Op and a method of Value for each entry. Failures are thrown (diag.Raise).
package ops

//go:generate go run ../opgen/cmd/opgen .
