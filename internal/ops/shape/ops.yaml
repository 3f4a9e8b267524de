# Joining

- func: cat(Tensor[] tensors, int dim=0) -> Tensor
  lowering: cat
  variants: function
  aliases: concat, concatenate

- func: stack(Tensor[] tensors, int dim=0) -> Tensor
  decomposition: stack
  variants: function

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

# Repeating

- func: repeat(Tensor self, SymInt[] repeats) -> Tensor
  lowering: repeat
  variants: method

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

- func: fliplr(Tensor self) -> Tensor
  decomposition: flipAlong(1)

- func: flipud(Tensor self) -> Tensor
  decomposition: flipAlong(0)

- func: roll(Tensor self, SymInt[1] shifts, int[1] dims=[]) -> Tensor
  lowering: roll

- func: rot90(Tensor self, int k=1, int[] dims=[0,1]) -> Tensor
  decomposition: rotate

# Triangles and diagonals

- func: tril(Tensor self, SymInt diagonal=0) -> Tensor
  lowering: lowerTriangle
  inplace: true

- func: triu(Tensor self, SymInt diagonal=0) -> Tensor
  lowering: upperTriangle
  inplace: true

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
