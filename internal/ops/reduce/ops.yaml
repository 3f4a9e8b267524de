# Totals

- func: sum.dim_IntList(Tensor self, int[1]? dim=None, bool keepdim=False, *, ScalarType? dtype=None) -> Tensor
  lowering: sum
  public: Sum(dims ...int)
  doc: adds up over dims, which the result lacks, or over all elements if none is given.

- func: mean.dim(Tensor self, int[1]? dim=None, bool keepdim=False, *, ScalarType? dtype=None) -> Tensor
  lowering: mean
  public: Mean(dims ...int)
  doc: averages over dims, which the result lacks, or over all elements if none is given.

- func: prod.dim_int(Tensor self, int? dim=None, bool keepdim=False, *, ScalarType? dtype=None) -> Tensor
  lowering: prod
  public: Prod(dim int)
  doc: multiplies the elements along dim, which the result lacks.

- func: nansum(Tensor self, int[1]? dim=None, bool keepdim=False, *, ScalarType? dtype=None) -> Tensor
  decomposition: nanSum

- func: nanmean(Tensor self, int[1]? dim=None, bool keepdim=False, *, ScalarType? dtype=None) -> Tensor
  decomposition: nanMean

- func: sum_to_size(Tensor(a) self, SymInt[] size) -> Tensor(a)
  decomposition: sumToSize
  variants: method

- func: logsumexp(Tensor self, int[1] dim, bool keepdim=False) -> Tensor
  lowering: logSumExp
  variants: function, method, special
  public: LogSumExp(dim int)
  doc: returns log(sum(exp(t))) along dim, which the result lacks, with no overflow on the way.

- func: trace(Tensor self) -> Tensor
  decomposition: trace

- func: count_nonzero.dim_IntList(Tensor self, int[1]? dim=None) -> Tensor
  decomposition: countNonzero

# Truth

- func: all.dims(Tensor self, int[1]? dim=None, bool keepdim=False) -> Tensor
  lowering: quantifier(graph.Minimum)
  public: All(dims ...int)
  doc: >-
    reports whether no element is zero or false over dims, which the result lacks, or over all elements if none is
    given.

- func: any.dims(Tensor self, int[1]? dim=None, bool keepdim=False) -> Tensor
  lowering: quantifier(graph.Maximum)
  public: Any(dims ...int)
  doc: >-
    reports whether some element is not zero or false over dims, which the result lacks, or over all elements if none
    is given.

- func: equal(Tensor self, Tensor other) -> bool
  decomposition: equal

- func: allclose(Tensor self, Tensor other, float rtol=1e-05, float atol=1e-08, bool equal_nan=False) -> bool
  decomposition: allClose

# Extremes

- func: amax(Tensor self, int[1]? dim=None, bool keepdim=False) -> Tensor
  lowering: highest.values
  public: Max(dims ...int)
  doc: returns the maximum over dims, which the result lacks, or over all elements if none is given.

- func: amin(Tensor self, int[1]? dim=None, bool keepdim=False) -> Tensor
  lowering: lowest.values
  public: Min(dims ...int)
  doc: returns the minimum over dims, which the result lacks, or over all elements if none is given.

- func: aminmax(Tensor self, *, int? dim=None, bool keepdim=False) -> (Tensor min, Tensor max)
  decomposition: bothExtremes

- func: argmax(Tensor self, int? dim=None, bool keepdim=False) -> Tensor
  lowering: highest.position
  public: ArgMax(dim int)
  doc: returns the position of the first largest element along dim, which the result lacks.

- func: argmin(Tensor self, int? dim=None, bool keepdim=False) -> Tensor
  lowering: lowest.position
  public: ArgMin(dim int)
  doc: returns the position of the first smallest element along dim, which the result lacks.

- func: max(Tensor self) -> Tensor
  lowering: highest.overall

- func: max.dim(Tensor self, int dim, bool keepdim=False) -> (Tensor values, Tensor indices)
  lowering: highest.along

- func: max.other(Tensor self, Tensor other) -> Tensor
  decomposition: ops.Value.Maximum

- func: min(Tensor self) -> Tensor
  lowering: lowest.overall

- func: min.dim(Tensor self, int dim, bool keepdim=False) -> (Tensor values, Tensor indices)
  lowering: lowest.along

- func: min.other(Tensor self, Tensor other) -> Tensor
  decomposition: ops.Value.Minimum

# Spread

- func: var.correction(Tensor self, int[1]? dim=None, *, Scalar? correction=None, bool keepdim=False) -> Tensor
  lowering: variance
  public: Var(dims ...int)
  doc: >-
    returns the sample variance (which divides by n - 1) over dims, which the result lacks, or over all elements if
    none is given.

- func: var.dim(Tensor self, int[1]? dim=None, bool unbiased=True, bool keepdim=False) -> Tensor
  decomposition: biased(ops.Value.Var)

- func: var(Tensor self, bool unbiased=True) -> Tensor
  decomposition: biasedOverall(ops.Value.Var)
  go: VarOverall

- func: std.correction(Tensor self, int[1]? dim=None, *, Scalar? correction=None, bool keepdim=False) -> Tensor
  lowering: deviation
  public: Std(dims ...int)
  doc: returns the square root of [Tensor.Var].

