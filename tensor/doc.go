// Package tensor computes on arrays of numbers with PyTorch's operators, and differentiates and compiles them.
// It needs no Python, and a program that imports only this package does not link the interpreter.
//
// # Errors
//
// Operators return only tensors, so that they chain. When one fails, the error rides in its result and in everything
// computed from that, until [ToSlice], [Item], [Tensor.Err] or [Tensor.Backward] returns it. Nothing panics: a nil
// pointer and the zero Tensor are tensors that hold an error.
//
// # Shapes and types
//
// Operators follow the PyTorch operators of the same names. A negative dim counts from the last dimension. Those that
// work element by element broadcast their operands against each other, promote them to one [DType], and mostly take a
// Go number in place of a tensor (see [Operand]).
//
// # Memory
//
// Operators leave their operands alone. Those said to return a view share memory with the tensor that they were called
// on, and cost nothing. [Tensor.Assign] overwrites elements. [FromSlice] uses a Go slice with no copy. The garbage
// collector frees tensors.
//
// # Speed
//
// Each operator runs when it is called, as machine code made for its operands' layouts. [Compile] fuses the operators of
// a whole function.
//
// # Goroutines
//
// Any number of goroutines may use a tensor at once, as they may a slice: only writing to its memory while another
// goroutine uses that memory is a race. Large operators share their work among up to GOMAXPROCS threads, or those of
// the runtime that an operand came from. Idle workers use no CPU.
//
// There are no global modes. Gradients flow from the tensors that [Tensor.WithGrad] made, and random numbers come from
// the [Generator] that is asked.
package tensor
