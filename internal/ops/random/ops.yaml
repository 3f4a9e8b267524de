# Filling a tensor

- func: uniform_(Tensor(a!) self, float from=0, float to=1, *, Generator? generator=None) -> Tensor(a!)
  lowering: uniform
  variants: method

- func: normal_(Tensor(a!) self, float mean=0, float std=1, *, Generator? generator=None) -> Tensor(a!)
  lowering: normal
  variants: method

- func: log_normal_(Tensor(a!) self, float mean=1, float std=2, *, Generator? generator=None) -> Tensor(a!)
  lowering: logNormal
  variants: method

- func: exponential_(Tensor(a!) self, float lambd=1, *, Generator? generator=None) -> Tensor(a!)
  lowering: exponential
  variants: method

- func: cauchy_(Tensor(a!) self, float median=0, float sigma=1, *, Generator? generator=None) -> Tensor(a!)
  lowering: cauchy
  variants: method

- func: geometric_(Tensor(a!) self, float p, *, Generator? generator=None) -> Tensor(a!)
  lowering: geometric
  variants: method

- func: bernoulli_.float(Tensor(a!) self, float p=0.5, *, Generator? generator=None) -> Tensor(a!)
  lowering: bernoulliAll
  variants: method
  go: BernoulliFloatInPlace

- func: bernoulli_.Tensor(Tensor(a!) self, Tensor p, *, Generator? generator=None) -> Tensor(a!)
  lowering: bernoulliEach
  variants: method

- func: random_(Tensor(a!) self, *, Generator? generator=None) -> Tensor(a!)
  lowering: anyInteger
  variants: method

- func: random_.to(Tensor(a!) self, int to, *, Generator? generator=None) -> Tensor(a!)
  decomposition: integerBelow
  variants: method
  go: RandomToInPlace

- func: random_.from(Tensor(a!) self, int from, int? to, *, Generator? generator=None) -> Tensor(a!)
  lowering: integerBetween
  variants: method
  go: RandomFromInPlace

# New tensors

- func: rand.generator(SymInt[] size, *, Generator? generator=None, ScalarType? dtype=None) -> Tensor
  decomposition: rand
  variants: function
  factory: true

- func: randn.generator(SymInt[] size, *, Generator? generator=None, ScalarType? dtype=None) -> Tensor
  decomposition: randn
  variants: function
  factory: true

- func: randint.generator(SymInt high, SymInt[] size, *, Generator? generator=None, ScalarType? dtype=None) -> Tensor
  decomposition: randintBelow
  variants: function
  factory: true

- func: randint.low_generator(SymInt low, SymInt high, SymInt[] size, *, Generator? generator=None, ScalarType? dtype=None) -> Tensor
  decomposition: randint
  variants: function
  factory: true

- func: randperm.generator(SymInt n, *, Generator? generator=None, ScalarType? dtype=None) -> Tensor
  lowering: randperm
  variants: function
  factory: true

- func: rand_like(Tensor self, *, Generator? generator=None, ScalarType? dtype=None, MemoryFormat? memory_format=None) -> Tensor
  decomposition: randLike
  variants: function
  factory: true

- func: randn_like(Tensor self, *, Generator? generator=None, ScalarType? dtype=None, MemoryFormat? memory_format=None) -> Tensor
  decomposition: randnLike
  variants: function
  factory: true

- func: randint_like(Tensor self, SymInt high, *, Generator? generator=None, ScalarType? dtype=None, MemoryFormat? memory_format=None) -> Tensor
  decomposition: randintLikeBelow
  variants: function
  factory: true

- func: randint_like.low_dtype(Tensor self, SymInt low, SymInt high, *, Generator? generator=None, ScalarType? dtype=None, MemoryFormat? memory_format=None) -> Tensor
  decomposition: randintLike
  variants: function
  factory: true

- func: normal.float_float(float mean, float std, SymInt[] size, *, Generator? generator=None, ScalarType? dtype=None) -> Tensor
  decomposition: newNormal
  variants: function
  factory: true

- func: normal.Tensor_Tensor(Tensor mean, Tensor std, *, Generator? generator=None) -> Tensor
  lowering: normalEach
  variants: function
  numbers: true

- func: bernoulli(Tensor self, *, Generator? generator=None) -> Tensor
  decomposition: bernoulli

- func: bernoulli.p(Tensor self, float p, *, Generator? generator=None) -> Tensor
  decomposition: bernoulliLike

- func: multinomial(Tensor self, SymInt num_samples, bool replacement=False, *, Generator? generator=None) -> Tensor
  lowering: multinomial

# Distributions that are drawn by rejection

- func: poisson(Tensor self, Generator? generator=None) -> Tensor
  lowering: poisson
  variants: function

- func: binomial(Tensor count, Tensor prob, Generator? generator=None) -> Tensor
  lowering: binomial
  variants: function

- func: _standard_gamma(Tensor self, Generator? generator=None) -> Tensor
  lowering: standardGamma
  variants: function

- func: _sample_dirichlet(Tensor self, Generator? generator=None) -> Tensor
  lowering: dirichlet
  variants: function
