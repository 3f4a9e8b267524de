# Copies

- func: _to_copy(Tensor self, *, ScalarType? dtype=None, MemoryFormat? memory_format=None) -> Tensor
  lowering: toCopy
  variants: none

- func: clone(Tensor self, *, MemoryFormat? memory_format=None) -> Tensor
  lowering: clone
  public: Clone()
  doc: returns a copy of t in memory of its own. Gradients flow through it.

- func: copy_(Tensor(a!) self, Tensor src, bool non_blocking=False) -> Tensor(a!)
  lowering: copyInto
  variants: method
  numbers: true

- func: fill(Tensor self, Tensor value) -> Tensor
  decomposition: fill
  variants: function
  numbers: true

- func: fill_(Tensor(a!) self, Tensor value) -> Tensor(a!)
  decomposition: fillInPlace
  numbers: true

- func: zero_(Tensor(a!) self) -> Tensor(a!)
  decomposition: zero

# Arithmetic

- func: add.Tensor(Tensor self, Tensor other, *, Scalar alpha=1) -> Tensor
  lowering: add
  inplace: true
  numbers: true
  public: Add(other Operand)
  doc: returns t + other.

- func: sub.Tensor(Tensor self, Tensor other, *, Scalar alpha=1) -> Tensor
  lowering: sub
  inplace: true
  numbers: true
  aliases: subtract
  public: Sub(other Operand)
  doc: returns t - other.

- func: rsub.Tensor(Tensor self, Tensor other, *, Scalar alpha=1) -> Tensor
  decomposition: rsub
  variants: function
  numbers: true

- func: mul.Tensor(Tensor self, Tensor other) -> Tensor
  lowering: mul
  inplace: true
  numbers: true
  aliases: multiply
  public: Mul(other Operand)
  doc: returns t * other, element by element.

- func: div.Tensor(Tensor self, Tensor other, *, str? rounding_mode=None) -> Tensor
  lowering: div
  inplace: true
  numbers: true
  aliases: divide
  public: Div(other Operand)
  doc: returns t / other. Integers are divided as floats; see [Tensor.FloorDiv].

- func: true_divide.Tensor(Tensor self, Tensor other) -> Tensor
  decomposition: trueDivide
  inplace: true
  numbers: true

- func: floor_divide(Tensor self, Tensor other) -> Tensor
  decomposition: floorDivide
  inplace: true
  numbers: true
  public: FloorDiv(other Operand)
  doc: returns t / other, rounded down.

- func: remainder.Tensor(Tensor self, Tensor other) -> Tensor
  lowering: remainder
  inplace: true
  numbers: true
  public: Remainder(other Operand)
  doc: returns what is left over by [Tensor.FloorDiv], which has the sign of other, unlike Go's %.

- func: fmod.Tensor(Tensor self, Tensor other) -> Tensor
  lowering: fmod
  inplace: true
  numbers: true

- func: pow.Tensor_Tensor(Tensor self, Tensor exponent) -> Tensor
  lowering: pow
  inplace: true
  numbers: true
  public: Pow(exponent Operand)
  doc: raises each element to a power.

- func: float_power.Tensor_Tensor(Tensor self, Tensor exponent) -> Tensor
  decomposition: floatPower
  inplace: true
  numbers: true

- func: ldexp.Tensor(Tensor self, Tensor other) -> Tensor
  decomposition: ldexp
  inplace: true

- func: addcmul(Tensor self, Tensor tensor1, Tensor tensor2, *, Scalar value=1) -> Tensor
  lowering: addcmul
  inplace: true

- func: addcdiv(Tensor self, Tensor tensor1, Tensor tensor2, *, Scalar value=1) -> Tensor
  lowering: addcdiv
  inplace: true

- func: lerp.Tensor(Tensor self, Tensor end, Tensor weight) -> Tensor
  lowering: lerp
  inplace: true
  numbers: true

