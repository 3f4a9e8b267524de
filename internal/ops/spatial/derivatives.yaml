- name: convolution
  input: inputGradient(grad, input.Sizes(), weight, stride, padding, dilation, transposed, groups)
  weight: grad.ConvolutionWeightBackward(input, weight.Sizes(), stride, padding, dilation, transposed, groups)
  bias: grad.Sum(append([]int{0}, ops.Span(2, grad.Rank())...))
  result: >-
    inputT.Convolution(weightP, biasT, stride, padding, dilation, transposed, outputPadding, groups).Add(
    inputP.Convolution(weightT, nil, stride, padding, dilation, transposed, outputPadding, groups))

- name: _sum_pool
  self: grad.SumPoolBackward(self.Sizes(), kernelSize, stride, padding)
  result: auto_linear

- name: _max_pool
  self: grad.MaxPoolBackward(indices, self.Sizes(), kernelSize, stride, padding, dilation)
  values: atIndices(selfT, indices, len(kernelSize))
