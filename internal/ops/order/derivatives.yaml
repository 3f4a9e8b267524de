- name: sort.stable
  self: grad.NewZeros(self.Sizes()).Scatter(dim, indices, grad)
  values: selfT.Gather(dim, indices)

- name: topk
  self: grad.NewZeros(self.Sizes()).Scatter(dim, indices, grad)
  values: selfT.Gather(dim, indices)

- name: median
  self: grad.Mul(ops.Ties(self, result, nil))
  result: selfT.Mul(ops.Ties(selfP, result, nil)).Sum()

- name: nanmedian
  self: grad.Mul(ops.Ties(self, result, nil))
  result: selfT.Mul(ops.Ties(selfP, result, nil)).Sum()