- func: gcd(Tensor self, Tensor other) -> Tensor
  lowering: gcd
  inplace: true

- func: lcm(Tensor self, Tensor other) -> Tensor
  decomposition: lcm
  inplace: true

- func: neg(Tensor self) -> Tensor
  lowering: neg
  inplace: true
  aliases: negative
  public: Neg()
  doc: returns the negation of each element.

- func: positive(Tensor(a) self) -> Tensor(a)
  decomposition: positive

- func: abs(Tensor self) -> Tensor
  lowering: abs
  inplace: true
  aliases: absolute
  public: Abs()
  doc: returns the absolute value of each element.

- func: sign(Tensor self) -> Tensor
  lowering: sign
  inplace: true
  aliases: sgn
  public: Sign()
  doc: returns the sign (-1, 0 or 1) of each element.

- func: copysign.Tensor(Tensor self, Tensor other) -> Tensor
  lowering: copysign
  inplace: true
  numbers: true

- func: square(Tensor self) -> Tensor
  decomposition: square
  inplace: true
  public: Square()
  doc: returns the square of each element.

- func: reciprocal(Tensor self) -> Tensor
  lowering: floating(reciprocal)
  inplace: true
  public: Reciprocal()
  doc: returns the reciprocal of each element.

# Rounding

- func: floor(Tensor self) -> Tensor
  lowering: rounding(graph.Floor)
  inplace: true
  public: Floor()
  doc: rounds each element down to a whole number.

- func: ceil(Tensor self) -> Tensor
  lowering: rounding(graph.Ceil)
  inplace: true
  public: Ceil()
  doc: rounds each element up to a whole number.

- func: trunc(Tensor self) -> Tensor
  lowering: rounding(graph.Trunc)
  inplace: true
  aliases: fix
  public: Trunc()
  doc: rounds each element toward zero.

- func: round.decimals(Tensor self, *, int decimals=0) -> Tensor
  lowering: round
  inplace: true
  variants: function, method, special
  public: Round()
  doc: rounds each element to the nearest whole number, and a tie to the even one.

- func: frac(Tensor self) -> Tensor
  lowering: frac
  inplace: true

- func: frexp.Tensor(Tensor self) -> (Tensor mantissa, Tensor exponent)
  lowering: frexp

- func: nextafter(Tensor self, Tensor other) -> Tensor
  lowering: nextAfter
  inplace: true

# Functions of a real number

- func: sqrt(Tensor self) -> Tensor
  lowering: floating(primitive(graph.Sqrt))
  inplace: true
  public: Sqrt()
  doc: returns the square root of each element.

- func: rsqrt(Tensor self) -> Tensor
  lowering: floating(rsqrt)
  inplace: true
  public: Rsqrt()
  doc: returns the reciprocal of the square root of each element.

- func: exp(Tensor self) -> Tensor
  lowering: floating(primitive(graph.Exp))
  inplace: true
  public: Exp()
  doc: returns the exponential of each element.

- func: exp2(Tensor self) -> Tensor
  lowering: floating(primitive(graph.Exp2))
  inplace: true
  variants: function, method, special

- func: expm1(Tensor self) -> Tensor
  lowering: floating(primitive(graph.Expm1))
  inplace: true
  variants: function, method, special
  public: Expm1()
  doc: returns exp(x) - 1 for each element x, accurately also near zero.

- func: log(Tensor self) -> Tensor
  lowering: floating(primitive(graph.Log))
  inplace: true
  public: Log()
  doc: returns the natural logarithm of each element.

- func: log1p(Tensor self) -> Tensor
  lowering: floating(primitive(graph.Log1p))
  inplace: true
  variants: function, method, special
  public: Log1p()
  doc: returns log(1 + x) for each element x, accurately also near zero.

- func: log2(Tensor self) -> Tensor
  lowering: floating(logarithm(math.Ln2, routine("log2", log2)))
  inplace: true
  public: Log2()
  doc: returns the base-2 logarithm of each element.

