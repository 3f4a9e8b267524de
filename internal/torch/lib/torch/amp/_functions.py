"""Decorators that carry autocast through the two halves of an autograd.Function."""

from __future__ import annotations

from functools import partial, wraps

from torch import Tensor
from torch.amp.autocast_mode import autocast, get_autocast_dtype, is_autocast_enabled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def custom_fwd(fwd: Any = None, *, device_type: str, cast_inputs: object = None) -> Any:
    """With cast_inputs, a call under autocast gets its floats in that dtype, and runs with autocast off."""
    if fwd is None:
        return partial(custom_fwd, device_type=device_type, cast_inputs=cast_inputs)

    def cast(value: Any) -> Any:
        from torch.utils._pytree import tree_map

        return tree_map(lambda x: x.to(cast_inputs) if _is_castable(x) else x, value)

    @wraps(fwd)
    def forward(ctx: Any, *args: Any, **kwargs: Any) -> Any:
        is_on = is_autocast_enabled(device_type)
        ctx._dtype, ctx._fwd_used_autocast = get_autocast_dtype(device_type), is_on and cast_inputs is None
        if not is_on or cast_inputs is None:
            return fwd(ctx, *args, **kwargs)
        with autocast(device_type, enabled=False):
            return fwd(ctx, *cast(args), **cast(kwargs))

    return forward


def _is_castable(value: object) -> bool:
    return isinstance(value, Tensor) and value.is_floating_point() and value.element_size() < 8


def custom_bwd(bwd: Any = None, *, device_type: str) -> Any:
    """Runs backward in the mode that forward ran in."""
    if bwd is None:
        return partial(custom_bwd, device_type=device_type)

    @wraps(bwd)
    def backward(ctx: Any, *grads: Any) -> Any:
        with autocast(device_type, ctx._dtype, ctx._fwd_used_autocast):
            return bwd(ctx, *grads)

    return backward
