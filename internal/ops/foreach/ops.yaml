# Each of these applies the operator that it names to the items of its lists.
- func: _foreach_add.Scalar(Tensor[] self, Scalar scalar) -> Tensor[]
  foreach: add.Tensor
  inplace: true
- func: _foreach_add.List(Tensor[] self, Tensor[] other, *, Scalar alpha=1) -> Tensor[]
  foreach: add.Tensor
  inplace: true
- func: _foreach_add.ScalarList(Tensor[] self, Scalar[] scalars) -> Tensor[]
  foreach: add.Tensor
  inplace: true
- func: _foreach_add.Tensor(Tensor[] self, Tensor other, *, Scalar alpha=1) -> Tensor[]
  foreach: add.Tensor
  inplace: true

- func: _foreach_sub.Scalar(Tensor[] self, Scalar scalar) -> Tensor[]
  foreach: sub.Tensor
  inplace: true
- func: _foreach_sub.List(Tensor[] self, Tensor[] other, *, Scalar alpha=1) -> Tensor[]
  foreach: sub.Tensor
  inplace: true
- func: _foreach_sub.ScalarList(Tensor[] self, Scalar[] scalars) -> Tensor[]
  foreach: sub.Tensor
  inplace: true

- func: _foreach_mul.Scalar(Tensor[] self, Scalar scalar) -> Tensor[]
  foreach: mul.Tensor
  inplace: true
- func: _foreach_mul.List(Tensor[] self, Tensor[] other) -> Tensor[]
  foreach: mul.Tensor
  inplace: true
- func: _foreach_mul.ScalarList(Tensor[] self, Scalar[] scalars) -> Tensor[]
  foreach: mul.Tensor
  inplace: true
- func: _foreach_mul.Tensor(Tensor[] self, Tensor other) -> Tensor[]
  foreach: mul.Tensor
  inplace: true

- func: _foreach_div.Scalar(Tensor[] self, Scalar scalar) -> Tensor[]
  foreach: div.Tensor
  inplace: true
- func: _foreach_div.List(Tensor[] self, Tensor[] other) -> Tensor[]
  foreach: div.Tensor
  inplace: true
- func: _foreach_div.ScalarList(Tensor[] self, Scalar[] scalars) -> Tensor[]
  foreach: div.Tensor
  inplace: true
- func: _foreach_div.Tensor(Tensor[] self, Tensor other) -> Tensor[]
  foreach: div.Tensor
  inplace: true

- func: _foreach_clamp_min.Scalar(Tensor[] self, Scalar scalar) -> Tensor[]
  foreach: clamp_min.Tensor
  inplace: true
- func: _foreach_clamp_min.List(Tensor[] self, Tensor[] other) -> Tensor[]
  foreach: clamp_min.Tensor
  inplace: true
- func: _foreach_clamp_min.ScalarList(Tensor[] self, Scalar[] scalars) -> Tensor[]
  foreach: clamp_min.Tensor
  inplace: true

- func: _foreach_clamp_max.Scalar(Tensor[] self, Scalar scalar) -> Tensor[]
  foreach: clamp_max.Tensor
  inplace: true
- func: _foreach_clamp_max.List(Tensor[] self, Tensor[] other) -> Tensor[]
  foreach: clamp_max.Tensor
  inplace: true
- func: _foreach_clamp_max.ScalarList(Tensor[] self, Scalar[] scalars) -> Tensor[]
  foreach: clamp_max.Tensor
  inplace: true

- func: _foreach_maximum.Scalar(Tensor[] self, Scalar scalar) -> Tensor[]
  foreach: clamp_min.Tensor
  inplace: true
- func: _foreach_maximum.List(Tensor[] self, Tensor[] other) -> Tensor[]
  foreach: clamp_min.Tensor
  inplace: true
- func: _foreach_maximum.ScalarList(Tensor[] self, Scalar[] scalars) -> Tensor[]
  foreach: clamp_min.Tensor
  inplace: true