- func: log10(Tensor self) -> Tensor
  lowering: floating(logarithm(math.Ln10, routine("log10", log10)))
  inplace: true
  public: Log10()
  doc: returns the base-10 logarithm of each element.

- func: sigmoid(Tensor self) -> Tensor
  lowering: floating(primitive(graph.Sigmoid))
  inplace: true
  public: Sigmoid()
  doc: returns 1 / (1 + exp(-x)) for each element x.

- func: expit(Tensor self) -> Tensor
  decomposition: ops.Value.Sigmoid
  variants: special

- func: logit(Tensor self, float? eps=None) -> Tensor
  lowering: logit
  inplace: true
  variants: function, method, special

- func: sin(Tensor self) -> Tensor
  lowering: floating(primitive(graph.Sin))
  inplace: true
  public: Sin()
  doc: returns the sine of each element.

- func: cos(Tensor self) -> Tensor
  lowering: floating(primitive(graph.Cos))
  inplace: true
  public: Cos()
  doc: returns the cosine of each element.

- func: tan(Tensor self) -> Tensor
  lowering: floating(tan)
  inplace: true
  public: Tan()
  doc: returns the tangent of each element.

- func: sinc(Tensor self) -> Tensor
  lowering: floating(sinc)
  inplace: true
  variants: function, method, special

- func: asin(Tensor self) -> Tensor
  lowering: floating(routine("asin", asin))
  inplace: true
  aliases: arcsin
  public: Asin()
  doc: returns the inverse sine of each element.

- func: acos(Tensor self) -> Tensor
  lowering: floating(routine("acos", acos))
  inplace: true
  aliases: arccos
  public: Acos()
  doc: returns the inverse cosine of each element.

- func: atan(Tensor self) -> Tensor
  lowering: floating(routine("atan", math.Atan))
  inplace: true
  aliases: arctan
  public: Atan()
  doc: returns the inverse tangent of each element.

- func: sinh(Tensor self) -> Tensor
  lowering: floating(routine("sinh", math.Sinh))
  inplace: true

- func: cosh(Tensor self) -> Tensor
  lowering: floating(routine("cosh", math.Cosh))
  inplace: true

- func: tanh(Tensor self) -> Tensor
  lowering: floating(primitive(graph.Tanh))
  inplace: true
  public: Tanh()
  doc: returns the hyperbolic tangent of each element.

- func: asinh(Tensor self) -> Tensor
  lowering: floating(routine("asinh", math.Asinh))
  inplace: true
  aliases: arcsinh

- func: acosh(Tensor self) -> Tensor
  lowering: floating(routine("acosh", math.Acosh))
  inplace: true
  aliases: arccosh

- func: atanh(Tensor self) -> Tensor
  lowering: floating(routine("atanh", math.Atanh))
  inplace: true
  aliases: arctanh

- func: erf(Tensor self) -> Tensor
  lowering: floating(primitive(graph.Erf))
  inplace: true
  variants: function, method, special
  public: Erf()
  doc: returns the error function of each element.

- func: erfc(Tensor self) -> Tensor
  lowering: floating(routine("erfc", math.Erfc))
  inplace: true
  variants: function, method, special

- func: erfinv(Tensor self) -> Tensor
  lowering: floating(routine("erfinv", math.Erfinv))
  inplace: true
  variants: function, method, special

- func: deg2rad(Tensor self) -> Tensor
  lowering: floating(scaled(math.Pi / 180))
  inplace: true

- func: rad2deg(Tensor self) -> Tensor
  lowering: floating(scaled(180 / math.Pi))
  inplace: true

- func: angle(Tensor self) -> Tensor
  lowering: floating(angle)

- func: atan2(Tensor self, Tensor other) -> Tensor
  lowering: binaryRoutine("atan2", math.Atan2)
  inplace: true
  aliases: arctan2
  public: Atan2(x *Tensor)
  doc: returns the inverse tangent of t / x, in the quadrant that their signs select.

