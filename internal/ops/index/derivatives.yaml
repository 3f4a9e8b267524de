- name: _index
  self: grad.NewZeros(self.Sizes()).PutByPosition(indices, grad, true)
  indices: non_differentiable
  result: auto_linear

- name: _index_put
  self: unlessOverwritten(grad, indices, accumulate)
  indices: non_differentiable
  values: grad.IndexByPosition(indices)
  result: auto_linear

- name: index_select
  self: grad.NewZeros(self.Sizes()).IndexAdd(dim, index, grad)
  index: non_differentiable
  result: auto_linear

- name: index_add
  self: grad
  index: non_differentiable
  source: grad.IndexSelect(dim, index).Mul(alpha).View(source.Sizes())
  result: auto_linear

- name: index_copy
  self: grad.IndexFill(dim, index, 0)
  index: non_differentiable
  source: grad.IndexSelect(dim, index).View(source.Sizes())
  result: auto_linear

- name: gather
  self: grad.NewZeros(self.Sizes()).ScatterAdd(dim, index, grad)
  index: non_differentiable
  result: auto_linear

- name: scatter.src
  self: grad.ScatterValue(dim, index, 0)
  index: non_differentiable
  src: uncropped(grad.Gather(dim, index), src.Sizes())
  result: auto_linear

- name: scatter_add
  self: grad
  index: non_differentiable
  src: uncropped(grad.Gather(dim, index), src.Sizes())
  result: auto_linear

- name: scatter_reduce.two
  self, src: reduction{self, src, index, result, dim, reduce, includeSelf}.backward(grad)
  index: non_differentiable
  result: reduction{selfP, srcP, index, result, dim, reduce, includeSelf}.tangent(selfT, srcT)

- name: masked_scatter
  self: grad.MaskedFill(mask, 0)
  mask: non_differentiable
  source: maskedScatterBackward(grad, mask, source.Sizes())
  result: auto_linear