- func: _foreach_minimum.Scalar(Tensor[] self, Scalar scalar) -> Tensor[]
  foreach: clamp_max.Tensor
  inplace: true
- func: _foreach_minimum.List(Tensor[] self, Tensor[] other) -> Tensor[]
  foreach: clamp_max.Tensor
  inplace: true
- func: _foreach_minimum.ScalarList(Tensor[] self, Scalar[] scalars) -> Tensor[]
  foreach: clamp_max.Tensor
  inplace: true

- func: _foreach_addcmul.Scalar(Tensor[] self, Tensor[] tensor1, Tensor[] tensor2, Scalar value=1) -> Tensor[]
  foreach: addcmul
  inplace: true
- func: _foreach_addcmul.ScalarList(Tensor[] self, Tensor[] tensor1, Tensor[] tensor2, Scalar[] scalars) -> Tensor[]
  foreach: addcmul
  inplace: true
- func: _foreach_addcmul.Tensor(Tensor[] self, Tensor[] tensor1, Tensor[] tensor2, Tensor scalars) -> Tensor[]
  decomposition: withListedValues(ops.OpForeachAddcmulScalarList)
  variants: function
- func: >-
    _foreach_addcmul_.Tensor(Tensor(a!)[] self, Tensor[] tensor1, Tensor[] tensor2, Tensor scalars)
    -> Tensor(a!)[]
  decomposition: withListedValues(ops.OpForeachAddcmulScalarListInPlace)
  variants: function
  go: ForeachAddcmulTensorInPlace

- func: _foreach_addcdiv.Scalar(Tensor[] self, Tensor[] tensor1, Tensor[] tensor2, Scalar value=1) -> Tensor[]
  foreach: addcdiv
  inplace: true
- func: _foreach_addcdiv.ScalarList(Tensor[] self, Tensor[] tensor1, Tensor[] tensor2, Scalar[] scalars) -> Tensor[]
  foreach: addcdiv
  inplace: true
- func: _foreach_addcdiv.Tensor(Tensor[] self, Tensor[] tensor1, Tensor[] tensor2, Tensor scalars) -> Tensor[]
  decomposition: withListedValues(ops.OpForeachAddcdivScalarList)
  variants: function
- func: >-
    _foreach_addcdiv_.Tensor(Tensor(a!)[] self, Tensor[] tensor1, Tensor[] tensor2, Tensor scalars)
    -> Tensor(a!)[]
  decomposition: withListedValues(ops.OpForeachAddcdivScalarListInPlace)
  variants: function
  go: ForeachAddcdivTensorInPlace

- func: _foreach_lerp.Scalar(Tensor[] self, Tensor[] tensors1, Scalar weight) -> Tensor[]
  foreach: lerp.Tensor
  inplace: true
- func: _foreach_lerp.List(Tensor[] self, Tensor[] tensors1, Tensor[] weights) -> Tensor[]
  foreach: lerp.Tensor
  inplace: true
- func: _foreach_lerp.ScalarList(Tensor[] self, Tensor[] tensors1, Scalar[] weight) -> Tensor[]
  foreach: lerp.Tensor
  inplace: true

- func: _foreach_pow.Scalar(Tensor[] self, Scalar exponent) -> Tensor[]
  foreach: pow.Tensor_Tensor
  inplace: true
- func: _foreach_pow.List(Tensor[] self, Tensor[] exponent) -> Tensor[]
  foreach: pow.Tensor_Tensor
  inplace: true
- func: _foreach_pow.ScalarList(Tensor[] self, Scalar[] exponent) -> Tensor[]
  foreach: pow.Tensor_Tensor
  inplace: true
- func: _foreach_pow.ScalarAndTensor(Scalar self, Tensor[] exponent) -> Tensor[]
  foreach: pow.Tensor_Tensor

- func: _foreach_abs(Tensor[] self) -> Tensor[]
  foreach: abs
  inplace: true
- func: _foreach_acos(Tensor[] self) -> Tensor[]
  foreach: acos
  inplace: true
- func: _foreach_asin(Tensor[] self) -> Tensor[]
  foreach: asin
  inplace: true
