- name: _standardize
  output_differentiability: [true, true, true]
  self, weight, bias: >-
    grads[0].StandardizeBackward(grads[1], grads[2], self, weight, mean, variance, dims, eps, center,
    sizesIf(bias.Defined(), func() []graph.Int { return bias.Sizes() }))
  output, mean, variance: standardizeTangents(selfT, weightT, biasT, selfP, weightP, mean, variance, dims, eps, center)
