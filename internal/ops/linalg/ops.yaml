# _check_info raises where info is not 0. In the message, "{}" stands for its value.

- func: _check_info(Tensor self, str message) -> Tensor
  lowering: checkInfo
  variants: none

# Triangular systems

- func: _solve_by_triangle(Tensor self, Tensor other, bool upper, bool unit=False) -> Tensor
  lowering: solveByTriangle
  variants: none

- func: linalg_solve_triangular(Tensor self, Tensor B, *, bool upper, bool left=True, bool unitriangular=False) -> Tensor
  decomposition: solveTriangular
  variants: linalg

- func: triangular_solve(Tensor self, Tensor A, bool upper=True, bool transpose=False, bool unitriangular=False) -> (Tensor solution, Tensor cloned_coefficient)
  decomposition: triangularSolve

# Cholesky

- func: _cholesky_factor(Tensor self, bool upper) -> (Tensor factor, Tensor info)
  lowering: choleskyFactor
  variants: none

- func: linalg_cholesky_ex(Tensor self, *, bool upper=False, bool check_errors=False) -> (Tensor L, Tensor info)
  decomposition: choleskyWithInfo
  variants: linalg

- func: linalg_cholesky(Tensor self, *, bool upper=False) -> Tensor
  decomposition: cholesky
  variants: linalg

- func: cholesky_solve(Tensor self, Tensor input2, bool upper=False) -> Tensor
  decomposition: choleskySolve

- func: cholesky_inverse(Tensor self, bool upper=False) -> Tensor
  decomposition: choleskyInverse

# LU

- func: _lu_factor(Tensor self) -> (Tensor lu, Tensor pivots, Tensor info)
  lowering: luFactor
  variants: none

- func: _row_order(Tensor self, SymInt rows) -> Tensor
  lowering: rowOrder
  variants: none

- func: linalg_lu_factor_ex(Tensor self, *, bool pivot=True, bool check_errors=False) -> (Tensor LU, Tensor pivots, Tensor info)
  decomposition: luWithInfo
  variants: linalg

- func: linalg_lu_factor(Tensor self, *, bool pivot=True) -> (Tensor LU, Tensor pivots)
  decomposition: luPacked
  variants: linalg

- func: linalg_lu(Tensor self, *, bool pivot=True) -> (Tensor P, Tensor L, Tensor U)
  decomposition: luUnpacked
  variants: linalg

- func: lu_unpack(Tensor LU_data, Tensor LU_pivots, bool unpack_data=True, bool unpack_pivots=True) -> (Tensor P, Tensor L, Tensor U)
  decomposition: luUnpack
  variants: function

- func: linalg_lu_solve(Tensor LU, Tensor pivots, Tensor B, *, bool left=True, bool adjoint=False) -> Tensor
  decomposition: luSolve
  variants: linalg

- func: lu_solve(Tensor self, Tensor LU_data, Tensor LU_pivots) -> Tensor
  decomposition: luSolveOperandFirst

# Square systems. _solve_factored computes with the factors of self, and is differentiated by self.

- func: _solve_factored(Tensor self, Tensor other, Tensor lu, Tensor pivots, bool adjoint) -> Tensor
  decomposition: solveFactored
  variants: none

- func: linalg_solve_ex(Tensor A, Tensor B, *, bool left=True, bool check_errors=False) -> (Tensor result, Tensor info)
  decomposition: solveWithInfo
  variants: linalg

- func: linalg_solve(Tensor A, Tensor B, *, bool left=True) -> Tensor
  decomposition: solve
  variants: linalg
  public: Solve(b *Tensor)
  doc: returns the x for which t.MatMul(x) is b, where t is a square matrix or a batch of them.

- func: linalg_inv_ex(Tensor self, *, bool check_errors=False) -> (Tensor inverse, Tensor info)
  decomposition: inverseWithInfo
  variants: linalg

- func: linalg_inv(Tensor self) -> Tensor
  decomposition: inverse
  aliases: inverse
  public: Inverse()
  doc: returns the inverse of each matrix in the last two dimensions.

- func: linalg_tensorinv(Tensor self, int ind=2) -> Tensor
  decomposition: tensorInverse
  variants: linalg

- func: linalg_tensorsolve(Tensor self, Tensor other, int[]? dims=None) -> Tensor
  decomposition: tensorSolve
  variants: linalg

- func: linalg_det(Tensor self) -> Tensor
  decomposition: determinant
  aliases: det

- func: linalg_slogdet(Tensor self) -> (Tensor sign, Tensor logabsdet)
  decomposition: signedLogDeterminant
  aliases: slogdet

- func: logdet(Tensor self) -> Tensor
  decomposition: logDeterminant

# QR

- func: _tall_qr(Tensor self, bool complete=False) -> (Tensor q, Tensor r)
  lowering: tallQR
  variants: none

- func: linalg_qr(Tensor self, str mode='reduced') -> (Tensor Q, Tensor R)
  decomposition: qr
  variants: linalg

