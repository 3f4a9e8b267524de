# From a shape

- func: empty.memory_format(SymInt[] size, *, ScalarType? dtype=None, MemoryFormat? memory_format=None) -> Tensor
  lowering: empty
  variants: function
  factory: true

- func: empty_strided(SymInt[] size, SymInt[] stride, *, ScalarType? dtype=None) -> Tensor
  decomposition: emptyStrided
  variants: function
  factory: true

- func: zeros(SymInt[] size, *, ScalarType? dtype=None) -> Tensor
  decomposition: filled(0)
  variants: function
  factory: true
  public: func Zeros(dtype DType, shape ...int)
  doc: returns a tensor of zeros.

- func: ones(SymInt[] size, *, ScalarType? dtype=None) -> Tensor
  decomposition: filled(1)
  variants: function
  factory: true
  public: func Ones(dtype DType, shape ...int)
  doc: returns a tensor of ones.

- func: full(SymInt[] size, Scalar fill_value, *, ScalarType? dtype=None) -> Tensor
  lowering: full
  variants: function
  factory: true
  public: func Full(dtype DType, fillValue Number, shape ...int)
  doc: returns a tensor whose elements are all the same.

- func: scalar_tensor(Scalar s, *, ScalarType? dtype=None) -> Tensor
  decomposition: scalarTensor
  variants: function
  factory: true

- func: eye.m(SymInt n, SymInt? m=None, *, ScalarType? dtype=None) -> Tensor
  lowering: eye
  variants: function
  factory: true
  public: func Eye(dtype DType, n int)
  doc: returns the identity matrix of n rows.

# From another tensor

- func: empty_like(Tensor self, *, ScalarType? dtype=None, MemoryFormat? memory_format=None) -> Tensor
  lowering: filledLike(0)
  variants: function
  factory: true

- func: zeros_like(Tensor self, *, ScalarType? dtype=None, MemoryFormat? memory_format=None) -> Tensor
  lowering: filledLike(0)
  variants: function
  factory: true
  public: ZerosLike()
  doc: returns zeros of the shape and dtype of t.

- func: ones_like(Tensor self, *, ScalarType? dtype=None, MemoryFormat? memory_format=None) -> Tensor
  lowering: filledLike(1)
  variants: function
  factory: true
  public: OnesLike()
  doc: returns ones of the shape and dtype of t.

- func: full_like(Tensor self, Scalar fill_value, *, ScalarType? dtype=None, MemoryFormat? memory_format=None) -> Tensor
  lowering: fullLike
  variants: function
  factory: true

- func: new_empty(Tensor self, SymInt[] size, *, ScalarType? dtype=None) -> Tensor
  decomposition: newFilled(0)
  variants: method
  factory: true

- func: new_zeros(Tensor self, SymInt[] size, *, ScalarType? dtype=None) -> Tensor
  decomposition: newFilled(0)
  variants: method
  factory: true

- func: new_ones(Tensor self, SymInt[] size, *, ScalarType? dtype=None) -> Tensor
  decomposition: newFilled(1)
  variants: method
  factory: true

- func: new_full(Tensor self, SymInt[] size, Scalar fill_value, *, ScalarType? dtype=None) -> Tensor
  decomposition: newFull
  variants: method
  factory: true

# Ranges

- func: arange(Scalar end, *, ScalarType? dtype=None) -> Tensor
  decomposition: arangeTo
  variants: function
  factory: true

- func: arange.start_step(Scalar start, Scalar end, Scalar step=1, *, ScalarType? dtype=None) -> Tensor
  lowering: arange
  variants: function
  factory: true
  public: func Arange(dtype DType, start, end, step Number)
  doc: returns the vector start, start + step and so on, up to but not including end.

- func: linspace.Tensor_Tensor(Tensor start, Tensor end, int steps, *, ScalarType? dtype=None) -> Tensor
  lowering: linspace
  variants: function
  factory: true
  numbers: true
  public: func Linspace(dtype DType, start, end Number, count int)
  doc: returns a vector of count evenly spaced values, of which the first is start and the last is end.

- func: logspace.Tensor_Tensor(Tensor start, Tensor end, int steps, float base=10.0, *, ScalarType? dtype=None) -> Tensor
  lowering: logspace
  variants: function
  factory: true
  numbers: true

- func: hann_window.periodic(int window_length, bool periodic=True, *, ScalarType? dtype=None) -> Tensor
  decomposition: hannWindow
  variants: function
  factory: true

- func: hamming_window.periodic_alpha_beta(int window_length, bool periodic=True, float alpha=0.54, float beta=0.46, *, ScalarType? dtype=None) -> Tensor
  decomposition: hammingWindow
  variants: function
  factory: true

- func: bartlett_window.periodic(int window_length, bool periodic=True, *, ScalarType? dtype=None) -> Tensor
  decomposition: bartlettWindow
  variants: function
  factory: true

- func: blackman_window.periodic(int window_length, bool periodic=True, *, ScalarType? dtype=None) -> Tensor
  decomposition: blackmanWindow
  variants: function
  factory: true

- func: kaiser_window.beta(int window_length, bool periodic=True, float beta=12.0, *, ScalarType? dtype=None) -> Tensor
  decomposition: kaiserWindow
  variants: function
  factory: true
