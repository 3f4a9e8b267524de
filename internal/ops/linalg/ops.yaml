- func: linalg_svdvals(Tensor self) -> Tensor
  lowering: singularValues
  variants: linalg

- func: _singular_vectors(Tensor self) -> (Tensor U, Tensor Vh)
  lowering: singularVectors
  variants: none
