- name: lgamma
  self: grad.Mul(self.Digamma())
  result: auto_element_wise

- name: digamma
  self: grad.Mul(ops.Polygamma(b, 1, self))
  result: auto_element_wise

- name: polygamma
  self: grad.Mul(ops.Polygamma(b, n+1, self))
  result: auto_element_wise

- name: special_zeta
  other: grad.Mul(self).Mul(self.Add(1).SpecialZeta(other)).Neg()
  result: otherT.Mul(self).Mul(self.Add(1).SpecialZeta(otherP)).Neg()

- name: igamma
  other: grad.Mul(gammaDensity(self, other))
  result: otherT.Mul(gammaDensity(self, otherP))

- name: igammac
  other: grad.Mul(gammaDensity(self, other)).Neg()
  result: otherT.Mul(gammaDensity(self, otherP)).Neg()

- name: special_erfcx
  self: grad.Mul(self.Mul(result).Mul(2).Sub(2 / math.SqrtPi))
  result: auto_element_wise

- name: special_log_ndtr
  self: grad.Mul(self.Square().Mul(-0.5).Sub(result).Exp()).Div(math.Sqrt2 * math.SqrtPi)
  result: auto_element_wise

- name: special_ndtri
  self: grad.Mul(result.Square().Mul(0.5).Exp()).Mul(math.Sqrt2 * math.SqrtPi)
  result: auto_element_wise

- name: special_entr
  self: grad.Mul(self.Log().Add(1)).Neg()
  result: auto_element_wise

- name: i0
  self: grad.Mul(self.SpecialI1())
  result: auto_element_wise

- name: special_i0e
  self: grad.Mul(self.SpecialI1e().Sub(self.Sign().Mul(result)))
  result: auto_element_wise

- name: special_i1
  self: grad.Mul(firstOrderSlope(self, self.I0(), result))
  result: auto_element_wise

- name: special_i1e
  self: grad.Mul(firstOrderSlope(self, self.SpecialI0e(), result).Sub(self.Sign().Mul(result)))
  result: auto_element_wise
