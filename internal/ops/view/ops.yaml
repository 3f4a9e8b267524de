- func: alias(Tensor(a) self) -> Tensor(a)
  view: alias
  variants: none

- func: detach(Tensor(a) self) -> Tensor(a)
  view: alias
  public: Detach()
  doc: returns a view of t that gradients do not flow through.

- func: as_strided(Tensor(a) self, SymInt[] size, SymInt[] stride, SymInt? storage_offset=None) -> Tensor(a)
  view: asStrided
  inplace: true

# Other shapes

- func: view(Tensor(a) self, SymInt[] size) -> Tensor(a)
  view: view
  variants: method

- func: view.dtype(Tensor(a) self, ScalarType dtype) -> Tensor(a)
  view: viewDType
  variants: method
  go: ViewDType

- func: view_as(Tensor(a) self, Tensor other) -> Tensor(a)
  decomposition: viewAs
  variants: method

- func: reshape(Tensor(a) self, SymInt[] shape) -> Tensor(a)
  decomposition: reshape
  public: Reshape(shape ...int)
  doc: >-
    returns the elements of t in another shape, in which one size may be -1 for "the rest". It is a view if the layout
    allows one, and otherwise a copy.

- func: reshape_as(Tensor(a) self, Tensor other) -> Tensor(a)
  decomposition: reshapeAs
  variants: method

- func: contiguous(Tensor(a) self, *, MemoryFormat memory_format=contiguous_format) -> Tensor(a)
  decomposition: contiguous
  variants: method

- func: flatten.using_ints(Tensor(a) self, int start_dim=0, int end_dim=-1) -> Tensor(a)
  decomposition: flatten
  public: Flatten(first, last int)
  doc: merges the dimensions from first to last, both included, as [Tensor.Reshape] would.

- func: ravel(Tensor(a) self) -> Tensor(a)
  decomposition: ravel

- func: unflatten.int(Tensor(a) self, int dim, SymInt[] sizes) -> Tensor(a)
  decomposition: unflatten

- func: squeeze.dims(Tensor(a) self, int[1]? dim=None) -> Tensor(a)
  view: squeeze
  inplace: true
  public: Squeeze(dims ...int)
  doc: returns a view without those of dims that have size 1, or without all such dimensions if none is given.

- func: unsqueeze(Tensor(a) self, int dim) -> Tensor(a)
  view: unsqueeze
  inplace: true
  public: Unsqueeze(dim int)
  doc: returns a view with a new dimension of size 1 at position dim.

- func: expand(Tensor(a) self, SymInt[] size, *, bool implicit=False) -> Tensor(a)
  view: expand
  variants: method
  public: Expand(shape ...int)
  doc: returns a view in which dimensions of size 1 are repeated to fill shape. A size of -1 keeps its dimension.

- func: expand_as(Tensor(a) self, Tensor other) -> Tensor(a)
  decomposition: expandAs
  variants: method

- func: broadcast_to(Tensor(a) self, SymInt[] size) -> Tensor(a)
  decomposition: broadcastTo

- func: broadcast_tensors(Tensor(a)[] tensors) -> Tensor(a)[]
  decomposition: broadcastTensors
  variants: function

- func: meshgrid.indexing(Tensor(a)[] tensors, *, str? indexing=None) -> Tensor(a)[]
  decomposition: meshgrid
  variants: function

- func: atleast_1d(Tensor(a) self) -> Tensor(a)
  decomposition: atLeast(1)
  variants: function

- func: atleast_1d.Sequence(Tensor(a)[] tensors) -> Tensor(a)[]
  decomposition: eachAtLeast(1)
  variants: function

- func: atleast_2d(Tensor(a) self) -> Tensor(a)
  decomposition: atLeast(2)
  variants: function

- func: atleast_2d.Sequence(Tensor(a)[] tensors) -> Tensor(a)[]
  decomposition: eachAtLeast(2)
  variants: function

- func: atleast_3d(Tensor(a) self) -> Tensor(a)
  decomposition: atLeast(3)
  variants: function

