# Copies

- name: _to_copy
  self: grad
  result: auto_linear

- name: clone
  self: grad
  result: auto_linear

- name: _checked
  self: grad
  condition: non_differentiable
  result: selfT.Expand(result.Sizes())

# Arithmetic

- name: add.Tensor
  self: grad
  other: timesConjugate(grad, alpha)
  result: selfT.Add(otherT, alpha)

- name: sub.Tensor
  self: grad
  other: timesConjugate(grad, alpha).Neg()
  result: selfT.Sub(otherT, alpha)

- name: mul.Tensor
  self: grad.Mul(other.Conj())
  other: grad.Mul(self.Conj())
  result: selfT.Mul(otherP).Add(otherT.Mul(selfP))

- name: div.Tensor
  self: unlessRounded(grad.Div(other), roundingMode)
  other: unlessRounded(grad.Mul(self.Div(other).Div(other)).Neg(), roundingMode)
  result: unlessRounded(selfT.Sub(otherT.Mul(result)).Div(otherP), roundingMode)

- name: remainder.Tensor
  self: grad
  other: grad.Mul(self.Div(other, "floor")).Neg()
  result: selfT.Sub(otherT.Mul(selfP.Div(otherP, "floor")))

- name: fmod.Tensor
  self: grad
  other: grad.Mul(self.Div(other, "trunc")).Neg()
  result: selfT.Sub(otherT.Mul(selfP.Div(otherP, "trunc")))

- name: pow.Tensor_Tensor
  self: byBase(grad, self, exponent)
  exponent: byExponent(grad, self, exponent, result)
  result: byBase(selfT, selfP, exponentP).Add(byExponent(exponentT, selfP, exponentP, result))

- name: addcmul
  self: grad
  tensor1: grad.Mul(times(tensor2, value))
  tensor2: grad.Mul(times(tensor1, value))
  result: selfT.Addcmul(tensor1T, tensor2P, value).Addcmul(tensor1P, tensor2T, value)

- name: addcdiv
  self: grad
  tensor1: times(grad, value).Div(tensor2)
  tensor2: times(grad, value).Mul(tensor1.Div(tensor2).Div(tensor2)).Neg()
  result: selfT.Addcdiv(tensor1T.Sub(tensor2T.Mul(tensor1P.Div(tensor2P))), tensor2P, value)

- name: lerp.Tensor
  self: grad.Sub(grad.Mul(weight))
  end: grad.Mul(weight)
  weight: grad.Mul(end.Sub(self))
  result: selfT.Lerp(endT, weightP).Add(weightT.Mul(endP.Sub(selfP)))

- name: neg
  self: grad.Neg()
  result: auto_element_wise

- name: abs
  self: grad.Mul(self.Sign())
  result: auto_element_wise

- name: sign
  self: grad.ZerosLike()
  result: auto_element_wise

- name: copysign.Tensor
  self: grad.Mul(self.Sign().Mul(result.Sign()))
  other: grad.ZerosLike()
  result: selfT.Mul(selfP.Sign().Mul(result.Sign()))

- name: reciprocal
  self: grad.Mul(result.Square()).Neg()
  result: auto_element_wise

# Rounding

- name: floor
  self: grad.ZerosLike()
  result: auto_element_wise

- name: ceil
  self: grad.ZerosLike()
  result: auto_element_wise

- name: trunc
  self: grad.ZerosLike()
  result: auto_element_wise

- name: round.decimals
  self: grad.ZerosLike()
  result: auto_element_wise

- name: frac
  self: grad
  result: auto_element_wise

- name: frexp.Tensor
  self: grad.Div(exponent.Exp2())
  mantissa: selfT.Div(exponent.Exp2())

- name: nextafter
  self: self.Ne(other).Where(grad, 0)
  other: grad.ZerosLike()
  result: selfP.Ne(otherP).Where(selfT, 0)

# Functions of a real number

- name: sqrt
  self: grad.Div(result.Mul(2))
  result: auto_element_wise

- name: rsqrt
  self: grad.Mul(-0.5).Mul(result.Pow(3))
  result: auto_element_wise

- name: exp
  self: grad.Mul(result)
  result: auto_element_wise

- name: exp2
  self: grad.Mul(result).Mul(math.Ln2)
  result: auto_element_wise

- name: expm1
  self: grad.Mul(result.Add(1))
  result: auto_element_wise

- name: log
  self: grad.Div(self)
  result: auto_element_wise

- name: log1p
  self: grad.Div(self.Add(1))
  result: auto_element_wise

- name: log2
  self: grad.Div(self.Mul(math.Ln2))
  result: auto_element_wise

- name: log10
  self: grad.Div(self.Mul(math.Ln10))
  result: auto_element_wise

- name: sigmoid
  self: grad.Mul(result.Rsub(1)).Mul(result)
  result: auto_element_wise

- name: logit
  self: logitBackward(grad, self, eps)
  result: auto_element_wise

- name: sin
  self: grad.Mul(self.Cos())
  result: auto_element_wise

- name: cos
  self: grad.Mul(self.Sin()).Neg()
  result: auto_element_wise

- name: tan
  self: grad.Mul(result.Square().Add(1))
  result: auto_element_wise

