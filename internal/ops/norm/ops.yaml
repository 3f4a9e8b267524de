# Every norm is this one over other dimensions. The statistics keep those with size 1, and are in the wide dtype.
# They are differentiable results, so a backward formula that reads them is exact to any order.
- func: >-
    _standardize(Tensor self, Tensor? weight, Tensor? bias, int[] dims, float eps, bool center=True)
    -> (Tensor output, Tensor mean, Tensor variance)
  decomposition: standardize
  variants: none

- func: >-
    _standardize_backward(Tensor grad_output, Tensor grad_mean, Tensor grad_variance, Tensor self, Tensor? weight,
    Tensor? bias, Tensor mean, Tensor variance, int[] dims, float eps, bool center) -> (Tensor, Tensor, Tensor)
  decomposition: standardizeBackward
  variants: none

- func: >-
    layer_norm(Tensor input, SymInt[] normalized_shape, Tensor? weight=None, Tensor? bias=None, float eps=1e-05,
    bool cudnn_enable=True) -> Tensor
  decomposition: layerNorm
  variants: function
  public: LayerNorm(shape []int, weight, bias *Tensor, eps float64)
  doc: >-
    standardises t over its last dimensions, which have the given shape, then scales by weight and adds bias. Both may
    be nil. eps is added to the variance.

- func: >-
    native_layer_norm(Tensor input, SymInt[] normalized_shape, Tensor? weight, Tensor? bias, float eps)
    -> (Tensor, Tensor, Tensor)
  decomposition: nativeLayerNorm
  variants: function

- func: rms_norm(Tensor input, SymInt[] normalized_shape, Tensor? weight=None, float? eps=None) -> Tensor
  decomposition: rmsNorm
  variants: function
  public: RMSNorm(shape []int, weight *Tensor, eps float64)
  doc: >-
    divides t by its root mean square over its last dimensions, which have the given shape, then scales by weight,
    which may be nil. eps is added to the mean square.

- func: >-
    group_norm(Tensor input, int num_groups, Tensor? weight=None, Tensor? bias=None, float eps=1e-05,
    bool cudnn_enabled=True) -> Tensor
  decomposition: groupNorm
  variants: function
  public: GroupNorm(groups int, weight, bias *Tensor, eps float64)
  doc: >-
    standardises each group of channels of t, of shape [batch, channels, ...], then scales by weight and adds bias.
    Both may be nil. eps is added to the variance.

- func: >-
    batch_norm(Tensor input, Tensor? weight, Tensor? bias, Tensor? running_mean, Tensor? running_var, bool training,
    float momentum, float eps, bool cudnn_enabled) -> Tensor
  decomposition: batchNorm
  variants: function

- func: >-
    instance_norm(Tensor input, Tensor? weight, Tensor? bias, Tensor? running_mean, Tensor? running_var,
    bool use_input_stats, float momentum, float eps, bool cudnn_enabled) -> Tensor
  decomposition: instanceNorm
  variants: function

- func: >-
    native_batch_norm(Tensor input, Tensor? weight, Tensor? bias, Tensor? running_mean, Tensor? running_var,
    bool training, float momentum, float eps) -> (Tensor, Tensor, Tensor)
  decomposition: nativeBatchNorm
  variants: function

- func: >-
    native_group_norm(Tensor input, Tensor? weight, Tensor? bias, SymInt N, SymInt C, SymInt HxW, int group, float eps)
    -> (Tensor, Tensor, Tensor)
  decomposition: nativeGroupNorm
  variants: function
