"""Private names of PyTorch's that public projects rely on."""

import sys

import torch
from torch import nn
from torch._utils import _flatten_dense_tensors, _unflatten_dense_tensors
from torch.nn.modules import padding
from torch.nn.modules.module import _addindent, _IncompatibleKeys
from torch.utils.data._utils.collate import default_collate

assert torch._C._get_tracing_state() is None
assert isinstance(nn.ReflectionPad2d(1), padding._ReflectionPadNd) and isinstance(nn.ZeroPad2d(1), nn.ConstantPad2d)
assert repr(nn.ZeroPad1d(1)) == "ZeroPad1d((1, 1))"
assert nn.ZeroPad1d((1, 0))(torch.ones(1, 2)).tolist() == [[0, 1, 1]]
assert isinstance(nn.ReLU().load_state_dict({}), _IncompatibleKeys) and _addindent("a\nb", 2) == "a\n  b"
assert torch._shape_as_tensor(torch.ones(2, 3)).tolist() == [2, 3]

torch.ones(1).numpy()
assert "numpy" in sys.modules

parts = [torch.ones(2, 1), torch.zeros(3)]
assert all(map(torch.equal, _unflatten_dense_tensors(_flatten_dense_tensors(parts), parts), parts))
assert default_collate([1, 2]).tolist() == [1, 2]
noise = torch.randint_like(torch.ones(2, 3, 4, 4), high=2, memory_format=torch.channels_last)
assert noise.is_contiguous(memory_format=torch.channels_last)