- func: atleast_3d.Sequence(Tensor(a)[] tensors) -> Tensor(a)[]
  decomposition: eachAtLeast(3)
  variants: function

# Other orders of dimensions

- func: permute(Tensor(a) self, int[] dims) -> Tensor(a)
  view: permute
  public: Permute(dims ...int)
  doc: returns a view whose dimension i is dimension dims[i] of t.

- func: transpose.int(Tensor(a) self, int dim0, int dim1) -> Tensor(a)
  view: transpose
  inplace: true
  public: Transpose(dim0, dim1 int)
  doc: returns a view with two dimensions swapped.

- func: swapdims(Tensor(a) self, int dim0, int dim1) -> Tensor(a)
  decomposition: ops.Value.Transpose
  inplace: true

- func: swapaxes(Tensor(a) self, int axis0, int axis1) -> Tensor(a)
  decomposition: ops.Value.Transpose
  inplace: true

- func: t(Tensor(a) self) -> Tensor(a)
  decomposition: transposeMatrix
  inplace: true

- func: movedim.intlist(Tensor(a) self, int[1] source, int[1] destination) -> Tensor(a)
  decomposition: movedim
  aliases: moveaxis

# Parts

- func: select.int(Tensor(a) self, int dim, SymInt index) -> Tensor(a)
  view: selectIndex
  public: Select(dim, index int)
  doc: >-
    returns a view of the slice at one position along dim, which the result lacks. A negative index counts from the
    end.

- func: slice.Tensor(Tensor(a) self, int dim=0, SymInt? start=None, SymInt? end=None, SymInt step=1) -> Tensor(a)
  view: slice
  variants: none
  public: Slice(dim, start, end int)
  doc: >-
    returns a view of the positions from start up to but not including end along dim. As in Python, negative bounds
    count from the end, and bounds out of range are clipped.

- func: narrow(Tensor(a) self, int dim, SymInt start, SymInt length) -> Tensor(a)
  decomposition: narrow

- func: narrow.Tensor(Tensor(a) self, int dim, Tensor start, SymInt length) -> Tensor(a)
  decomposition: narrowFrom

- func: diagonal(Tensor(a) self, int offset=0, int dim1=0, int dim2=1) -> Tensor(a)
  view: diagonal
  public: Diagonal(offset, dim0, dim1 int)
  doc: >-
    returns a view without dim0 and dim1, whose last dimension runs along their diagonal: offset 0 for the main one, 1
    for the next above it.

- func: unfold(Tensor(a) self, int dimension, int size, int step) -> Tensor(a)
  view: unfold
  variants: method

- func: split_with_sizes(Tensor(a) self, SymInt[] split_sizes, int dim=0) -> Tensor(a)[]
  view: splitWithSizes
  public: Split(sizes []int, dim int)
  doc: cuts t along dim into views of the given sizes.

- func: split.Tensor(Tensor(a) self, SymInt split_size, int dim=0) -> Tensor(a)[]
  decomposition: split
  aliases: unsafe_split

- func: split.sizes(Tensor(a) self, SymInt[] split_size, int dim=0) -> Tensor(a)[]
  decomposition: splitSizes

- func: chunk(Tensor(a) self, int chunks, int dim=0) -> Tensor(a)[]
  decomposition: chunk
  aliases: unsafe_chunk

- func: unbind.int(Tensor(a) self, int dim=0) -> Tensor(a)[]
  view: unbind
  public: Unbind(dim int)
  doc: returns a view of each slice along dim, as [Tensor.Select] would.

- func: tensor_split.tensor_indices_or_sections(Tensor(a) self, Tensor tensor_indices_or_sections, int dim=0) -> Tensor(a)[]
  decomposition: splitByTensor
  go: TensorSplitByTensor

- func: tensor_split.sections(Tensor(a) self, SymInt sections, int dim=0) -> Tensor(a)[]
  decomposition: splitEvenly

