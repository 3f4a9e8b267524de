- func: >-
    convolution(Tensor input, Tensor weight, Tensor? bias, int[] stride, int[] padding, int[] dilation, bool transposed,
    int[] output_padding, int groups) -> Tensor
  lowering: convolution
  variants: function

- func: >-
    _convolution_weight_backward(Tensor grad_output, Tensor input, SymInt[] weight_size, int[] stride, int[] padding,
    int[] dilation, bool transposed, int groups) -> Tensor
  decomposition: weightGradient
  variants: none

- func: >-
    conv1d(Tensor input, Tensor weight, Tensor? bias=None, int[1] stride=1, int[1] padding=0, int[1] dilation=1,
    int groups=1) -> Tensor
  decomposition: conv(1)
  variants: function
  public: Conv1D(weight, bias *Tensor)
  doc: >-
    correlates t, of shape [batch, in, length], with weight, of shape [out, in/groups, kernel], and adds bias, which
    may be nil.
  options:
    stride: Stride is the step between windows. The default is 1.
    padding: Padding is the number of zeros put on both sides.
    dilation: Dilation is the step between a kernel's elements. The default is 1.
    groups: Groups splits the channels into groups that are convolved apart. The default is 1.

- func: >-
    conv1d.padding(Tensor input, Tensor weight, Tensor? bias=None, int[1] stride=1, str padding='valid',
    int[1] dilation=1, int groups=1) -> Tensor
  decomposition: convNamedPadding(1)
  variants: function

- func: >-
    conv2d(Tensor input, Tensor weight, Tensor? bias=None, int[2] stride=1, int[2] padding=0, int[2] dilation=1,
    int groups=1) -> Tensor
  decomposition: conv(2)
  variants: function
  public: Conv2D(weight, bias *Tensor)
  doc: >-
    correlates t, of shape [batch, in, height, width], with weight, of shape [out, in/groups, height, width], and adds
    bias, which may be nil.
  options:
    stride: Stride is the step between windows. The default is 1.
    padding: Padding is the number of zeros put on both sides.
    dilation: Dilation is the step between a kernel's elements. The default is 1.
    groups: Groups splits the channels into groups that are convolved apart. The default is 1.

- func: >-
    conv2d.padding(Tensor input, Tensor weight, Tensor? bias=None, int[2] stride=1, str padding='valid',
    int[2] dilation=1, int groups=1) -> Tensor
  decomposition: convNamedPadding(2)
  variants: function

- func: >-
    conv3d(Tensor input, Tensor weight, Tensor? bias=None, int[3] stride=1, int[3] padding=0, int[3] dilation=1,
    int groups=1) -> Tensor
  decomposition: conv(3)
  variants: function

- func: >-
    conv3d.padding(Tensor input, Tensor weight, Tensor? bias=None, int[3] stride=1, str padding='valid',
    int[3] dilation=1, int groups=1) -> Tensor
  decomposition: convNamedPadding(3)
  variants: function

- func: >-
    conv_transpose1d(Tensor input, Tensor weight, Tensor? bias=None, int[1] stride=1, int[1] padding=0,
    int[1] output_padding=0, int groups=1, int[1] dilation=1) -> Tensor
  decomposition: convTranspose(1)
  variants: function

- func: >-
    conv_transpose2d(Tensor input, Tensor weight, Tensor? bias=None, int[2] stride=1, int[2] padding=0,
    int[2] output_padding=0, int groups=1, int[2] dilation=1) -> Tensor
  decomposition: convTranspose(2)
  variants: function

- func: >-
    conv_transpose3d(Tensor input, Tensor weight, Tensor? bias=None, int[3] stride=1, int[3] padding=0,
    int[3] output_padding=0, int groups=1, int[3] dilation=1) -> Tensor
  decomposition: convTranspose(3)
  variants: function

# Max pooling over any number of dimensions, with checked settings. The indices are int32 if that holds them.
- func: >-
    _max_pool(Tensor self, int[] kernel_size, int[] stride, int[] padding, int[] dilation,
    bool ceil_mode) -> (Tensor values, Tensor indices)
  decomposition: poolMaxima
  variants: none

- func: >-
    _max_pool_backward(Tensor grad_output, Tensor indices, SymInt[] size, int[] kernel_size, int[] stride,
    int[] padding, int[] dilation) -> Tensor
  decomposition: maxPoolBackward
  variants: none

- func: _sum_pool(Tensor self, int[] kernel_size, int[] stride, int[] padding, bool ceil_mode) -> Tensor
  decomposition: sumPool
  variants: none

- func: >-
    _sum_pool_backward(Tensor grad_output, SymInt[] size, int[] kernel_size, int[] stride, int[] padding) -> Tensor
  decomposition: sumPoolBackward
  variants: none

- func: >-
    max_pool1d(Tensor self, int[1] kernel_size, int[1] stride=[], int[1] padding=0, int[1] dilation=1,
    bool ceil_mode=False) -> Tensor
  decomposition: maxPool(1)
  variants: function

- func: >-
    max_pool1d_with_indices(Tensor self, int[1] kernel_size, int[1] stride=[], int[1] padding=0, int[1] dilation=1,
    bool ceil_mode=False) -> (Tensor, Tensor)
  decomposition: maxPoolWithIndices(1)
  variants: function

