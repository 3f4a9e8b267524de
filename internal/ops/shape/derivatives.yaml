- name: cat
  tensors: catBackward(grad, ops.Layouts(tensors), dim)
  result: auto_linear

- name: constant_pad_nd
  self: grad.ConstantPadNd(ops.Map(pad, graph.N(0).Sub))
  result: selfT.ConstantPadNd(pad)

- name: repeat
  self: repeatBackward(grad, self.Sizes(), repeats)
  result: auto_linear

- name: flip
  self: grad.Flip(dims)
  result: auto_linear

- name: roll
  self: grad.Roll(ops.Map(shifts, graph.N(0).Sub), dims)
  result: auto_linear

- name: tril
  self: grad.Tril(diagonal)
  result: auto_linear

- name: triu
  self: grad.Triu(diagonal)
  result: auto_linear

- name: slice_scatter
  self: grad.SliceScatter(grad.NewZeros(src.Sizes()), dim, start, end, step)
  src: grad.Slice(dim, start, end, step)
  result: auto_linear

- name: select_scatter
  self: grad.SelectScatter(grad.NewZeros(src.Sizes()), dim, index)
  src: grad.Select(dim, index)
  result: auto_linear

- name: diagonal_scatter
  self: grad.DiagonalScatter(grad.NewZeros(src.Sizes()), offset, dim1, dim2)
  src: grad.Diagonal(offset, dim1, dim2)
  result: auto_linear
