- name: normal.Tensor_Tensor
  mean: grad.ZerosLike()
  std: grad.ZerosLike()
  result: result.ZerosLike()
