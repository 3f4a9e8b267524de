- name: alias
  self: grad
  result: auto_linear

- name: as_strided
  self: asStridedBackward(grad, self.Layout(), stride, storageOffset)
  result: throughMemory(shared(selfT, selfP.Layout()), selfP.Layout(), restrided(selfP.Layout(), size, stride, storageOffset))

- name: view
  self: grad.Reshape(self.Sizes())
  result: auto_linear

- name: view.dtype
  output_differentiability: [false]

- name: squeeze.dims
  self: grad.View(self.Sizes())
  result: auto_linear

- name: unsqueeze
  self: grad.Squeeze(dim)
  result: auto_linear

- name: expand
  self: grad.SumToSize(self.Sizes())
  result: auto_linear

- name: permute
  self: grad.Movedim(ops.ReducedDims(nil, self.Rank()), dims)
  result: auto_linear

- name: transpose.int
  self: grad.Transpose(dim0, dim1)
  result: auto_linear

- name: select.int
  self: grad.NewZeros(self.Sizes()).SelectScatter(grad, dim, index)
  result: auto_linear

- name: slice.Tensor
  self: sliceBackward(grad, self.Sizes(), dim, start, end, step)
  result: auto_linear

- name: diagonal
  self: grad.NewZeros(self.Sizes()).DiagonalScatter(grad, offset, dim1, dim2)
  result: auto_linear

- name: unfold
  self: unfoldBackward(grad, self.Sizes(), dimension, size, step)
  result: auto_linear

- name: split_with_sizes
  self: ops.Cat(b, grads, dim)
  result: auto_linear

- name: unbind.int
  self: ops.Stack(b, grads, dim)
  result: auto_linear

- name: view_as_real
  self: grad.Contiguous().ViewAsComplex()
  result: auto_linear

- name: view_as_complex
  self: grad.ViewAsReal()
  result: auto_linear
