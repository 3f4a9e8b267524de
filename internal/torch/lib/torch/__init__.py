"""Tensors and the operators on them.

The names here hide builtins such as max and int, so this file holds imports only.
"""

from torch import _C as _C
from torch._C import default_generator as default_generator
from torch._C._VariableFunctions import *  # noqa: F403
from torch._grad_mode import enable_grad as enable_grad
from torch._grad_mode import inference_mode as inference_mode
from torch._grad_mode import no_grad as no_grad
from torch._grad_mode import set_grad_enabled as set_grad_enabled
from torch._lazy import load as _load
from torch._tensor import Tensor as Tensor
from torch._tensor import is_tensor as is_tensor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def __getattr__(name: str) -> "Any":
    # A graph must not record the loading, or its first guards would ask for the name to be absent.
    return _C._call_unrecorded(_load, name, globals())
