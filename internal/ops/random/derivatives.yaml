- name: normal.Tensor_Tensor
  mean: grad.ZerosLike()
  std: grad.ZerosLike()
  result: result.ZerosLike()

- name: poisson
  self: self.ZerosLike()

- name: _standard_gamma
  self: grad.Mul(self.GammaDrift(result))

- name: _sample_dirichlet
  self: self.BetaDrift(self.Sum(-1, true).Sub(self), result).Mul(grad.Sub(grad.Mul(result).Sum(-1, true)))