- func: hypot(Tensor self, Tensor other) -> Tensor
  lowering: binaryRoutine("hypot", math.Hypot)
  inplace: true

- func: logaddexp(Tensor self, Tensor other) -> Tensor
  lowering: logAddExp(1)

- func: logaddexp2(Tensor self, Tensor other) -> Tensor
  lowering: logAddExp(math.Ln2)

- func: xlogy.Tensor(Tensor self, Tensor other) -> Tensor
  lowering: timesLog(graph.Log)
  inplace: true
  numbers: true
  variants: function, method, special

- func: xlog1py(Tensor self, Tensor other) -> Tensor
  lowering: timesLog(graph.Log1p)
  numbers: true
  variants: special

# Comparisons

- func: eq.Tensor(Tensor self, Tensor other) -> Tensor
  lowering: comparison("eq", graph.Eq)
  inplace: true
  numbers: true
  public: Eq(other Operand)
  doc: returns a [Bool] tensor that says where t == other.

- func: ne.Tensor(Tensor self, Tensor other) -> Tensor
  lowering: comparison("ne", graph.Ne)
  inplace: true
  numbers: true
  aliases: not_equal
  public: Ne(other Operand)
  doc: returns a [Bool] tensor that says where t != other.

- func: lt.Tensor(Tensor self, Tensor other) -> Tensor
  lowering: comparison("lt", graph.Lt)
  inplace: true
  numbers: true
  aliases: less
  public: Lt(other Operand)
  doc: returns a [Bool] tensor that says where t < other.

- func: le.Tensor(Tensor self, Tensor other) -> Tensor
  lowering: comparison("le", graph.Le)
  inplace: true
  numbers: true
  aliases: less_equal
  public: Le(other Operand)
  doc: returns a [Bool] tensor that says where t <= other.

- func: gt.Tensor(Tensor self, Tensor other) -> Tensor
  lowering: mirrored("gt", graph.Lt)
  inplace: true
  numbers: true
  aliases: greater
  public: Gt(other Operand)
  doc: returns a [Bool] tensor that says where t > other.

- func: ge.Tensor(Tensor self, Tensor other) -> Tensor
  lowering: mirrored("ge", graph.Le)
  inplace: true
  numbers: true
  aliases: greater_equal
  public: Ge(other Operand)
  doc: returns a [Bool] tensor that says where t >= other.

- func: isnan(Tensor self) -> Tensor
  decomposition: isNaN
  public: IsNaN()
  doc: returns a [Bool] tensor that says which elements are NaN.

- func: isinf(Tensor self) -> Tensor
  decomposition: isInf
  public: IsInf()
  doc: returns a [Bool] tensor that says which elements are infinite.

- func: isposinf(Tensor self) -> Tensor
  decomposition: isInfinity(1)

- func: isneginf(Tensor self) -> Tensor
  decomposition: isInfinity(-1)

- func: isfinite(Tensor self) -> Tensor
  decomposition: isFinite

- func: isreal(Tensor self) -> Tensor
  decomposition: isReal

- func: signbit(Tensor self) -> Tensor
  lowering: signbit

- func: isclose(Tensor self, Tensor other, float rtol=1e-05, float atol=1e-08, bool equal_nan=False) -> Tensor
  lowering: isClose
  public: IsClose(other *Tensor, rtol, atol float64)
  doc: returns a [Bool] tensor that says where |t - other| <= atol + rtol*|other|. NaN is close to nothing.

# Logic and bits

- func: logical_not(Tensor self) -> Tensor
  lowering: logicalNot
  inplace: true

- func: logical_and(Tensor self, Tensor other) -> Tensor
  lowering: logical(graph.And)
  inplace: true

- func: logical_or(Tensor self, Tensor other) -> Tensor
  lowering: logical(graph.Or)
  inplace: true

