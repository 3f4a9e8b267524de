"""Private names of PyTorch's that public projects rely on."""

import sys

import torch
from torch import nn
from torch.nn.modules import padding
from torch.nn.modules.module import _addindent, _IncompatibleKeys

assert torch._C._get_tracing_state() is None
assert isinstance(nn.ReflectionPad2d(1), padding._ReflectionPadNd) and isinstance(nn.ZeroPad2d(1), nn.ConstantPad2d)
assert repr(nn.ZeroPad1d(1)) == "ZeroPad1d((1, 1))"
assert nn.ZeroPad1d((1, 0))(torch.ones(1, 2)).tolist() == [[0, 1, 1]]
assert isinstance(nn.ReLU().load_state_dict({}), _IncompatibleKeys) and _addindent("a\nb", 2) == "a\n  b"
assert torch._shape_as_tensor(torch.ones(2, 3)).tolist() == [2, 3]

torch.ones(1).numpy()
assert "numpy" in sys.modules
