- name: _solve_by_triangle
  self, other: triangle{upper, unit}.backward(grad, self, result)
  result: selfP.SolveByTriangle(otherT.Sub(triangle{upper, unit}.of(selfT).Matmul(result)), upper, unit)

- name: triangular_solve
  output_differentiability: [true, true]
  self, A: triangularSolveBackward(gradSolution, gradClonedCoefficient, a, solution, triangle{upper, unitriangular}, transpose)
  solution: triangularSolveTangent(selfT, aP, aT, solution, triangle{upper, unitriangular}, transpose)
  cloned_coefficient: aT.Expand(clonedCoefficient.Sizes())

- name: _cholesky_factor
  self: choleskyBackward(grad, factor, upper)
  factor: choleskyTangent(selfT, factor, upper)

- name: cholesky_solve
  self, input2: choleskySolveBackward(grad, input2, result, upper)
  result: choleskySolveTangent(selfT, input2P, input2T, result, upper)

- name: _lu_factor
  self: luBackward(grad, lu, pivots)
  lu: luTangent(selfT, lu, pivots)

- name: _solve_factored
  self, other: solveBackward(grad, self, lu, pivots, result, adjoint)
  lu: non_differentiable
  pivots: non_differentiable
  result: selfP.SolveFactored(otherT.Sub(transposedIf(adjoint, selfT).Matmul(result)), lu, pivots, adjoint)

- name: linalg_det
  self: cofactors(self, result).Mul(perMatrix(grad))
  result: cofactors(selfP, result).Mul(selfT).Sum([]int{-2, -1})

- name: linalg_slogdet
  output_differentiability: [true, true]
  self: inverseTransposed(self).Mul(perMatrix(gradLogabsdet))
  sign: sign.ZerosLike()
  logabsdet: inverseTransposed(selfP).Mul(selfT).Sum([]int{-2, -1})

- name: _tall_qr
  output_differentiability: [true, true]
  self: qrBackward(gradQ, gradR, q, r)
  q, r: qrTangents(selfT, q, r)

- name: linalg_svdvals
  self: singularValuesBackward(grad, self)
  result: singularValuesTangent(selfP, selfT)

- name: _thin_svd
  output_differentiability: [true, true, true]
  self: svdBackward(gradU, gradS, gradVh, u, s, vh)
  u, s, vh: svdTangents(selfT, u, s, vh)

- name: _polar_factor
  self: polarChange(self, grad)
  result: polarChange(selfP, selfT)

- name: linalg_pinv.atol_rtol_tensor
  self: pseudoInverseBackward(grad, self, result)
  atol: non_differentiable
  rtol: non_differentiable
  result: pseudoInverseTangent(selfP, selfT, result)

- name: linalg_eigh
  output_differentiability: [true, true]
  self: symmetricEigenBackward(gradEigenvalues, gradEigenvectors, eigenvalues, eigenvectors)
  eigenvalues, eigenvectors: symmetricEigenTangents(selfT, eigenvalues, eigenvectors)

- name: linalg_eig
  output_differentiability: [true, true]
  self: eigenBackward(gradEigenvalues, gradEigenvectors, eigenvalues, eigenvectors)
  eigenvalues, eigenvectors: eigenTangents(selfT, eigenvalues, eigenvectors)

- name: linalg_matrix_exp
  self: exponentialChange(tr(self), grad)
  result: exponentialChange(selfP, selfT)

- name: linalg_matrix_sqrth
  self: squareRootChange(result, grad)
  result: squareRootChange(result, selfT)
