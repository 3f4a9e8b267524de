# Saving the bias lets a compiled backward pass compute the output again, rather than keep it.
- name: _standardize
  output_differentiability: [true, true, true]
  self, weight, bias: >-
    grads[0].StandardizeBackward(grads[1], grads[2], self, weight, bias, mean, variance, dims, eps, center)
  output, mean, variance: standardizeTangents(selfT, weightT, biasT, selfP, weightP, mean, variance, dims, eps, center)
