"""Saving a module's tensors to a dictionary, and loading them from one."""

from __future__ import annotations

from collections import OrderedDict, namedtuple

import torch
from torch import Tensor
from torch.nn.modules.module import Module
from torch.nn.parameter import Parameter, is_lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any

    from torch.nn.modules.module import Hook

_EXTRA = "_extra_state"


class _IncompatibleKeys(namedtuple("_IncompatibleKeys", ["missing_keys", "unexpected_keys"])):
    def __repr__(self) -> str:
        return super().__repr__() if self.missing_keys or self.unexpected_keys else "<All keys matched successfully>"


class LoadHook:
    """A hook that runs before loading, and may or may not take the module."""

    def __init__(self, hook: Hook, with_module: bool) -> None:
        self.hook, self.with_module = hook, with_module

    def __call__(self, module: Module, *args: Any) -> Any:
        return self.hook(module, *args) if self.with_module else self.hook(*args)


def _hooks(module: Module, table: str) -> list[Hook]:
    return list(vars(module).get(table, {}).values())


def _own_tensors(module: Module, is_whole: Callable[[str], bool] = lambda name: False) -> dict[str, Tensor]:
    """A quantized weight is listed as the plain tensors that it consists of, unless it is wanted whole."""
    tensors = {}
    for name, tensor in {**module._parameters, **module._buffers}.items():
        if tensor is None or name in module._non_persistent_buffers_set:
            continue
        if hasattr(tensor, "_int8_parts") and not is_whole(name):
            tensors.update({f"{name}_{part}": value for part, value in tensor._int8_parts.items()})
        else:
            tensors[name] = tensor
    return tensors


def _overrides(module: Module, method: str) -> bool:
    return getattr(type(module), method) is not getattr(Module, method)


def collect(module: Module, destination: Any, prefix: str, keep_vars: bool) -> Any:
    if destination is None:
        destination = OrderedDict()
        destination._metadata = OrderedDict()
    metadata = {"version": module._version}
    if hasattr(destination, "_metadata"):
        destination._metadata[prefix[:-1]] = metadata

    for hook in _hooks(module, "_state_dict_pre_hooks"):
        hook(module, prefix, keep_vars)
    module._save_to_state_dict(destination, prefix, keep_vars)
    for name, child in module._modules.items():
        if child is not None:
            child.state_dict(destination=destination, prefix=f"{prefix}{name}.", keep_vars=keep_vars)
    for hook in _hooks(module, "_state_dict_hooks"):
        changed = hook(module, destination, prefix, metadata)
        destination = destination if changed is None else changed
    return destination


def save_own(module: Module, destination: dict[str, Any], prefix: str, keep_vars: bool) -> None:
    for name, tensor in _own_tensors(module).items():
        destination[prefix + name] = tensor if keep_vars or is_lazy(tensor) else tensor.detach()
    if _overrides(module, "get_extra_state"):
        destination[prefix + _EXTRA] = module.get_extra_state()


def load(root: Module, state_dict: Mapping[str, Any], strict: bool, assign: bool) -> _IncompatibleKeys:
    if not hasattr(state_dict, "keys"):
        raise TypeError(f"Expected state_dict to be dict-like, got {type(state_dict)}.")
    metadata = getattr(state_dict, "_metadata", None) or {}
    missing: list[str] = []
    unexpected: list[str] = []
    errors: list[str] = []

    def visit(module: Module, state: dict[str, Any], prefix: str) -> None:
        local = dict(metadata.get(prefix[:-1], {}), assign_to_params_buffers=assign)
        module._load_from_state_dict(state, prefix, local, True, missing, unexpected, errors)
        for name, child in module._modules.items():
            if child is not None:
                inner = f"{prefix}{name}."
                visit(child, {key: value for key, value in state.items() if key.startswith(inner)}, inner)
        for hook in _hooks(module, "_load_state_dict_post_hooks"):
            hook(module, _IncompatibleKeys(missing, unexpected))

    visit(root, dict(state_dict), "")
    for kind, keys in (("Unexpected", unexpected), ("Missing", missing)):
        if strict and keys:
            quoted = ", ".join(f'"{key}"' for key in keys)
            errors.insert(0, f"{kind} key(s) in state_dict: {quoted}. ")
    if errors:
        raise RuntimeError("\n\t".join([f"Error(s) in loading state_dict for {type(root).__name__}:", *errors]))
    return _IncompatibleKeys(missing, unexpected)


def load_own(
    module: Module,
    state: dict[str, Any],
    prefix: str,
    metadata: dict[str, Any],
    strict: bool,
    missing: list[str],
    unexpected: list[str],
    errors: list[str],
) -> None:
    for hook in _hooks(module, "_load_state_dict_pre_hooks"):
        hook(module, state, prefix, metadata, strict, missing, unexpected, errors)

    tensors = _own_tensors(module, is_whole=lambda name: prefix + name in state)
    names, assign = list(tensors), metadata.get("assign_to_params_buffers", False)
    if _overrides(module, "set_extra_state"):
        names.append(_EXTRA)
    for name in names:
        key = prefix + name
        if key not in state:
            missing += [key] if strict else []
        elif name == _EXTRA:
            module.set_extra_state(state[key])
        elif error := _load_tensor(module, name, tensors[name], key, state[key], assign):
            errors.append(error)

    for key in state if strict else ():
        if key.startswith(prefix):
            name, dot, _ = key.removeprefix(prefix).partition(".")
            if name not in (module._modules if dot else names):
                unexpected.append(key)


def _load_tensor(module: Module, name: str, tensor: Tensor, key: str, saved: Any, assign: bool) -> str | None:
    """Gives the reason if the saved value does not fit."""
    if not isinstance(saved, Tensor):
        return f'While copying the parameter named "{key}", expected torch.Tensor but received {type(saved)}'
    if is_lazy(tensor):
        return None
    if tensor.dim() == 0 and saved.shape == (1,):
        saved = saved[0]
    if saved.shape != tensor.shape:
        return (
            f"size mismatch for {key}: copying a param with shape {saved.shape} from checkpoint, "
            f"the shape in current model is {tensor.shape}."
        )

    if not assign or name not in module._parameters and name not in module._buffers:
        with torch.no_grad():
            tensor.copy_(saved)
    elif isinstance(tensor, Parameter):
        parameter = saved if isinstance(saved, Parameter) else Parameter(saved, requires_grad=False)
        setattr(module, name, parameter.requires_grad_(tensor.requires_grad))
    else:
        setattr(module, name, saved)
    return None