- func: _foreach_atan(Tensor[] self) -> Tensor[]
  foreach: atan
  inplace: true
- func: _foreach_ceil(Tensor[] self) -> Tensor[]
  foreach: ceil
  inplace: true
- func: _foreach_cos(Tensor[] self) -> Tensor[]
  foreach: cos
  inplace: true
- func: _foreach_cosh(Tensor[] self) -> Tensor[]
  foreach: cosh
  inplace: true
- func: _foreach_erf(Tensor[] self) -> Tensor[]
  foreach: erf
  inplace: true
- func: _foreach_erfc(Tensor[] self) -> Tensor[]
  foreach: erfc
  inplace: true
- func: _foreach_lgamma(Tensor[] self) -> Tensor[]
  foreach: lgamma
  inplace: true
- func: _foreach_exp(Tensor[] self) -> Tensor[]
  foreach: exp
  inplace: true
- func: _foreach_expm1(Tensor[] self) -> Tensor[]
  foreach: expm1
  inplace: true
- func: _foreach_floor(Tensor[] self) -> Tensor[]
  foreach: floor
  inplace: true
- func: _foreach_frac(Tensor[] self) -> Tensor[]
  foreach: frac
  inplace: true
- func: _foreach_log(Tensor[] self) -> Tensor[]
  foreach: log
  inplace: true
- func: _foreach_log10(Tensor[] self) -> Tensor[]
  foreach: log10
  inplace: true
- func: _foreach_log1p(Tensor[] self) -> Tensor[]
  foreach: log1p
  inplace: true
- func: _foreach_log2(Tensor[] self) -> Tensor[]
  foreach: log2
  inplace: true
- func: _foreach_neg(Tensor[] self) -> Tensor[]
  foreach: neg
  inplace: true
- func: _foreach_reciprocal(Tensor[] self) -> Tensor[]
  foreach: reciprocal
  inplace: true
- func: _foreach_round(Tensor[] self) -> Tensor[]
  foreach: round.decimals
  inplace: true
- func: _foreach_rsqrt(Tensor[] self) -> Tensor[]
  foreach: rsqrt
  inplace: true
- func: _foreach_sigmoid(Tensor[] self) -> Tensor[]
  foreach: sigmoid
  inplace: true
- func: _foreach_sign(Tensor[] self) -> Tensor[]
  foreach: sign
  inplace: true
- func: _foreach_sin(Tensor[] self) -> Tensor[]
  foreach: sin
  inplace: true
- func: _foreach_sinh(Tensor[] self) -> Tensor[]
  foreach: sinh
  inplace: true
- func: _foreach_sqrt(Tensor[] self) -> Tensor[]
  foreach: sqrt
  inplace: true
- func: _foreach_tan(Tensor[] self) -> Tensor[]
  foreach: tan
  inplace: true
- func: _foreach_tanh(Tensor[] self) -> Tensor[]
  foreach: tanh
  inplace: true
- func: _foreach_trunc(Tensor[] self) -> Tensor[]
  foreach: trunc
  inplace: true

- func: _foreach_max(Tensor[] self) -> Tensor[]
  foreach: max
- func: _foreach_norm.Scalar(Tensor[] self, Scalar ord=2, ScalarType? dtype=None) -> Tensor[]
  foreach: linalg_vector_norm
- func: _foreach_powsum.Scalar(Tensor[] self, Scalar ord=2, ScalarType? dtype=None) -> Tensor[]
  decomposition: powerSums
  variants: function
- func: _foreach_mm(Tensor[] self, Tensor[] mat2) -> Tensor[]
  foreach: mm
- func: _foreach_clone(Tensor[] self, *, MemoryFormat? memory_format=None) -> Tensor[]
  foreach: clone
- func: _foreach_copy_(Tensor(a!)[] self, Tensor[] src, bool non_blocking=False) -> Tensor(a!)[]
  foreach: copy_
- func: _foreach_zero_(Tensor(a!)[] self) -> Tensor(a!)[]
  foreach: zero_
