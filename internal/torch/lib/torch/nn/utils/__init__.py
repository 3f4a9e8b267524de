"""Tools that work on a model's parameters as a whole."""

from torch.nn._lazy import on_demand
from torch.nn.utils.clip_grad import clip_grad_norm_, clip_grad_value_, clip_grads_with_norm_, get_total_norm
from torch.nn.utils.convert_parameters import parameters_to_vector, vector_to_parameters
from torch.nn.utils.spectral_norm import remove_spectral_norm, spectral_norm
from torch.nn.utils.weight_norm import remove_weight_norm, weight_norm

__all__ = [
    "clip_grad_norm_",
    "clip_grad_value_",
    "clip_grads_with_norm_",
    "get_total_norm",
    "parameters_to_vector",
    "remove_spectral_norm",
    "remove_weight_norm",
    "spectral_norm",
    "vector_to_parameters",
    "weight_norm",
]

clip_grad_norm = clip_grad_norm_  # its name before PyTorch 0.4

__getattr__ = on_demand(
    __name__,
    {"fuse_conv_bn_eval": "fusion", "fuse_linear_bn_eval": "fusion", "skip_init": "init"},
    ("fusion", "init", "parametrizations", "parametrize", "prune", "rnn", "stateless"),
)