- func: tensor_split.indices(Tensor(a) self, SymInt[] indices, int dim=0) -> Tensor(a)[]
  decomposition: splitAt

- func: hsplit.int(Tensor(a) self, int sections) -> Tensor(a)[]
  decomposition: horizontal.evenly

- func: hsplit.array(Tensor(a) self, int[] indices) -> Tensor(a)[]
  decomposition: horizontal.at

- func: vsplit.int(Tensor(a) self, int sections) -> Tensor(a)[]
  decomposition: vertical.evenly

- func: vsplit.array(Tensor(a) self, int[] indices) -> Tensor(a)[]
  decomposition: vertical.at

- func: dsplit.int(Tensor(a) self, int sections) -> Tensor(a)[]
  decomposition: depthwise.evenly

- func: dsplit.array(Tensor(a) self, int[] indices) -> Tensor(a)[]
  decomposition: depthwise.at

# Complex numbers

- func: view_as_real(Tensor(a) self) -> Tensor(a)
  view: viewAsReal
  variants: function

- func: view_as_complex(Tensor(a) self) -> Tensor(a)
  view: viewAsComplex
  variants: function

- func: real(Tensor(a) self) -> Tensor(a)
  decomposition: realPart
  variants: function
  public: Real()
  doc: returns a view of the real parts.

- func: imag(Tensor(a) self) -> Tensor(a)
  decomposition: imaginaryPart
  variants: function
  public: Imag()
  doc: returns a view of the imaginary parts of a complex tensor.

- func: conj(Tensor(a) self) -> Tensor(a)
  decomposition: conjugate
  aliases: conj_physical

- func: resolve_conj(Tensor(a) self) -> Tensor(a)
  decomposition: itself
  aliases: resolve_neg

- func: complex(Tensor real, Tensor imag) -> Tensor
  decomposition: fromParts
  variants: function

- func: polar(Tensor abs, Tensor angle) -> Tensor
  decomposition: polar
  variants: function

# Copies of views

- func: alias_copy(Tensor self) -> Tensor
  decomposition: aliasCopy
  variants: function

- func: view_copy(Tensor self, SymInt[] size) -> Tensor
  decomposition: viewCopy
  variants: function

- func: permute_copy(Tensor self, int[] dims) -> Tensor
  decomposition: permuteCopy
  variants: function

- func: transpose_copy.int(Tensor self, int dim0, int dim1) -> Tensor
  decomposition: transposeCopy
  variants: function

- func: t_copy(Tensor self) -> Tensor
  decomposition: transposeMatrixCopy
  variants: function

- func: narrow_copy(Tensor self, int dim, SymInt start, SymInt length) -> Tensor
  decomposition: narrowCopy

- func: as_strided_copy(Tensor self, SymInt[] size, SymInt[] stride, SymInt? storage_offset=None) -> Tensor
  decomposition: asStridedCopy
  variants: function

- func: diagonal_copy(Tensor self, int offset=0, int dim1=0, int dim2=1) -> Tensor
  decomposition: diagonalCopy
  variants: function

- func: expand_copy(Tensor self, SymInt[] size) -> Tensor
  decomposition: expandCopy
  variants: function

- func: select_copy.int(Tensor self, int dim, SymInt index) -> Tensor
  decomposition: selectCopy
  variants: function

- func: squeeze_copy.dims(Tensor self, int[1]? dim=None) -> Tensor
  decomposition: squeezeCopy
  variants: function

- func: unsqueeze_copy(Tensor self, int dim) -> Tensor
  decomposition: unsqueezeCopy
  variants: function

- func: unfold_copy(Tensor self, int dimension, int size, int step) -> Tensor
  decomposition: unfoldCopy
  variants: function

- func: split_with_sizes_copy(Tensor self, SymInt[] split_sizes, int dim=0) -> Tensor[]
  decomposition: splitWithSizesCopy
  variants: function

- func: unbind_copy.int(Tensor self, int dim=0) -> Tensor[]
  decomposition: unbindCopy
  variants: function