- func: logical_xor(Tensor self, Tensor other) -> Tensor
  lowering: logical(graph.Xor)
  inplace: true

- func: bitwise_not(Tensor self) -> Tensor
  lowering: bitwiseNot
  inplace: true
  public: Not()
  doc: inverts each element of a [Bool] tensor, or each bit of an integer one.

- func: bitwise_and.Tensor(Tensor self, Tensor other) -> Tensor
  lowering: bitwise("bitwise_and", graph.And)
  inplace: true
  numbers: true
  public: And(other Operand)
  doc: returns the logical AND of [Bool] tensors, or the bitwise one of integers.

- func: bitwise_or.Tensor(Tensor self, Tensor other) -> Tensor
  lowering: bitwise("bitwise_or", graph.Or)
  inplace: true
  numbers: true
  public: Or(other Operand)
  doc: returns the logical OR of [Bool] tensors, or the bitwise one of integers.

- func: bitwise_xor.Tensor(Tensor self, Tensor other) -> Tensor
  lowering: bitwise("bitwise_xor", graph.Xor)
  inplace: true
  numbers: true
  public: Xor(other Operand)
  doc: returns the logical XOR of [Bool] tensors, or the bitwise one of integers.

- func: bitwise_left_shift.Tensor(Tensor self, Tensor other) -> Tensor
  lowering: shift("bitwise_left_shift", graph.ShiftLeft)
  inplace: true
  numbers: true

- func: bitwise_right_shift.Tensor(Tensor self, Tensor other) -> Tensor
  lowering: shift("bitwise_right_shift", graph.ShiftRight)
  inplace: true
  numbers: true

# Choices

- func: where.self(Tensor condition, Tensor self, Tensor other) -> Tensor
  lowering: where
  numbers: true
  public: func Where(condition *Tensor, yes, no Operand)
  doc: takes elements from yes where the [Bool] tensor condition is true, and from no elsewhere.

- func: masked_fill.Tensor(Tensor self, Tensor mask, Tensor value) -> Tensor
  lowering: maskedFill
  inplace: true
  numbers: true
  public: MaskedFill(mask *Tensor, value Operand)
  doc: returns a copy of t with value wherever the [Bool] tensor mask is true.

- func: maximum(Tensor self, Tensor other) -> Tensor
  lowering: extreme(graph.Max)
  public: Maximum(other *Tensor)
  doc: returns the larger of each pair of elements, or NaN if either is.

- func: minimum(Tensor self, Tensor other) -> Tensor
  lowering: extreme(graph.Min)
  public: Minimum(other *Tensor)
  doc: returns the smaller of each pair of elements, or NaN if either is.

- func: fmax(Tensor self, Tensor other) -> Tensor
  lowering: extremeNumber(graph.Max)

- func: fmin(Tensor self, Tensor other) -> Tensor
  lowering: extremeNumber(graph.Min)

- func: clamp.Tensor(Tensor self, Tensor? min=None, Tensor? max=None) -> Tensor
  lowering: clamp
  inplace: true
  numbers: true
  aliases: clip
  public: Clamp(low, high Operand)
  doc: limits each element to the range from low to high. One of the two may be nil.

- func: clamp_min.Tensor(Tensor self, Tensor min) -> Tensor
  decomposition: clampMin
  inplace: true
  numbers: true

- func: clamp_max.Tensor(Tensor self, Tensor max) -> Tensor
  decomposition: clampMax
  inplace: true
  numbers: true

- func: nan_to_num(Tensor self, float? nan=None, float? posinf=None, float? neginf=None) -> Tensor
  lowering: nanToNum
  inplace: true

- func: heaviside(Tensor self, Tensor values) -> Tensor
  lowering: heaviside
  inplace: true

# _checked gives self, broadcast to the condition, and raises when the graph runs if that is false anywhere.
- func: _checked(Tensor self, Tensor condition, str message) -> Tensor
  lowering: checked
  variants: none
