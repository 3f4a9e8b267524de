# Every product comes down to this one. Both operands are stacks of matrices, and the stacks broadcast.
- func: _product(Tensor self, Tensor other, Tensor? bias=None) -> Tensor
  lowering: product
  variants: none
  go: MatrixProduct

- func: mm(Tensor self, Tensor mat2) -> Tensor
  decomposition: mm

- func: bmm(Tensor self, Tensor mat2) -> Tensor
  decomposition: bmm

- func: mv(Tensor self, Tensor vec) -> Tensor
  decomposition: mv

- func: dot(Tensor self, Tensor tensor) -> Tensor
  decomposition: dot

- func: vdot(Tensor self, Tensor other) -> Tensor
  decomposition: vdot

- func: matmul(Tensor self, Tensor other) -> Tensor
  decomposition: matmul
  aliases: linalg_matmul
  public: MatMul(other *Tensor)
  doc: returns the matrix product. Leading dimensions are a batch and broadcast, and either operand may be a vector.

- func: outer(Tensor self, Tensor vec2) -> Tensor
  decomposition: outer
  aliases: ger

- func: addmm(Tensor self, Tensor mat1, Tensor mat2, *, Scalar beta=1, Scalar alpha=1) -> Tensor
  decomposition: accumulating(mmPlus)
  inplace: true

- func: baddbmm(Tensor self, Tensor batch1, Tensor batch2, *, Scalar beta=1, Scalar alpha=1) -> Tensor
  decomposition: accumulating(bmmPlus)
  inplace: true

- func: addbmm(Tensor self, Tensor batch1, Tensor batch2, *, Scalar beta=1, Scalar alpha=1) -> Tensor
  decomposition: accumulating(summedBmmPlus)
  inplace: true

- func: addmv(Tensor self, Tensor mat, Tensor vec, *, Scalar beta=1, Scalar alpha=1) -> Tensor
  decomposition: accumulating(mvPlus)
  inplace: true

- func: addr(Tensor self, Tensor vec1, Tensor vec2, *, Scalar beta=1, Scalar alpha=1) -> Tensor
  decomposition: addr
  inplace: true

- func: linear(Tensor input, Tensor weight, Tensor? bias=None) -> Tensor
  decomposition: linear
  variants: nn
  public: Linear(weight, bias *Tensor)
  doc: multiplies t by the transpose of weight, of shape [out, in], and adds bias, which may be nil.

- func: bilinear(Tensor input1, Tensor input2, Tensor weight, Tensor? bias=None) -> Tensor
  decomposition: bilinear
  variants: function

- func: inner(Tensor self, Tensor other) -> Tensor
  decomposition: inner

# torch.tensordot and torch.einsum take their arguments in several forms, and pass them on to these.
- func: tensordot(Tensor self, Tensor other, int[] dims_self, int[] dims_other) -> Tensor
  decomposition: tensordot
  variants: nn

- func: einsum(str equation, Tensor[] tensors) -> Tensor
  decomposition: einsum
  variants: nn
  public: func Einsum(equation string, tensors ...*Tensor)
  doc: sums products of elements as an equation such as "bij,bjk->bik" describes.

# self @ other * scales + bias, for a matrix of int8 that is never stored as floats. Each column has a scale.
- func: _int8_product(Tensor self, Tensor other, Tensor? scales=None, Tensor? bias=None) -> Tensor
  lowering: int8Product
  variants: nn
  go: Int8Product

- func: _weight_int8pack_mm(Tensor self, Tensor mat2, Tensor scales) -> Tensor
  decomposition: weightInt8PackMm
  variants: function
