# Joining

- func: cat(Tensor[] tensors, int dim=0) -> Tensor
  lowering: cat
  variants: function
  aliases: concat, concatenate
  public: func Cat(tensors []*Tensor, dim int)
  doc: joins tensors along a dimension that they have.

- func: stack(Tensor[] tensors, int dim=0) -> Tensor
  decomposition: stack
  variants: function
  public: func Stack(tensors []*Tensor, dim int)
  doc: joins tensors of one shape along a new dimension.

- func: hstack(Tensor[] tensors) -> Tensor
  decomposition: stackHorizontally
  variants: function

- func: vstack(Tensor[] tensors) -> Tensor
  decomposition: stackVertically
  variants: function
  aliases: row_stack

- func: dstack(Tensor[] tensors) -> Tensor
  decomposition: stackDepthwise
  variants: function

- func: column_stack(Tensor[] tensors) -> Tensor
  decomposition: stackColumns
  variants: function

- func: cartesian_prod(Tensor[] tensors) -> Tensor
  decomposition: cartesianProduct
  variants: function

- func: constant_pad_nd(Tensor self, SymInt[] pad, Scalar value=0) -> Tensor
  lowering: constantPad
  variants: function
  public: Pad(widths []int, value Number)
  doc: surrounds t with value. The widths come in pairs, before and after, starting with the last dimension.

# Repeating

- func: repeat(Tensor self, SymInt[] repeats) -> Tensor
  lowering: repeat
  variants: method
  public: Repeat(counts ...int)
  doc: tiles t the given number of times along each dimension.

- func: tile(Tensor self, SymInt[] dims) -> Tensor
  decomposition: tile

- func: repeat_interleave.self_Tensor(Tensor self, Tensor repeats, int? dim=None, *, SymInt? output_size=None) -> Tensor
  decomposition: repeatEachBy
  go: RepeatInterleaveBy

- func: repeat_interleave.self_int(Tensor self, SymInt repeats, int? dim=None, *, SymInt? output_size=None) -> Tensor
  decomposition: repeatEach

- func: repeat_interleave.Tensor(Tensor repeats, *, SymInt? output_size=None) -> Tensor
  decomposition: repeatPositions
  variants: function

- func: kron(Tensor self, Tensor other) -> Tensor
  decomposition: kronecker

# Reordering

- func: flip(Tensor self, int[] dims) -> Tensor
  lowering: flip
  public: Flip(dims ...int)
  doc: reverses the order of the elements along dims.

- func: fliplr(Tensor self) -> Tensor
  decomposition: flipAlong(1)

- func: flipud(Tensor self) -> Tensor
  decomposition: flipAlong(0)

- func: roll(Tensor self, SymInt[1] shifts, int[1] dims=[]) -> Tensor
  lowering: roll
  public: Roll(shift, dim int)
  doc: moves the elements along dim by shift places. Those that fall off one end come in at the other.

- func: rot90(Tensor self, int k=1, int[] dims=[0,1]) -> Tensor
  decomposition: rotate

# Triangles and diagonals

- func: tril(Tensor self, SymInt diagonal=0) -> Tensor
  lowering: lowerTriangle
  inplace: true
  public: Tril(diagonal int)
  doc: >-
    returns a copy of t with zeros above a diagonal of its last two dimensions: 0 for the main one, 1 for the next
    above it.

- func: triu(Tensor self, SymInt diagonal=0) -> Tensor
  lowering: upperTriangle
  inplace: true
  public: Triu(diagonal int)
  doc: is like [Tensor.Tril], but puts the zeros below the diagonal.

- func: diag(Tensor self, int diagonal=0) -> Tensor
  decomposition: toOrFromDiagonal

- func: diagflat(Tensor self, int offset=0) -> Tensor
  decomposition: diagFlat

- func: diag_embed(Tensor self, int offset=0, int dim1=-2, int dim2=-1) -> Tensor
  decomposition: diagEmbed

- func: fill_diagonal_(Tensor(a!) self, Scalar fill_value, bool wrap=False) -> Tensor(a!)
  decomposition: fillDiagonal
  variants: method

# Replacing a part

- func: slice_scatter(Tensor self, Tensor src, int dim=0, SymInt? start=None, SymInt? end=None, SymInt step=1) -> Tensor
  lowering: sliceScatter

- func: select_scatter(Tensor self, Tensor src, int dim, SymInt index) -> Tensor
  lowering: selectScatter

- func: diagonal_scatter(Tensor self, Tensor src, int offset=0, int dim1=0, int dim2=1) -> Tensor
  lowering: diagonalScatter

- func: as_strided_scatter(Tensor self, Tensor src, SymInt[] size, SymInt[] stride, SymInt? storage_offset=None) -> Tensor
  decomposition: asStridedScatter

- func: block_diag(Tensor[] tensors) -> Tensor
  decomposition: blockDiagonal
  variants: function
