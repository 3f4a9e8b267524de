"""Makes a module's tensor the result of a chain of other modules, applied to what is really stored."""

from __future__ import annotations

from contextlib import contextmanager

import torch
from torch import Tensor
from torch.nn.modules.container import ModuleDict, ModuleList
from torch.nn.modules.module import Module
from torch.nn.parameter import Parameter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

_cache: dict[Module, Tensor] | None = None


@contextmanager
def cached() -> Iterator[None]:
    """Computes each parametrized tensor once, however often the block reads it."""
    global _cache
    outer = _cache
    _cache = {} if outer is None else outer
    try:
        yield
    finally:
        _cache = outer


def _inverted(step: Module, value: Any) -> Any:
    try:
        return step.right_inverse(value) if hasattr(step, "right_inverse") else value
    except NotImplementedError:
        return value


def _require_alike(before: Tensor, after: Any) -> None:
    if not isinstance(after, Tensor) or (after.dtype, after.shape) != (before.dtype, before.shape):
        raise ValueError(
            f"A parametrization must give a tensor of dtype {before.dtype} and shape {before.shape}, "
            "unless it is registered with unsafe=True."
        )


class ParametrizationList(ModuleList):
    """The chain for one tensor. It stores `original`, or `original0` and so on if the first step takes several."""

    def __init__(self, modules: Sequence[Module], original: Tensor, unsafe: bool = False) -> None:
        super().__init__(modules)
        self.unsafe = unsafe
        before, stored = original.detach(), self._stored_form(original)
        self.is_tensor = isinstance(stored, Tensor)
        self.ntensors = 1 if self.is_tensor else len(stored)
        trained = isinstance(original, Parameter)
        if self.is_tensor:
            # An optimizer may already hold this object.
            original.data = stored
        for name, part in zip(self._names(), [original] if self.is_tensor else stored):
            if not trained:
                self.register_buffer(name, part)
            else:
                self.register_parameter(name, part if self.is_tensor else Parameter(part, original.requires_grad))
        if not unsafe:
            _require_alike(before, self())

    def _names(self) -> list[str]:
        return ["original"] if self.is_tensor else [f"original{place}" for place in range(self.ntensors)]

    def _stored_form(self, value: Any) -> Any:
        with torch.no_grad():
            for step in reversed(list(self)):
                value = _inverted(step, value)
        return value

    def right_inverse(self, value: Tensor) -> None:
        """Stores what gives this value."""
        for step in self:
            if not hasattr(step, "right_inverse"):
                raise RuntimeError(f"parametrization {type(step).__name__} does not implement right_inverse.")
        stored = self._stored_form(value)
        for name, part in zip(self._names(), [stored] if self.is_tensor else stored, strict=True):
            getattr(self, name).data = part

    def forward(self) -> Any:
        values = [getattr(self, name) for name in self._names()]
        for step in self:
            values = [step(*values)]
        return values[0]


def _computed(name: str) -> property:
    def read(module: Module) -> Any:
        chain, results = module.parametrizations[name], _cache
        if results is None:
            return chain()
        if chain not in results:
            results[chain] = chain()
        return results[chain]

    return property(read, lambda module, value: module.parametrizations[name].right_inverse(value))


def _refuse_pickling(module: Module, protocol: int) -> Any:
    raise RuntimeError("Serialization of parametrized modules is only supported through state_dict().")


def _deep_copy(module: Module, memo: dict[int, Any]) -> Module:
    from copy import deepcopy

    copy = memo[id(module)] = object.__new__(type(module))
    vars(copy).update(deepcopy(vars(module), memo))
    return copy


def _update_class(module: Module, plain: type) -> None:
    """Gives the module a class of its own, with a property for each parametrized tensor."""
    members: dict[str, Any] = {name: _computed(name) for name in module.parametrizations}
    if members:
        members.update(__reduce_ex__=_refuse_pickling, __deepcopy__=getattr(plain, "__deepcopy__", _deep_copy))
        module.__class__ = type("Parametrized" + plain.__name__, (plain,), members)
    else:
        del module.parametrizations
        module.__class__ = plain


def is_parametrized(module: Module, tensor_name: str | None = None) -> bool:
    chains = getattr(module, "parametrizations", None)
    return isinstance(chains, ModuleDict) and (len(chains) > 0 if tensor_name is None else tensor_name in chains)


def type_before_parametrizations(module: Module) -> type:
    return type(module).__bases__[0] if is_parametrized(module) else type(module)


def register_parametrization(
    module: Module, tensor_name: str, parametrization: Module, *, unsafe: bool = False
) -> Module:
    parametrization.train(module.training)
    if is_parametrized(module, tensor_name):
        if not unsafe:
            before = getattr(module, tensor_name)
            _require_alike(before, parametrization(before))
        module.parametrizations[tensor_name].append(parametrization)
        return module
    if tensor_name not in module._parameters and tensor_name not in module._buffers:
        raise ValueError(f"Module '{module}' does not have a parameter or a buffer with name '{tensor_name}'")

    plain = type_before_parametrizations(module)
    chain = ParametrizationList([parametrization], getattr(module, tensor_name), unsafe)
    delattr(module, tensor_name)
    if not is_parametrized(module):
        module.parametrizations = ModuleDict()
    module.parametrizations[tensor_name] = chain
    _update_class(module, plain)
    return module


def remove_parametrizations(module: Module, tensor_name: str, leave_parametrized: bool = True) -> Module:
    if not is_parametrized(module, tensor_name):
        raise ValueError(f"Module {module} does not have a parametrization on {tensor_name}")
    chain, plain = module.parametrizations[tensor_name], type_before_parametrizations(module)
    if chain.is_tensor:
        tensor = chain.original
        if leave_parametrized:
            tensor.data = chain().detach()
    elif leave_parametrized:
        tensor = Parameter(chain(), chain.original0.requires_grad) if chain._parameters else chain()
    else:
        raise ValueError("Cannot leave unparametrized a tensor that is parametrized in terms of several tensors.")

    del module.parametrizations[tensor_name]
    _update_class(module, plain)
    (module.register_parameter if isinstance(tensor, Parameter) else module.register_buffer)(tensor_name, tensor)
    return module