- func: >-
    avg_pool1d(Tensor self, int[1] kernel_size, int[1]? stride=None, int[1] padding=0, bool ceil_mode=False,
    bool count_include_pad=True) -> Tensor
  decomposition: avgPool1d
  variants: function

- func: adaptive_avg_pool1d(Tensor self, SymInt[1] output_size) -> Tensor
  decomposition: adaptiveAvgPool(1)
  variants: function

- func: adaptive_max_pool1d(Tensor self, SymInt[1] output_size) -> (Tensor, Tensor)
  decomposition: adaptiveMaxPool(1)
  variants: function

- func: >-
    max_pool2d(Tensor self, int[2] kernel_size, int[2] stride=[], int[2] padding=0, int[2] dilation=1,
    bool ceil_mode=False) -> Tensor
  decomposition: maxPool(2)
  variants: function
  public: MaxPool2D(window [2]int)
  doc: returns the maximum of each window over the last two dimensions.
  options:
    stride: Stride is the step between windows. The default is the window's size.
    padding: Padding is the number of ignored elements put on both sides.

- func: >-
    max_pool2d_with_indices(Tensor self, int[2] kernel_size, int[2] stride=[], int[2] padding=0, int[2] dilation=1,
    bool ceil_mode=False) -> (Tensor, Tensor)
  decomposition: maxPoolWithIndices(2)
  variants: nn

- func: >-
    avg_pool2d(Tensor self, int[2] kernel_size, int[2]? stride=None, int[2] padding=0, bool ceil_mode=False,
    bool count_include_pad=True, int? divisor_override=None) -> Tensor
  decomposition: avgPool(2)
  variants: nn
  public: AvgPool2D(window [2]int)
  doc: returns the mean of each window over the last two dimensions.
  options:
    stride: Stride is the step between windows. The default is the window's size.
    padding: Padding is the number of zeros put on both sides.

- func: adaptive_avg_pool2d(Tensor self, SymInt[2] output_size) -> Tensor
  decomposition: adaptiveAvgPool(2)
  variants: nn

- func: adaptive_max_pool2d(Tensor self, SymInt[2] output_size) -> (Tensor, Tensor)
  decomposition: adaptiveMaxPool(2)
  variants: nn

- func: >-
    max_pool3d(Tensor self, int[3] kernel_size, int[3] stride=[], int[3] padding=0, int[3] dilation=1,
    bool ceil_mode=False) -> Tensor
  decomposition: maxPool(3)
  variants: function

- func: >-
    max_pool3d_with_indices(Tensor self, int[3] kernel_size, int[3] stride=[], int[3] padding=0, int[3] dilation=1,
    bool ceil_mode=False) -> (Tensor, Tensor)
  decomposition: maxPoolWithIndices(3)
  variants: nn

- func: >-
    avg_pool3d(Tensor self, int[3] kernel_size, int[3]? stride=None, int[3] padding=0, bool ceil_mode=False,
    bool count_include_pad=True, int? divisor_override=None) -> Tensor
  decomposition: avgPool(3)
  variants: nn

- func: adaptive_avg_pool3d(Tensor self, SymInt[3] output_size) -> Tensor
  decomposition: adaptiveAvgPool(3)
  variants: nn

- func: adaptive_max_pool3d(Tensor self, SymInt[3] output_size) -> (Tensor, Tensor)
  decomposition: adaptiveMaxPool(3)
  variants: nn

- func: im2col(Tensor self, int[2] kernel_size, int[2] dilation, int[2] padding, int[2] stride) -> Tensor
  decomposition: im2col
  variants: nn

- func: >-
    col2im(Tensor self, SymInt[2] output_size, int[2] kernel_size, int[2] dilation, int[2] padding,
    int[2] stride) -> Tensor
  decomposition: col2im
  variants: nn

- func: pixel_shuffle(Tensor self, int upscale_factor) -> Tensor
  decomposition: pixelShuffle
  variants: function

- func: pixel_unshuffle(Tensor self, int downscale_factor) -> Tensor
  decomposition: pixelUnshuffle
  variants: function

- func: channel_shuffle(Tensor self, int groups) -> Tensor
  decomposition: channelShuffle
  variants: function

- func: pad(Tensor self, SymInt[] pad, str mode='constant', float? value=None) -> Tensor
  decomposition: pad
  variants: nn

- func: >-
    _resample(Tensor self, SymInt[] size, float[]? scale_factors, str mode, bool align_corners,
    bool antialias) -> Tensor
  decomposition: resample
  variants: nn

- func: _max_unpool(Tensor self, Tensor indices, SymInt[] output_size) -> Tensor
  decomposition: maxUnpool
  variants: nn

- func: >-
    _fractional_max_pool(Tensor self, int[] kernel_size, SymInt[] output_size, Tensor random_samples)
    -> (Tensor, Tensor)
  decomposition: fractionalMaxPool
  variants: nn

- func: grid_sampler(Tensor input, Tensor grid, int interpolation_mode, int padding_mode, bool align_corners) -> Tensor
  decomposition: gridSampler
  variants: function
  aliases: grid_sampler_2d, grid_sampler_3d

- func: affine_grid_generator(Tensor theta, SymInt[] size, bool align_corners) -> Tensor
  decomposition: affineGrid
  variants: function
