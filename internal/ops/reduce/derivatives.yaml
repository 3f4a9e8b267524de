- name: sum.dim_IntList
  self: unreduced(grad, self.Sizes(), dim).Expand(self.Sizes())
  result: auto_linear

- name: mean.dim
  self: unreduced(grad, self.Sizes(), dim).Div(countOf(self.Sizes(), dim)).Expand(self.Sizes())
  result: auto_linear

- name: prod.dim_int
  self: chain(grad, productOfOthers(self, dim), listOf(dim))
  result: selfT.Mul(productOfOthers(selfP, dim)).Sum(listOf(dim), keepdim)

- name: logsumexp
  self: chain(grad, softWeights(self, result, dim), dim)
  result: selfT.Mul(softWeights(selfP, result, dim)).Sum(dim, keepdim)

# Ties share a gradient evenly, unless the operator names one of them.

- name: amax
  self: chain(grad, ties(self, result, dim), dim)
  result: selfT.Mul(ties(selfP, result, dim)).Sum(dim, keepdim)

- name: amin
  self: chain(grad, ties(self, result, dim), dim)
  result: selfT.Mul(ties(selfP, result, dim)).Sum(dim, keepdim)

- name: max
  self: grad.Mul(ops.Ties(self, result, nil))
  result: selfT.Mul(ops.Ties(selfP, result, nil)).Sum()

- name: min
  self: grad.Mul(ops.Ties(self, result, nil))
  result: selfT.Mul(ops.Ties(selfP, result, nil)).Sum()

- name: max.dim
  self: placeBack(grad, self.Sizes(), dim, indices)
  values: selfT.Gather(dim, unreduced(indices, selfT.Sizes(), []int{dim})).View(indices.Sizes())

- name: min.dim
  self: placeBack(grad, self.Sizes(), dim, indices)
  values: selfT.Gather(dim, unreduced(indices, selfT.Sizes(), []int{dim})).View(indices.Sizes())

- name: var.correction
  self: chain(grad, varianceSlope(self, dim, correction), dim)
  result: selfT.Mul(varianceSlope(selfP, dim, correction)).Sum(dim, keepdim)

- name: std.correction
  self: chain(throughRoot(grad, result), varianceSlope(self, dim, correction), dim)
  result: throughRoot(selfT.Mul(varianceSlope(selfP, dim, correction)).Sum(dim, keepdim), result)

- name: linalg_vector_norm
  self: chain(grad, normSlope(self, result, ord.Float(), dim), dim)
  result: selfT.Mul(normSlope(selfP, result, ord.Float(), dim)).Sum(dim, keepdim)

- name: cumsum
  self: grad.Flip(dim).Cumsum(dim).Flip(dim)
  result: auto_linear

- name: cumprod
  self: recurBackward(self.Cast(grad.DType()), grad, dim).Mul(delayed(result, dim, 1))
  result: selfP.Cast(result.DType()).Recur(selfT.Mul(delayed(result, dim, 1)), dim)

- name: _recur
  factors: recurBackward(factors, grad, dim).Mul(delayed(result, dim, 0))
  terms: recurBackward(factors, grad, dim)
  result: factorsP.Recur(termsT.Add(factorsT.Mul(delayed(result, dim, 0))), dim)

- name: cummax
  self: grad.ZerosLike().ScatterAdd(dim, indices, grad)
  values: selfT.Gather(dim, indices)

- name: cummin
  self: grad.ZerosLike().ScatterAdd(dim, indices, grad)
  values: selfT.Gather(dim, indices)

- name: logcumsumexp
  self: recurBackward(carried(result, dim), grad.Div(sharesSum(self, result, dim)), dim).Mul(self.Sub(result).Exp())
  result: carried(result, dim).Recur(selfT.Mul(selfP.Sub(result).Exp()), dim).Div(sharesSum(selfP, result, dim))
