- name: normal.Tensor_Tensor
  mean: grad.ZerosLike()
  std: grad.ZerosLike()
  result: result.ZerosLike()

- name: poisson
  self: grad.ZerosLike()
  result: auto_element_wise

- name: _standard_gamma
  self: grad.Mul(self.GammaDrift(result))
  result: auto_element_wise

- name: _sample_dirichlet
  self: dirichletDrift(self, result).Mul(grad.Sub(grad.Mul(result).Sum(-1, true)))
  result: dirichletTangent(dirichletDrift(selfP, result).Mul(selfT), result)
