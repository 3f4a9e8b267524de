- name: _product
  self: gradientAs(self.Layout(), grad, transposed(other))
  other: gradientAs(other.Layout(), transposed(self), grad)
  bias: grad
  result: selfT.MatrixProduct(otherP, biasT).Add(selfP.MatrixProduct(otherT))

- name: mm
  self: gradientAs(self.Layout(), grad, mat2.T())
  mat2: gradientAs(mat2.Layout(), self.T(), grad)
  result: selfT.Mm(mat2P).Add(selfP.Mm(mat2T))

- name: addmm
  self: scaled(grad, beta)
  mat1: scaled(gradientAs(mat1.Layout(), grad, mat2.T()), alpha)
  mat2: scaled(gradientAs(mat2.Layout(), mat1.T(), grad), alpha)
  result: selfT.Addmm(mat1T, mat2P, beta, alpha).Addmm(mat1P, mat2T, 1, alpha)

- name: _int8_product
  self: timesScales(grad, scales).Cast(grad.DType()).Int8Product(other.T())
  scales: grad.Mul(self.Int8Product(other))
  bias: grad
  result: selfT.Int8Product(other, scalesP, biasT).Add(scalesTangent(selfP, other, scalesT))
