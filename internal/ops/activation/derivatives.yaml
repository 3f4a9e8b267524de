- name: relu
  self: grad.ThresholdBackward(result, 0)
  result: auto_element_wise

- name: threshold
  self: grad.ThresholdBackward(self, threshold)
  result: auto_element_wise

- name: hardtanh
  self: grad.HardtanhBackward(self, minVal, maxVal)
  result: auto_element_wise

- name: leaky_relu
  self: grad.LeakyReluBackward(self, negativeSlope)
  result: auto_element_wise

- name: hardsigmoid
  self: grad.Div(6).HardtanhBackward(self, -3, 3)
  result: auto_element_wise

- name: hardswish
  self: grad.HardswishBackward(self)
  result: auto_element_wise

- name: elu
  self: grad.Mul(eluSlope(self, alpha, scale, inputScale))
  result: auto_element_wise

- name: gelu
  self: grad.GeluBackward(self, approximate)
  result: auto_element_wise

- name: silu
  self: grad.SiluBackward(self)
  result: auto_element_wise

- name: mish
  self: grad.Mul(mishSlope(self))
  result: auto_element_wise

- name: softplus
  self: grad.Mul(softplusSlope(self, beta, threshold))
  result: auto_element_wise

- name: log_sigmoid
  self: grad.Mul(self.Neg().Sigmoid())
  result: auto_element_wise

- name: softmax.int
  self: grad.SoftmaxBackwardData(result, dim, self.DType())
  result: selfT.SoftmaxBackwardData(result, dim, result.DType())

- name: log_softmax.int
  self: grad.LogSoftmaxBackwardData(result, dim, self.DType())
  result: selfT.Sub(selfT.Mul(result.Exp()).Sum([]int{dim}, true))
