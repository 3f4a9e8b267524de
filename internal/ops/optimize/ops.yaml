# An optimizer's whole step for one parameter. A setting may be a number or a tensor of one element.

- func: >-
    _sgd_step(Tensor(a!) self, Tensor grad, Tensor(b!)? momentum_buffer, bool first, Tensor lr, Tensor momentum,
    Tensor dampening, Tensor weight_decay, bool nesterov, bool maximize) -> ()
  decomposition: sgd
  variants: function
  numbers: true

- func: >-
    _adam_step(Tensor(a!) self, Tensor grad, Tensor(b!) step, Tensor(c!) exp_avg, Tensor(d!) exp_avg_sq,
    Tensor(e!)? max_exp_avg_sq, Tensor lr, Tensor beta1, Tensor beta2, Tensor eps, Tensor weight_decay,
    bool decoupled, bool maximize) -> ()
  decomposition: adam
  variants: function
  numbers: true

- func: >-
    _rmsprop_step(Tensor(a!) self, Tensor grad, Tensor(b!) step, Tensor(c!) square_avg, Tensor(d!)? grad_avg,
    Tensor(e!)? momentum_buffer, Tensor lr, Tensor alpha, Tensor eps, Tensor momentum, Tensor weight_decay,
    bool maximize) -> ()
  decomposition: rmsprop
  variants: function
  numbers: true

- func: >-
    _adagrad_step(Tensor(a!) self, Tensor grad, Tensor(b!) step, Tensor(c!) sum, Tensor lr, Tensor lr_decay,
    Tensor eps, Tensor weight_decay, bool maximize) -> ()
  decomposition: adagrad
  variants: function
  numbers: true

- func: >-
    _adadelta_step(Tensor(a!) self, Tensor grad, Tensor(b!) step, Tensor(c!) square_avg, Tensor(d!) acc_delta,
    Tensor lr, Tensor rho, Tensor eps, Tensor weight_decay, bool maximize) -> ()
  decomposition: adadelta
  variants: function
  numbers: true

# The two steps of loss scaling.

- func: _amp_foreach_non_finite_check_and_unscale_(Tensor(a!)[] self, Tensor(b!) found_inf, Tensor inv_scale) -> ()
  decomposition: unscale
  variants: function

- func: >-
    _amp_update_scale_(Tensor(a!) self, Tensor(b!) growth_tracker, Tensor found_inf, float scale_growth_factor,
    float scale_backoff_factor, int growth_interval) -> Tensor(a!)
  decomposition: updateScale
  variants: function