- name: sinc
  self: grad.Mul(self.Mul(math.Pi).Cos().Sub(result)).Div(self.MaskedFill(self.Eq(0), 1))
  result: auto_element_wise

- name: asin
  self: grad.Mul(self.Square().Rsub(1).Rsqrt())
  result: auto_element_wise

- name: acos
  self: grad.Mul(self.Square().Rsub(1).Rsqrt()).Neg()
  result: auto_element_wise

- name: atan
  self: grad.Div(self.Square().Add(1))
  result: auto_element_wise

- name: sinh
  self: grad.Mul(self.Cosh())
  result: auto_element_wise

- name: cosh
  self: grad.Mul(self.Sinh())
  result: auto_element_wise

- name: tanh
  self: grad.Mul(result.Square().Rsub(1))
  result: auto_element_wise

- name: asinh
  self: grad.Mul(self.Square().Add(1).Rsqrt())
  result: auto_element_wise

- name: acosh
  self: grad.Mul(self.Square().Sub(1).Rsqrt())
  result: auto_element_wise

- name: atanh
  self: grad.Div(self.Square().Rsub(1))
  result: auto_element_wise

- name: erf
  self: grad.Mul(self.Square().Neg().Exp().Mul(2 / math.SqrtPi))
  result: auto_element_wise

- name: erfc
  self: grad.Mul(self.Square().Neg().Exp().Mul(-2 / math.SqrtPi))
  result: auto_element_wise

- name: erfinv
  self: grad.Mul(result.Square().Exp().Mul(math.SqrtPi / 2))
  result: auto_element_wise

- name: deg2rad
  self: grad.Deg2rad()
  result: auto_element_wise

- name: rad2deg
  self: grad.Rad2deg()
  result: auto_element_wise

- name: angle
  self: grad.ZerosLike()
  result: auto_element_wise

- name: atan2
  self: overSquares(grad.Mul(other), self, other)
  other: overSquares(grad.Mul(self).Neg(), self, other)
  result: overSquares(selfT.Mul(otherP).Sub(otherT.Mul(selfP)), selfP, otherP)

- name: hypot
  self: grad.Mul(self.Div(result))
  other: grad.Mul(other.Div(result))
  result: selfT.Mul(selfP).Add(otherT.Mul(otherP)).Div(result)

- name: logaddexp
  self: grad.Mul(self.Sub(other).Sigmoid())
  other: grad.Mul(other.Sub(self).Sigmoid())
  result: otherT.Add(selfT.Sub(otherT).Mul(selfP.Sub(otherP).Sigmoid()))

- name: logaddexp2
  self: grad.Div(other.Sub(self).Exp2().Add(1))
  other: grad.Div(self.Sub(other).Exp2().Add(1))
  result: otherT.Add(selfT.Sub(otherT).Div(otherP.Sub(selfP).Exp2().Add(1)))

- name: xlogy.Tensor
  self: grad.Xlogy(other).MaskedFill(self.Eq(0).LogicalAnd(other.Cast(grad.DType()).Le(0)), 0)
  other: grad.Mul(self).Div(other)
  result: xlogyTangent(selfP, selfT, otherP.Cast(result.DType()), otherT)

- name: xlog1py
  self: grad.Xlog1py(other).MaskedFill(self.Eq(0).LogicalAnd(other.Cast(grad.DType()).Le(-1)), 0)
  other: grad.Mul(self).Div(other.Add(1))
  result: xlogyTangent(selfP, selfT, otherP.Cast(result.DType()).Add(1), otherT)

# Choices

- name: where.self
  condition: non_differentiable
  self: condition.Where(grad, 0)
  other: condition.Where(0, grad)
  result: condition.Where(selfT, otherT)

- name: masked_fill.Tensor
  self: grad.MaskedFill(mask, 0)
  mask: non_differentiable
  value: mask.Where(grad, 0)
  result: selfT.MaskedFill(mask, valueT)

- name: maximum
  self: share(grad, self, other)
  other: share(grad, other, self)
  result: share(selfT, selfP, otherP).Add(share(otherT, otherP, selfP))

- name: minimum
  self: share(grad, other, self)
  other: share(grad, self, other)
  result: share(selfT, otherP, selfP).Add(share(otherT, selfP, otherP))

- name: fmax
  self: self.Ge(other).LogicalOr(other.Isnan()).Where(grad, 0)
  other: self.Ge(other).LogicalOr(other.Isnan()).Where(0, grad)
  result: selfP.Ge(otherP).LogicalOr(otherP.Isnan()).Where(selfT, otherT)

- name: fmin
  self: self.Le(other).LogicalOr(other.Isnan()).Where(grad, 0)
  other: self.Le(other).LogicalOr(other.Isnan()).Where(0, grad)
  result: selfP.Le(otherP).LogicalOr(otherP.Isnan()).Where(selfT, otherT)

- name: clamp.Tensor
  self: bounds{self, minArg, maxArg}.bySelf(grad)
  min: bounds{self, minArg, maxArg}.byLower(grad)
  max: bounds{self, minArg, maxArg}.byUpper(grad)
  result: bounds{selfP, minP, maxP}.tangent(selfT, minT, maxT)

- name: nan_to_num
  self: grad.Mul(self.Isfinite())
  result: auto_element_wise
