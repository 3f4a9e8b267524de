# Subscripts. The two entries with an underscore take no masks, so they need no data.

- func: index.Tensor(Tensor self, Tensor?[] indices) -> Tensor
  decomposition: index
  variants: none
  public: Index(indices ...*Tensor)
  doc: >-
    selects elements as PyTorch's t[i, j, ...] does when i and j are integer or [Bool] tensors. A nil index keeps its
    whole dimension.

- func: _index(Tensor self, Tensor?[] indices) -> Tensor
  lowering: indexByPosition
  variants: none
  go: IndexByPosition

- func: index_put(Tensor self, Tensor?[] indices, Tensor values, bool accumulate=False) -> Tensor
  decomposition: indexPut
  inplace: true
  public: IndexPut(indices []*Tensor, values *Tensor)
  doc: returns a copy of t with values in the places that [Tensor.Index] would select.

- func: _index_put(Tensor self, Tensor?[] indices, Tensor values, bool accumulate=False) -> Tensor
  lowering: putByPosition
  variants: none
  go: PutByPosition

- func: take(Tensor self, Tensor index) -> Tensor
  decomposition: take

- func: put(Tensor self, Tensor index, Tensor source, bool accumulate=False) -> Tensor
  decomposition: put
  inplace: true

# Whole slices along one dimension

- func: index_select(Tensor self, int dim, Tensor index) -> Tensor
  lowering: indexSelect
  public: IndexSelect(dim int, index *Tensor)
  doc: takes the slices along dim whose positions the integer vector index lists.

- func: index_add(Tensor self, int dim, Tensor index, Tensor source, *, Scalar alpha=1) -> Tensor
  lowering: indexAdd
  inplace: true

- func: index_copy(Tensor self, int dim, Tensor index, Tensor source) -> Tensor
  lowering: indexCopy
  inplace: true

- func: index_fill.int_Tensor(Tensor self, int dim, Tensor index, Tensor value) -> Tensor
  decomposition: indexFill
  inplace: true
  numbers: true

# Single elements along one dimension

- func: gather(Tensor self, int dim, Tensor index, *, bool sparse_grad=False) -> Tensor
  lowering: gather
  public: Gather(dim int, index *Tensor)
  doc: looks up each element of index along dim. For a matrix and dim 1, result[i][j] = t[i][index[i][j]].

- func: take_along_dim(Tensor self, Tensor indices, int? dim=None) -> Tensor
  decomposition: takeAlongDim

- func: scatter.src(Tensor self, int dim, Tensor index, Tensor src) -> Tensor
  lowering: scatter
  inplace: true
  public: Scatter(dim int, index, source *Tensor)
  doc: returns a copy of t with source written along dim. For a matrix and dim 1, result[i][index[i][j]] = source[i][j].

- func: scatter.value(Tensor self, int dim, Tensor index, Scalar value) -> Tensor
  decomposition: scatterValue
  inplace: true

- func: scatter.reduce(Tensor self, int dim, Tensor index, Tensor src, *, str reduce) -> Tensor
  decomposition: scatterCombining
  inplace: true
  go: ScatterCombining

- func: scatter.value_reduce(Tensor self, int dim, Tensor index, Scalar value, *, str reduce) -> Tensor
  decomposition: scatterValueCombining
  inplace: true

- func: scatter_add(Tensor self, int dim, Tensor index, Tensor src) -> Tensor
  lowering: scatterAdd
  inplace: true
  public: ScatterAdd(dim int, index, source *Tensor)
  doc: is like [Tensor.Scatter], but adds to the elements of t.

- func: scatter_reduce.two(Tensor self, int dim, Tensor index, Tensor src, str reduce, *, bool include_self=True) -> Tensor
  lowering: scatterReduce
  inplace: true

# Masks

- func: nonzero(Tensor self) -> Tensor
  decomposition: nonzero
  public: Nonzero()
  doc: returns a matrix with one row for each element that is not zero, holding its position.

- func: argwhere(Tensor self) -> Tensor
  decomposition: nonzero

- func: nonzero_numpy(Tensor self) -> Tensor[]
  decomposition: nonzeroColumns
  variants: none

- func: where(Tensor condition) -> Tensor[]
  decomposition: nonzeroColumns
  variants: function
  go: WhereTrue

- func: masked_select(Tensor self, Tensor mask) -> Tensor
  decomposition: maskedSelect

- func: masked_scatter(Tensor self, Tensor mask, Tensor source) -> Tensor
  lowering: maskedScatter
  inplace: true

- func: bincount(Tensor self, Tensor? weights=None, SymInt minlength=0) -> Tensor
  decomposition: binCount

- func: index_reduce(Tensor self, int dim, Tensor index, Tensor source, str reduce, *, bool include_self=True) -> Tensor
  decomposition: indexReduce
  inplace: true

# Lists of positions whose length does not depend on data

- func: nonzero_static(Tensor self, *, SymInt size, int fill_value=-1) -> Tensor
  decomposition: firstNonzero

- func: unravel_index(Tensor indices, SymInt[1] shape) -> Tensor[]
  decomposition: unravelIndex
  variants: function

- func: tril_indices(int row, int col, int offset=0, *, ScalarType? dtype=None) -> Tensor
  decomposition: lowerPositions
  variants: function
  factory: true

- func: triu_indices(int row, int col, int offset=0, *, ScalarType? dtype=None) -> Tensor
  decomposition: upperPositions
  variants: function
  factory: true

- func: combinations(Tensor self, int r=2, bool with_replacement=False) -> Tensor
  decomposition: combinations
  variants: function

- func: _subsets(int count, int length, bool repeats) -> Tensor
  lowering: subsets
  variants: none
