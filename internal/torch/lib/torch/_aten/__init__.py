"""ATen's operators by name, as torch.ops.aten and stored programs call them.

Most are in the operator table. The others only rearrange their arguments for one that is, and are defined in this
package's modules, each under ATen's name and with the parameters of all its overloads.
"""

from __future__ import annotations

from torch import _C

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ADAPTERS: dict[str, Any] = {}

# Other names of operators, or their kernels for one backend, which take the same arguments.
_SYNONYMS = {
    "__and__": "bitwise_and",
    "__iand__": "bitwise_and_",
    "__ilshift__": "bitwise_left_shift_",
    "__ior__": "bitwise_or_",
    "__irshift__": "bitwise_right_shift_",
    "__ixor__": "bitwise_xor_",
    "__lshift__": "bitwise_left_shift",
    "__or__": "bitwise_or",
    "__rshift__": "bitwise_right_shift",
    "__xor__": "bitwise_xor",
    "_adaptive_avg_pool2d": "adaptive_avg_pool2d",
    "_adaptive_avg_pool3d": "adaptive_avg_pool3d",
    "_cdist_forward": "cdist",
    "_conj": "conj",
    "_local_scalar_dense": "item",
    "_logcumsumexp": "logcumsumexp",
    "_pdist_forward": "pdist",
    "_prelu_kernel": "prelu",
    "_unsafe_index": "index",
    "_unsafe_index_put": "index_put",
    "_unsafe_view": "reshape",
    "lift_fresh": "alias",
    "lift_fresh_copy": "clone",
    "nll_loss2d": "nll_loss",
    "unsafe_split_with_sizes": "split_with_sizes",
}


def adapter(function: Any) -> Any:
    """Defines the operator that has a function's name."""
    ADAPTERS[function.__name__] = function
    return function


def find(name: str, overload: str = "") -> Any:
    """Gives the function for an operator, or None."""
    from torch._aten import _layers, _linalg, _sequences, _tensors  # noqa: F401  # they fill ADAPTERS

    name = _SYNONYMS.get(name, name)
    if name.startswith("__"):
        return None
    return ADAPTERS.get(name) or _C._operator(name, overload) or _method(name) or _derived(name)


def _method(name: str) -> Any:
    """What only reads or sets metadata is a method, and not in the table."""
    member = vars(_C.TensorBase).get(name.removeprefix("sym_"))
    return member if callable(member) else None


def _derived(name: str) -> Any:
    if name.startswith("special_"):
        return _C._operator(name.removeprefix("special_"))
    if name.endswith("_copy") and (view := find(name.removesuffix("_copy"))):
        return lambda *args, **kwargs: _copied(view(*args, **kwargs))
    if in_place := _C._operator(name + "_"):
        return lambda self, *args, **kwargs: in_place(self.clone(), *args, **kwargs)
    return None


def _copied(views: Any) -> Any:
    if isinstance(views, (tuple, list)):
        return [_copied(view) for view in views]
    return views.clone(memory_format=_C.contiguous_format)
