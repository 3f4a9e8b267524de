- func: relu(Tensor self) -> Tensor
  decomposition: relu
  inplace: true
  public: ReLU()
  doc: returns max(x, 0) for each element x.

- func: threshold(Tensor self, Scalar threshold, Scalar value) -> Tensor
  decomposition: threshold
  variants: function
  inplace: true

- func: threshold_backward(Tensor grad_output, Tensor self, Scalar threshold) -> Tensor
  decomposition: thresholdBackward
  variants: none

- func: hardtanh(Tensor self, Scalar min_val=-1, Scalar max_val=1) -> Tensor
  decomposition: hardtanh
  variants: nn
  inplace: true

- func: hardtanh_backward(Tensor grad_output, Tensor self, Scalar min_val, Scalar max_val) -> Tensor
  decomposition: hardtanhBackward
  variants: none

- func: relu6(Tensor self) -> Tensor
  decomposition: relu6
  variants: nn
  inplace: true

- func: leaky_relu(Tensor self, Scalar negative_slope=0.01) -> Tensor
  decomposition: leakyRelu
  variants: nn
  inplace: true
  public: LeakyReLU(slope float64)
  doc: multiplies the negative elements by slope, and keeps the others.

- func: leaky_relu_backward(Tensor grad_output, Tensor self, Scalar negative_slope) -> Tensor
  decomposition: leakyReluBackward
  variants: none

- func: prelu(Tensor self, Tensor weight) -> Tensor
  decomposition: prelu

- func: hardsigmoid(Tensor self) -> Tensor
  decomposition: hardsigmoid
  variants: nn
  inplace: true

- func: hardswish(Tensor self) -> Tensor
  decomposition: hardswish
  variants: nn
  inplace: true

- func: hardswish_backward(Tensor grad_output, Tensor self) -> Tensor
  decomposition: hardswishBackward
  variants: none

- func: hardshrink(Tensor self, Scalar lambd=0.5) -> Tensor
  decomposition: hardshrink

- func: softshrink(Tensor self, Scalar lambd=0.5) -> Tensor
  decomposition: softshrink
  variants: nn

- func: elu(Tensor self, Scalar alpha=1, Scalar scale=1, Scalar input_scale=1) -> Tensor
  decomposition: elu
  variants: nn
  inplace: true

- func: celu(Tensor self, Scalar alpha=1.0) -> Tensor
  decomposition: celu
  variants: function
  inplace: true

- func: selu(Tensor self) -> Tensor
  decomposition: selu
  variants: function
  inplace: true

- func: gelu(Tensor self, *, str approximate='none') -> Tensor
  decomposition: gelu
  variants: nn
  public: GELU()
  doc: returns x * P(x) for each element x, where P is the standard normal distribution function.

- func: gelu_backward(Tensor grad_output, Tensor self, *, str approximate='none') -> Tensor
  decomposition: geluBackward
  variants: none

- func: silu(Tensor self) -> Tensor
  decomposition: silu
  variants: nn
  inplace: true
  public: SiLU()
  doc: returns x * sigmoid(x) for each element x.

- func: silu_backward(Tensor grad_output, Tensor self) -> Tensor
  decomposition: siluBackward
  variants: none

- func: mish(Tensor self) -> Tensor
  decomposition: mish
  variants: nn
  inplace: true

- func: softplus(Tensor self, Scalar beta=1, Scalar threshold=20) -> Tensor
  decomposition: softplus
  variants: nn
  public: Softplus()
  doc: returns log(1 + exp(x)) for each element x.

- func: log_sigmoid(Tensor self) -> Tensor
  decomposition: logSigmoid
  variants: nn

- func: glu(Tensor self, int dim=-1) -> Tensor
  decomposition: glu
  variants: nn

- func: softmax.int(Tensor self, int dim, ScalarType? dtype=None) -> Tensor
  decomposition: softmax
  aliases: special_softmax
  public: Softmax(dim int)
  doc: turns scores into probabilities that sum to 1 along dim.

- func: log_softmax.int(Tensor self, int dim, ScalarType? dtype=None) -> Tensor
  decomposition: logSoftmax
  aliases: special_log_softmax
  public: LogSoftmax(dim int)
  doc: returns the logarithm of [Tensor.Softmax], with no overflow or underflow on the way.

- func: _softmax_backward_data(Tensor grad_output, Tensor output, int dim, ScalarType input_dtype) -> Tensor
  decomposition: softmaxBackward
  variants: function

- func: _log_softmax_backward_data(Tensor grad_output, Tensor output, int dim, ScalarType input_dtype) -> Tensor
  decomposition: logSoftmaxBackward
  variants: function