- func: geqrf(Tensor self) -> (Tensor a, Tensor tau)
  lowering: reflectors

- func: linalg_householder_product(Tensor self, Tensor tau) -> Tensor
  decomposition: householderProduct
  aliases: orgqr

- func: ormqr(Tensor self, Tensor input2, Tensor input3, bool left=True, bool transpose=False) -> Tensor
  decomposition: multiplyByQ

# Singular values

- func: linalg_svdvals(Tensor self, *, str? driver=None) -> Tensor
  lowering: singularValues
  variants: linalg

- func: _thin_svd(Tensor self) -> (Tensor u, Tensor s, Tensor vh)
  lowering: thinSVD
  variants: none

- func: linalg_svd(Tensor self, bool full_matrices=True, *, str? driver=None) -> (Tensor U, Tensor S, Tensor Vh)
  decomposition: svd
  variants: linalg

- func: svd(Tensor self, bool some=True, bool compute_uv=True) -> (Tensor U, Tensor S, Tensor V)
  decomposition: svdUntransposed

- func: _polar_factor(Tensor self) -> Tensor
  decomposition: polarFactor
  variants: none

- func: linalg_polar(Tensor self) -> (Tensor U, Tensor H)
  decomposition: polar
  variants: linalg

- func: linalg_cond(Tensor self, Scalar? p=None) -> Tensor
  decomposition: condition
  variants: linalg

- func: linalg_cond.p_str(Tensor self, str p) -> Tensor
  decomposition: namedCondition
  variants: linalg

- func: linalg_matrix_rank.atol_rtol_tensor(Tensor self, *, Tensor? atol=None, Tensor? rtol=None, bool hermitian=False) -> Tensor
  decomposition: rank
  numbers: true
  variants: linalg

- func: linalg_matrix_rank.tol_tensor(Tensor self, Tensor tol, bool hermitian=False) -> Tensor
  decomposition: rankAbove
  numbers: true
  variants: linalg

- func: linalg_pinv.atol_rtol_tensor(Tensor self, *, Tensor? atol=None, Tensor? rtol=None, bool hermitian=False) -> Tensor
  decomposition: pseudoInverse
  numbers: true
  variants: linalg

- func: linalg_pinv.rcond_tensor(Tensor self, Tensor rcond, bool hermitian=False) -> Tensor
  decomposition: pseudoInverseAbove
  numbers: true
  variants: linalg

- func: pinverse(Tensor self, float rcond=1e-15) -> Tensor
  decomposition: pinverse

- func: linalg_lstsq(Tensor self, Tensor other, float? rcond=None, *, str? driver=None) -> (Tensor solution, Tensor residuals, Tensor rank, Tensor singular_values)
  decomposition: leastSquares
  variants: linalg

# Eigenvalues

- func: linalg_eigh(Tensor self, str UPLO='L') -> (Tensor eigenvalues, Tensor eigenvectors)
  lowering: symmetricEigen
  variants: linalg

- func: linalg_eigvalsh(Tensor self, str UPLO='L') -> Tensor
  decomposition: symmetricEigenvalues
  variants: linalg

- func: linalg_eig(Tensor self) -> (Tensor eigenvalues, Tensor eigenvectors)
  lowering: eigen
  variants: linalg

- func: linalg_eigvals(Tensor self) -> Tensor
  decomposition: eigenvalues
  variants: linalg

# Functions of a matrix

- func: linalg_matrix_power(Tensor self, int n) -> Tensor
  decomposition: power
  aliases: matrix_power

- func: linalg_matrix_exp(Tensor self) -> Tensor
  lowering: exponential
  aliases: matrix_exp

- func: linalg_matrix_sqrth(Tensor self) -> Tensor
  decomposition: squareRoot
  variants: linalg

# Products

- func: linalg_cross(Tensor self, Tensor other, *, int dim=-1) -> Tensor
  decomposition: cross
  variants: linalg

- func: cross(Tensor self, Tensor other, int? dim=None) -> Tensor
  decomposition: crossAlongFirst

- func: linalg_vecdot(Tensor x, Tensor y, *, int dim=-1) -> Tensor
  decomposition: vectorDot
  variants: linalg

- func: linalg_vander(Tensor x, *, SymInt? N=None) -> Tensor
  decomposition: vandermonde
  variants: linalg

- func: vander(Tensor x, SymInt? N=None, bool increasing=False) -> Tensor
  decomposition: orderedVandermonde
  variants: function

- func: adjoint(Tensor(a) self) -> Tensor(a)
  decomposition: conjugateTranspose

- func: linalg_diagonal(Tensor(a) self, *, int offset=0, int dim1=-2, int dim2=-1) -> Tensor(a)
  decomposition: diagonal
  variants: linalg

- func: linalg_multi_dot(Tensor[] tensors) -> Tensor
  decomposition: chainProduct
  variants: linalg
