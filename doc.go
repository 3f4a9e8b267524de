// Package magneto runs and compiles PyTorch models inside a Go program, with no CPython, libtorch, cgo or export step.
//
// A [Runtime] imports a model's own Python source. A [Value] is any Python object: a module, a class, a model or a
// result. [Compile] turns a model into machine code that any number of goroutines may call at once.
//
//	rt, err := magneto.New(magneto.WithPath("models"))
//	defer rt.Close()
//	mod, err := rt.Import(ctx, "model") // models/model.py
//	net, err := mod.Attr("Net").Call(ctx, 784, magneto.Kw("hidden", 256))
//	err = net.LoadWeights("net.safetensors")
//	fast := magneto.Compile(net)
//	out, err := fast.Call(ctx, tensor.FromSlice(pixels, 1, 784))
//	t, err := out.Tensor()
//	scores, err := tensor.ToSlice[float32](t.Softmax(-1))
//
// # Conversions
//
// Arguments become Python values by this table, and [Value.Decode] reads it from right to left.
//
//	nil, a nil pointer            None
//	bool, integers, *big.Int      bool, int
//	floats, complex numbers       float, complex
//	string, []byte                str, bytes
//	a slice, an array             list, tuple
//	a map                         dict, in the order of its keys
//	a struct                      dict of its exported fields, named as encoding/json names them
//	*tensor.Tensor, tensor.DType  torch.Tensor with the same memory, torch.dtype
//	Value                         the object itself
//	a function                    a callable
//
// A function may take a [context.Context] first, which is that of the call that reached it. Its other parameters are
// decoded, and several results make a tuple. If the last result is an error, Python sees it as a RuntimeError, and
// [errors.Is] still finds it when that comes back to Go. The function runs outside the runtime's lock, and may call
// the runtime.
//
// # Errors
//
// Nothing panics. A Python exception is an [*Exception], and a refusal or failure of the compiler is also a
// [*CompileError]. A call whose context ends stops with an error that wraps the context's, and the runtime stays usable.
//
// # What a runtime may reach
//
// Python code can read its source and nothing else. It has no other files, no environment, no network and no
// processes until an [Option] grants them. That keeps honest code in bounds. It is no defence against hostile code,
// which needs a process of its own.
package magneto
