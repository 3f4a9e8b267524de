"""What the Go API asks of modules."""

from __future__ import annotations

import torch
from torch.nn.modules.module import Module
from torch.nn.parameter import is_lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LOAD_HOOKS = ("_load_state_dict_pre_hooks", "_load_state_dict_post_hooks")


def compile_for_go(model: Any, **options: Any) -> tuple[Any, Any, bool]:
    """Gives the compiled model, the quickest way to call it, and whether it is for inference."""
    compiled = torch.compile(model, **options)
    owner = model if isinstance(model, Module) else getattr(model, "__self__", None)
    if not isinstance(owner, Module):
        return compiled, compiled, False
    owner.eval()
    return compiled, compiled.forward if owner is model and compiled is not model else compiled, True


def describe_state(module: Any) -> tuple[bool, list[tuple[str, torch.Tensor, bool]]]:
    """Gives whether loading only writes to the module's tensors, and the name of each, itself, and if it is lazy."""
    if not isinstance(module, Module):
        raise TypeError(f"only a torch.nn.Module has weights, not {type(module).__name__!r}")
    state = {name: x for name, x in module.state_dict(keep_vars=True).items() if isinstance(x, torch.Tensor)}
    members = *module.parameters(), *module.buffers()
    own = {id(part) for x in members for part in (x, *getattr(x, "_int8_parts", {}).values())}
    hooked = any(vars(layer).get(table) for layer in module.modules() for table in _LOAD_HOOKS)
    direct = not hooked and all(id(x) in own for x in state.values())
    return direct, [(name, x, is_lazy(x)) for name, x in state.items()]


def load_state(module: Module, saved: dict[str, torch.Tensor]) -> None:
    """Loads through the module's hooks, and puts the old values back if one of them fails."""
    old = [(x, x.detach().clone()) for x in (*module.parameters(), *module.buffers()) if not is_lazy(x)]
    try:
        module.load_state_dict(saved, strict=False)
    except BaseException:
        with torch.no_grad():
            for x, value in old:
                x.copy_(value)
        raise
