package graph

// Op is a primitive.
type Op uint8

// The primitives. Nothing broadcasts or promotes by itself: that is done with Views of stride 0 and with Casts.
const (
	// Input is memory of the caller's, with no shape. It is read through Views and written through Writes. *InputAttr.
	Input Op = iota
	// Const has one value, cast to its dtype, in every element. Scalar.
	Const
	// Iota is the int64 vector 0, 1, 2 and so on.
	Iota
	// View reads the memory of its input, which is never a View. A different dtype reinterprets the bytes.
	View
	// Write (base, value) is base with a region, whose elements do not overlap, replaced by value. Layout.
	Write

	// Pointwise primitives have inputs of their own sizes, and of their own dtype unless noted.
	// Integers wrap around, and 16-bit floats are computed in float32 and rounded.

	// Cast converts from any dtype. From its own dtype it is a copy into its own strides. Nominal, or nil.
	Cast
	// Check (value, ok bool) is value, but the run fails if any element of ok is false. Failure.
	Check
	// Where (condition bool, a, b).
	Where
	Neg
	Abs
	// Not is logical on bool and bitwise on integers, as are And, Or and Xor.
	Not
	Floor
	Ceil
	Trunc
	// Round takes ties to even.
	Round
	Sqrt
	Exp
	Exp2
	Expm1
	Log
	Log1p
	Tanh
	Sigmoid
	Erf
	Sin
	Cos
	// Add, Sub and Mul are not for bool.
	Add
	Sub
	Mul
	// Div truncates on integers. A zero divisor gives any value and does not trap.
	Div
	// Rem is exact, has the sign of the dividend, and does not trap.
	Rem
	// Pow is for floats.
	Pow
	// Min and Max propagate NaN.
	Min
	Max
	CopySign
	And
	Or
	Xor
	// ShiftLeft and ShiftRight shift every bit out for a count that is negative or too large.
	ShiftLeft
	ShiftRight
	// Comparisons give bool from two inputs of one dtype.
	Eq
	Ne
	Lt
	Le

	// Reduce keeps its input's rank, with size 1 in the reduced dimensions. ReduceAttr.
	Reduce
	// Concat joins its inputs along a dimension. int.
	Concat
	// Pad surrounds its input with a constant. PadAttr.
	Pad
	// Gather (source, index...) has one int64 index of its own sizes per dimension of source:
	// result[p] = source[index0[p], index1[p], ...]. Indices are in range: those from data pass a Check first.
	Gather
	// Scatter (base, value, index...) is base with value[p] combined into [index0[p], index1[p], ...],
	// for each p in row-major order. The indices have the sizes of value, and are in range. Combine.
	Scatter
	// MatMul multiplies [..., m, k] by [..., k, n], whose leading sizes are equal.
	// Its result, like a Conv's, may have the wide dtype of its operands, so that a bias is added before rounding.
	MatMul
	// Conv (input [n, c, ...], weight [o, c/groups, ...]) correlates over one to three dimensions. ConvAttr.
	Conv
	// Attention (query [b, h, l, e], key [b, g, s, e], value [b, g, s, f], and optionally mask [b, h, l, s]),
	// where g divides h. A mask is added to the scores, or is bool with true for "attend".
	// A row that is wholly masked gives zeros. AttentionAttr.
	Attention
	// Routine runs Go code. It has no layout itself: its results are read by Result nodes. *RoutineAttr.
	Routine
	// Result is one result of a Routine. int.
	Result
)

var opNames = [...]string{
	Input: "input", Const: "const", Iota: "iota", View: "view", Write: "write",
	Cast: "cast", Check: "check", Where: "where",
	Neg: "neg", Abs: "abs", Not: "not", Floor: "floor", Ceil: "ceil", Trunc: "trunc", Round: "round",
	Sqrt: "sqrt", Exp: "exp", Exp2: "exp2", Expm1: "expm1", Log: "log", Log1p: "log1p",
	Tanh: "tanh", Sigmoid: "sigmoid", Erf: "erf", Sin: "sin", Cos: "cos",
	Add: "add", Sub: "sub", Mul: "mul", Div: "div", Rem: "rem", Pow: "pow", Min: "min", Max: "max",
	CopySign: "copysign", And: "and", Or: "or", Xor: "xor", ShiftLeft: "shl", ShiftRight: "shr",
	Eq: "eq", Ne: "ne", Lt: "lt", Le: "le",
	Reduce: "reduce", Concat: "concat", Pad: "pad", Gather: "gather", Scatter: "scatter",
	MatMul: "matmul", Conv: "conv", Attention: "attention", Routine: "routine", Result: "result",
}

func (op Op) String() string { return opNames[op] }

// IsPointwise reports whether each element depends only on the same element of each input.
func (op Op) IsPointwise() bool { return op >= Cast && op <= Le }

// IsComparison reports whether the primitive is Eq, Ne, Lt or Le.
func (op Op) IsComparison() bool { return op >= Eq && op <= Le }
