# Copies

- func: _to_copy(Tensor self, ScalarType? dtype=None, MemoryFormat? memory_format=None) -> Tensor
  lowering: toCopy
  variants: none

- func: clone(Tensor self, *, MemoryFormat? memory_format=None) -> Tensor
  lowering: clone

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

- func: sub.Tensor(Tensor self, Tensor other, *, Scalar alpha=1) -> Tensor
  lowering: sub
  inplace: true
  numbers: true
  aliases: subtract

- func: rsub.Tensor(Tensor self, Tensor other, *, Scalar alpha=1) -> Tensor
  decomposition: rsub
  variants: function
  numbers: true

- func: mul.Tensor(Tensor self, Tensor other) -> Tensor
  lowering: mul
  inplace: true
  numbers: true
  aliases: multiply

- func: div.Tensor(Tensor self, Tensor other, *, str? rounding_mode=None) -> Tensor
  lowering: div
  inplace: true
  numbers: true
  aliases: divide

- func: true_divide.Tensor(Tensor self, Tensor other) -> Tensor
  decomposition: trueDivide
  inplace: true
  numbers: true

- func: floor_divide(Tensor self, Tensor other) -> Tensor
  decomposition: floorDivide
  inplace: true
  numbers: true

- func: remainder.Tensor(Tensor self, Tensor other) -> Tensor
  lowering: remainder
  inplace: true
  numbers: true

- func: fmod.Tensor(Tensor self, Tensor other) -> Tensor
  lowering: fmod
  inplace: true
  numbers: true

- func: pow.Tensor_Tensor(Tensor self, Tensor exponent) -> Tensor
  lowering: pow
  inplace: true
  numbers: true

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

- func: positive(Tensor(a) self) -> Tensor(a)
  decomposition: positive

- func: abs(Tensor self) -> Tensor
  lowering: abs
  inplace: true
  aliases: absolute

- func: sign(Tensor self) -> Tensor
  lowering: sign
  inplace: true
  aliases: sgn

- func: copysign.Tensor(Tensor self, Tensor other) -> Tensor
  lowering: copysign
  inplace: true
  numbers: true

- func: square(Tensor self) -> Tensor
  decomposition: square
  inplace: true

- func: reciprocal(Tensor self) -> Tensor
  lowering: floating(reciprocal)
  inplace: true

# Rounding

- func: floor(Tensor self) -> Tensor
  lowering: rounding(graph.Floor)
  inplace: true

- func: ceil(Tensor self) -> Tensor
  lowering: rounding(graph.Ceil)
  inplace: true

- func: trunc(Tensor self) -> Tensor
  lowering: rounding(graph.Trunc)
  inplace: true
  aliases: fix

- func: round.decimals(Tensor self, *, int decimals=0) -> Tensor
  lowering: round
  inplace: true
  variants: function, method, special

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

- func: rsqrt(Tensor self) -> Tensor
  lowering: floating(rsqrt)
  inplace: true

- func: exp(Tensor self) -> Tensor
  lowering: floating(primitive(graph.Exp))
  inplace: true

- func: exp2(Tensor self) -> Tensor
  lowering: floating(primitive(graph.Exp2))
  inplace: true
  variants: function, method, special

- func: expm1(Tensor self) -> Tensor
  lowering: floating(primitive(graph.Expm1))
  inplace: true
  variants: function, method, special

- func: log(Tensor self) -> Tensor
  lowering: floating(primitive(graph.Log))
  inplace: true

- func: log1p(Tensor self) -> Tensor
  lowering: floating(primitive(graph.Log1p))
  inplace: true
  variants: function, method, special

- func: log2(Tensor self) -> Tensor
  lowering: floating(logarithm(math.Ln2, routine("log2", log2)))
  inplace: true

- func: log10(Tensor self) -> Tensor
  lowering: floating(logarithm(math.Ln10, routine("log10", log10)))
  inplace: true

- func: sigmoid(Tensor self) -> Tensor
  lowering: floating(primitive(graph.Sigmoid))
  inplace: true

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

- func: cos(Tensor self) -> Tensor
  lowering: floating(primitive(graph.Cos))
  inplace: true

- func: tan(Tensor self) -> Tensor
  lowering: floating(tan)
  inplace: true

- func: sinc(Tensor self) -> Tensor
  lowering: floating(sinc)
  inplace: true
  variants: function, method, special

- func: asin(Tensor self) -> Tensor
  lowering: floating(routine("asin", asin))
  inplace: true
  aliases: arcsin

- func: acos(Tensor self) -> Tensor
  lowering: floating(routine("acos", acos))
  inplace: true
  aliases: arccos

- func: atan(Tensor self) -> Tensor
  lowering: floating(routine("atan", math.Atan))
  inplace: true
  aliases: arctan

- func: sinh(Tensor self) -> Tensor
  lowering: floating(routine("sinh", math.Sinh))
  inplace: true

- func: cosh(Tensor self) -> Tensor
  lowering: floating(routine("cosh", math.Cosh))
  inplace: true

- func: tanh(Tensor self) -> Tensor
  lowering: floating(primitive(graph.Tanh))
  inplace: true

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

- func: ne.Tensor(Tensor self, Tensor other) -> Tensor
  lowering: comparison("ne", graph.Ne)
  inplace: true
  numbers: true
  aliases: not_equal

- func: lt.Tensor(Tensor self, Tensor other) -> Tensor
  lowering: comparison("lt", graph.Lt)
  inplace: true
  numbers: true
  aliases: less

- func: le.Tensor(Tensor self, Tensor other) -> Tensor
  lowering: comparison("le", graph.Le)
  inplace: true
  numbers: true
  aliases: less_equal

- func: gt.Tensor(Tensor self, Tensor other) -> Tensor
  lowering: mirrored("gt", graph.Lt)
  inplace: true
  numbers: true
  aliases: greater

- func: ge.Tensor(Tensor self, Tensor other) -> Tensor
  lowering: mirrored("ge", graph.Le)
  inplace: true
  numbers: true
  aliases: greater_equal

- func: isnan(Tensor self) -> Tensor
  decomposition: isNaN

- func: isinf(Tensor self) -> Tensor
  decomposition: isInf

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

- func: bitwise_and.Tensor(Tensor self, Tensor other) -> Tensor
  lowering: bitwise("bitwise_and", graph.And)
  inplace: true
  numbers: true

- func: bitwise_or.Tensor(Tensor self, Tensor other) -> Tensor
  lowering: bitwise("bitwise_or", graph.Or)
  inplace: true
  numbers: true

- func: bitwise_xor.Tensor(Tensor self, Tensor other) -> Tensor
  lowering: bitwise("bitwise_xor", graph.Xor)
  inplace: true
  numbers: true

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

- func: masked_fill.Tensor(Tensor self, Tensor mask, Tensor value) -> Tensor
  lowering: maskedFill
  inplace: true
  numbers: true

- func: maximum(Tensor self, Tensor other) -> Tensor
  lowering: extreme(graph.Max)

- func: minimum(Tensor self, Tensor other) -> Tensor
  lowering: extreme(graph.Min)

- func: fmax(Tensor self, Tensor other) -> Tensor
  lowering: extremeNumber(graph.Max)

- func: fmin(Tensor self, Tensor other) -> Tensor
  lowering: extremeNumber(graph.Min)

- func: clamp.Tensor(Tensor self, Tensor? min=None, Tensor? max=None) -> Tensor
  lowering: clamp
  inplace: true
  numbers: true
  aliases: clip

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
