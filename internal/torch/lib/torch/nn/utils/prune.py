"""Pruning: a parameter becomes NAME_orig, and NAME is that times the buffer NAME_mask before each call."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor
from torch.nn import Module, Parameter

type _Amount = int | float


def _count(amount: _Amount, size: int) -> int:
    """An int is a number of units, and a float is a share of them."""
    count = amount if isinstance(amount, int) else round(amount * size)
    if amount < 0 or count > size or (not isinstance(amount, int) and amount > 1):
        raise ValueError(f"amount={amount} should be a share from 0 to 1, or a count of at most {size}")
    return count


def _without_lowest(mask: Tensor, scores: Tensor, amount: _Amount) -> Tensor:
    lowest = scores.flatten().topk(_count(amount, scores.numel()), largest=False).indices
    return mask.flatten().index_fill(0, lowest, 0).view_as(mask)


class BasePruningMethod:
    """A subclass defines compute_mask, and says in PRUNING_TYPE what a later round of pruning may see."""

    PRUNING_TYPE = "global"
    _tensor_name: str
    dim: int

    def compute_mask(self, t: Tensor, default_mask: Tensor) -> Tensor:
        raise NotImplementedError

    def prune(self, t: Tensor, default_mask: Tensor | None = None, importance_scores: Tensor | None = None) -> Tensor:
        scores = t if importance_scores is None else importance_scores
        return t * self.compute_mask(scores, torch.ones_like(t) if default_mask is None else default_mask)

    def __call__(self, module: Module, inputs: object) -> None:
        setattr(module, self._tensor_name, self.apply_mask(module))

    def apply_mask(self, module: Module) -> Tensor:
        original = getattr(module, self._tensor_name + "_orig")
        return getattr(module, self._tensor_name + "_mask").to(original.dtype) * original

    def _narrow(self, scores: Tensor, mask: Tensor) -> Tensor:
        """Prunes among what earlier rounds have left."""
        left: Any = ...
        if self.PRUNING_TYPE == "unstructured":
            left = mask == 1
        elif self.PRUNING_TYPE == "structured":
            dim = self.dim % mask.dim()
            left = (slice(None),) * dim + (mask.movedim(dim, 0).flatten(1).any(1),)
        narrowed = mask.clone()
        narrowed[left] = self.compute_mask(scores[left], mask[left]).to(mask.dtype)
        return narrowed

    @classmethod
    def apply(cls, module: Module, name: str, *args: Any, importance_scores: Any = None, **kwargs: Any) -> Any:
        method, current = cls(*args, **kwargs), getattr(module, name)
        method._tensor_name = name
        scores = (current if importance_scores is None else importance_scores).detach()
        if _hook_id(module, name) is None:
            mask = method.compute_mask(scores, torch.ones_like(current))
            module.register_parameter(name + "_orig", module._parameters.pop(name))
            module.register_forward_pre_hook(method)
        else:
            mask = method._narrow(scores, getattr(module, name + "_mask"))
        module.register_buffer(name + "_mask", mask)
        method(module, ())
        return method


class Identity(BasePruningMethod):
    def compute_mask(self, t: Tensor, default_mask: Tensor) -> Tensor:
        return default_mask


class CustomFromMask(BasePruningMethod):
    def __init__(self, mask: Tensor) -> None:
        self.mask = mask

    def compute_mask(self, t: Tensor, default_mask: Tensor) -> Tensor:
        return default_mask * self.mask.to(default_mask.dtype)


class L1Unstructured(BasePruningMethod):
    PRUNING_TYPE = "unstructured"

    def __init__(self, amount: _Amount) -> None:
        self.amount = amount

    def compute_mask(self, t: Tensor, default_mask: Tensor) -> Tensor:
        return _without_lowest(default_mask, t.abs(), self.amount)


class RandomUnstructured(L1Unstructured):
    def compute_mask(self, t: Tensor, default_mask: Tensor) -> Tensor:
        return _without_lowest(default_mask, -torch.rand_like(t), self.amount)


class LnStructured(BasePruningMethod):
    PRUNING_TYPE = "structured"

    def __init__(self, amount: _Amount, n: Any, dim: int = -1) -> None:
        self.amount, self.n, self.dim = amount, n, dim

    def _channel_scores(self, channels: Tensor) -> Tensor:
        return channels.norm(self.n, dim=1)

    def compute_mask(self, t: Tensor, default_mask: Tensor) -> Tensor:
        if t.dim() < 2:
            raise ValueError(f"Structured pruning can only be applied to multidimensional tensors, not {t.shape}")
        scores = self._channel_scores(t.movedim(self.dim, 0).flatten(1))
        kept = _without_lowest(default_mask.new_ones(len(scores)), scores, self.amount)
        return (default_mask.movedim(self.dim, -1) * kept).movedim(-1, self.dim).contiguous()


class RandomStructured(LnStructured):
    def __init__(self, amount: _Amount, dim: int = -1) -> None:
        super().__init__(amount, None, dim)

    def _channel_scores(self, channels: Tensor) -> Tensor:
        return torch.rand(len(channels))


def _as_function(method: type[BasePruningMethod]) -> Any:
    def prune(module: Module, name: str, *args: Any, **kwargs: Any) -> Module:
        method.apply(module, name, *args, **kwargs)
        return module

    return prune


identity, custom_from_mask = _as_function(Identity), _as_function(CustomFromMask)
l1_unstructured, random_unstructured = _as_function(L1Unstructured), _as_function(RandomUnstructured)
ln_structured, random_structured = _as_function(LnStructured), _as_function(RandomStructured)


def global_unstructured(
    parameters: Iterable[tuple[Module, str]], pruning_method: Any, importance_scores: Any = None, **kwargs: Any
) -> None:
    """Prunes several parameters as if they were one."""
    method, places = pruning_method(**kwargs), list(parameters)
    if method.PRUNING_TYPE != "unstructured":
        raise TypeError(f'Only "unstructured" PRUNING_TYPE supported for the `pruning_method`, not {pruning_method}')
    scores = [(importance_scores or {}).get(place, getattr(*place)).detach() for place in places]
    masks = [getattr(module, name + "_mask", torch.ones_like(part)) for (module, name), part in zip(places, scores)]
    joined = method._narrow(*(torch.cat([part.flatten() for part in parts]) for parts in (scores, masks)))
    for (module, name), old, new in zip(places, masks, joined.split([mask.numel() for mask in masks])):
        custom_from_mask(module, name, new.view_as(old))


def _hook_id(module: Module, name: str) -> int | None:
    hooks = module._forward_pre_hooks.items()
    return next((key for key, hook in hooks if isinstance(hook, BasePruningMethod) and hook._tensor_name == name), None)


def remove(module: Module, name: str) -> Module:
    """Makes the zeros permanent."""
    if (key := _hook_id(module, name)) is None:
        raise ValueError(f"Parameter '{name}' of module {module} has to be pruned before pruning can be removed")
    pruned = module._forward_pre_hooks.pop(key).apply_mask(module)
    parameter: Parameter = module._parameters.pop(name + "_orig")
    parameter.data = pruned.detach()
    del module._buffers[name + "_mask"]
    delattr(module, name)
    setattr(module, name, parameter)
    return module


def is_pruned(module: Module) -> bool:
    hooks = (hook for layer in module.modules() for hook in layer._forward_pre_hooks.values())
    return any(isinstance(hook, BasePruningMethod) for hook in hooks)
