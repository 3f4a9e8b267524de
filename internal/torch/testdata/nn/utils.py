"""Tools that wrap a module or rewrite its parameters leave its results as they were."""

import torch
from checks import raises, same
from torch import nn

layer, x = nn.Conv1d(2, 3, 2), torch.randn(1, 2, 4)
expected = layer(x)

nn.utils.weight_norm(layer)
assert list(layer.state_dict()) == ["bias", "weight_g", "weight_v"] and layer.weight_g.shape == (3, 1, 1)
layer.weight_v.data *= 5
same(layer(x), expected, tolerance=1e-5)
same(nn.utils.remove_weight_norm(layer)(x), expected, tolerance=1e-5)
with raises(ValueError, "not found"):
    nn.utils.remove_weight_norm(layer)

wrapped = nn.DataParallel(layer)
same(wrapped(x), layer(x))
state = wrapped.state_dict()
nn.modules.utils.consume_prefix_in_state_dict_if_present(state, "module.")
layer.load_state_dict(state)

nn.utils.vector_to_parameters(2 * nn.utils.parameters_to_vector(layer.parameters()), layer.parameters())
same(layer(x), 2 * expected, tolerance=1e-5)