- func: std.dim(Tensor self, int[1]? dim=None, bool unbiased=True, bool keepdim=False) -> Tensor
  decomposition: biased(ops.Value.Std)

- func: std(Tensor self, bool unbiased=True) -> Tensor
  decomposition: biasedOverall(ops.Value.Std)
  go: StdOverall

- func: var_mean.correction(Tensor self, int[1]? dim=None, *, Scalar? correction=None, bool keepdim=False) -> (Tensor, Tensor)
  decomposition: withMean(ops.Value.Var)
  variants: function

- func: var_mean.dim(Tensor self, int[1]? dim=None, bool unbiased=True, bool keepdim=False) -> (Tensor, Tensor)
  decomposition: biasedWithMean(ops.Value.Var)
  variants: function

- func: var_mean(Tensor self, bool unbiased=True) -> (Tensor, Tensor)
  decomposition: biasedOverallWithMean(ops.Value.Var)
  variants: function
  go: VarMeanOverall

- func: std_mean.correction(Tensor self, int[1]? dim=None, *, Scalar? correction=None, bool keepdim=False) -> (Tensor, Tensor)
  decomposition: withMean(ops.Value.Std)
  variants: function

- func: std_mean.dim(Tensor self, int[1]? dim=None, bool unbiased=True, bool keepdim=False) -> (Tensor, Tensor)
  decomposition: biasedWithMean(ops.Value.Std)
  variants: function

- func: std_mean(Tensor self, bool unbiased=True) -> (Tensor, Tensor)
  decomposition: biasedOverallWithMean(ops.Value.Std)
  variants: function
  go: StdMeanOverall

# Norms

- func: linalg_vector_norm(Tensor self, Scalar ord=2, int[1]? dim=None, bool keepdim=False, *, ScalarType? dtype=None) -> Tensor
  lowering: vectorNorm
  variants: linalg
  public: Norm(order float64, dims ...int)
  doc: >-
    returns the vector norm of an order, such as 2 for the Euclidean one, over dims, which the result lacks, or over
    all elements if none is given.

- func: linalg_norm(Tensor self, Scalar? ord=None, int[1]? dim=None, bool keepdim=False, *, ScalarType? dtype=None) -> Tensor
  decomposition: linalgNorm
  variants: linalg

- func: linalg_norm.ord_str(Tensor self, str ord, int[1]? dim=None, bool keepdim=False, *, ScalarType? dtype=None) -> Tensor
  decomposition: namedNorm
  variants: linalg

- func: norm.ScalarOpt_dim_dtype(Tensor self, Scalar? p=None, int[1]? dim=None, bool keepdim=False, *, ScalarType? dtype=None) -> Tensor
  decomposition: norm

- func: norm.str(Tensor self, str p, int[1]? dim=None, bool keepdim=False, *, ScalarType? dtype=None) -> Tensor
  decomposition: namedNorm

- func: dist(Tensor self, Tensor other, Scalar p=2) -> Tensor
  decomposition: distance

- func: linalg_matrix_norm(Tensor self, Scalar ord, int[] dim=[-2,-1], bool keepdim=False, *, ScalarType? dtype=None) -> Tensor
  decomposition: matrixNorm
  variants: linalg

- func: linalg_matrix_norm.str_ord(Tensor self, str ord='fro', int[] dim=[-2,-1], bool keepdim=False, *, ScalarType? dtype=None) -> Tensor
  decomposition: namedMatrixNorm
  variants: linalg

- func: renorm(Tensor self, Scalar p, int dim, Scalar maxnorm) -> Tensor
  decomposition: renorm
  inplace: true

# Scans

- func: logcumsumexp(Tensor self, int dim) -> Tensor
  lowering: logCumSumExp

- func: cumsum(Tensor self, int dim, *, ScalarType? dtype=None) -> Tensor
  lowering: cumulativeSum
  inplace: true
  public: CumSum(dim int)
  doc: returns the running sums along dim.

- func: cumprod(Tensor self, int dim, *, ScalarType? dtype=None) -> Tensor
  lowering: cumulativeProduct
  inplace: true

- func: cummax(Tensor self, int dim) -> (Tensor values, Tensor indices)
  lowering: highest.running

- func: cummin(Tensor self, int dim) -> (Tensor values, Tensor indices)
  lowering: lowest.running

- func: diff(Tensor self, int n=1, int dim=-1, Tensor? prepend=None, Tensor? append=None) -> Tensor
  decomposition: diff

- func: trapezoid.x(Tensor y, Tensor x, *, int dim=-1) -> Tensor
  decomposition: trapezoid
  variants: function
  aliases: trapz

- func: trapezoid.dx(Tensor y, *, Scalar dx=1, int dim=-1) -> Tensor
  decomposition: evenTrapezoid
  variants: function
  aliases: trapz

- func: cumulative_trapezoid.x(Tensor y, Tensor x, *, int dim=-1) -> Tensor
  decomposition: runningTrapezoid
  variants: function

- func: cumulative_trapezoid.dx(Tensor y, *, Scalar dx=1, int dim=-1) -> Tensor
  decomposition: runningEvenTrapezoid
  variants: function

# _recur gives y[i] = factors[i] * y[i-1] + terms[i]. With it the derivatives of products need no division.
- func: _recur(Tensor factors, Tensor terms, int dim) -> Tensor
  lowering: recur
  variants: none
