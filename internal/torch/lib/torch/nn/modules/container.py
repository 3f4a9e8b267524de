"""Modules that hold other modules or parameters as a list or a dictionary does."""

from __future__ import annotations

from torch import Tensor
from torch.nn.modules.module import Module
from torch.nn.parameter import Parameter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, Self


def _position(index: Any, length: int) -> int:
    position = int(index.__index__())
    if not -length <= position < length:
        raise IndexError(f"index {position} is out of range")
    return position % length


def _pairs(items: Any) -> Iterable[tuple[str, Any]]:
    pairs: Iterable[tuple[str, Any]] = items.items() if hasattr(items, "items") else items
    return pairs


class _ModuleSequence(Module):
    """Submodules that are reached by position."""

    def __len__(self) -> int:
        return len(self._modules)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._modules.values())

    def __setitem__(self, index: int, module: Module) -> None:
        setattr(self, list(self._modules)[_position(index, len(self))], module)

    def __delitem__(self, index: int | slice) -> None:
        modules = list(self)
        del modules[index]
        self._renumber(modules)

    def __iadd__(self, modules: Iterable[Module]) -> Self:
        return self.extend(modules)

    def _renumber(self, modules: list[Module]) -> None:
        self._modules = {str(position): module for position, module in enumerate(modules)}

    def append(self, module: Module) -> Self:
        self.add_module(str(len(self)), module)
        return self

    def extend(self, modules: Iterable[Module]) -> Self:
        for module in list(modules):
            self.append(module)
        return self

    def insert(self, index: int, module: Module) -> Self:
        modules = list(self)
        modules.insert(index, module)
        self._renumber(modules)
        return self

    def pop(self, key: int | slice) -> Any:
        removed = self[key]
        del self[key]
        return removed

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return self._slice(index)
        return list(self._modules.values())[_position(index, len(self._modules))]

    def _slice(self, index: slice) -> Self:
        raise NotImplementedError


class Sequential(_ModuleSequence):
    """Calls its modules in turn, each on the result of the last."""

    def __init__(self, *args: Any) -> None:
        super().__init__()
        named = len(args) == 1 and isinstance(args[0], dict)
        for name, module in args[0].items() if named else enumerate(args):
            self.add_module(str(name), module)

    def _slice(self, index: slice) -> Self:
        from collections import OrderedDict

        return type(self)(OrderedDict(list(self._modules.items())[index]))

    def __add__(self, other: Sequential) -> Sequential:
        if not isinstance(other, Sequential):
            raise ValueError(f"add operator supports only objects of Sequential class, but {type(other)} is given.")
        return Sequential(*self, *other)

    def __mul__(self, count: int) -> Sequential:
        if count <= 0:
            raise ValueError(f"Non-positive multiplication factor {count} for {type(self)}")
        return Sequential(*list(self) * count)

    __rmul__ = __mul__

    def forward(self, input: Any) -> Any:
        for module in self:
            input = module(input)
        return input


class ModuleList(_ModuleSequence):
    """A list whose modules are registered."""

    def __init__(self, modules: Iterable[Module] | None = None) -> None:
        super().__init__()
        if modules is not None:
            self.extend(modules)

    def _slice(self, index: slice) -> Self:
        return type(self)(list(self._modules.values())[index])

    def __add__(self, other: Iterable[Module]) -> ModuleList:
        return ModuleList([*self, *other])

    def _child_lines(self) -> list[str]:
        """Folds each run of modules that print alike into one line."""
        texts = [repr(module) for module in self]
        starts = [place for place, text in enumerate(texts) if place == 0 or text != texts[place - 1]]
        return [
            f"({start}): {texts[start]}" if end == start + 1 else f"({start}-{end - 1}): {end - start} x {texts[start]}"
            for start, end in zip(starts, [*starts[1:], len(texts)])
        ]


class _Dictionary(Module):
    """The dictionary methods that follow from item access and `keys`."""

    def __init__(self, items: Any) -> None:
        super().__init__()
        if items is not None:
            self.update(items)

    if TYPE_CHECKING:

        def keys(self) -> Any: ...
        def __getitem__(self, key: str) -> Any: ...
        def __setitem__(self, key: str, value: Any) -> None: ...
        def __delitem__(self, key: str) -> None: ...

    def __len__(self) -> int:
        return len(self.keys())

    def __iter__(self) -> Iterator[str]:
        return iter(self.keys())

    def __contains__(self, key: str) -> bool:
        return key in self.keys()

    def items(self) -> Iterable[tuple[str, Any]]:
        return {key: self[key] for key in self}.items()

    def values(self) -> Iterable[Any]:
        return {key: self[key] for key in self}.values()

    def update(self, items: Any) -> None:
        for key, value in _pairs(items):
            self[key] = value

    def pop(self, key: str) -> Any:
        removed = self[key]
        del self[key]
        return removed

    def clear(self) -> None:
        for key in list(self):
            del self[key]


class ModuleDict(_Dictionary):
    """A dictionary whose modules are registered."""

    def __init__(self, modules: Any = None) -> None:
        super().__init__(modules)

    def keys(self) -> Any:
        return self._modules.keys()

    def __getitem__(self, key: str) -> Any:
        return self._modules[key]

    def __setitem__(self, key: str, module: Module) -> None:
        self.add_module(key, module)

    def __delitem__(self, key: str) -> None:
        del self._modules[key]


def _as_parameter(value: Any) -> Any:
    return Parameter(value) if isinstance(value, Tensor) and not isinstance(value, Parameter) else value


def _summarise(items: Iterable[tuple[Any, Any]], tensor_text: str) -> str:
    lines = []
    for key, value in items:
        text = f"Object of type: {type(value).__name__}"
        if isinstance(value, Tensor):
            text = tensor_text.format(dtype=value.dtype, kind=value.type(), size="x".join(map(str, value.shape)))
        lines.append(f"  ({key}): {text}")
    return "\n".join(lines)


class ParameterDict(_Dictionary):
    """A dictionary whose tensors become registered parameters."""

    def __init__(self, parameters: Any = None) -> None:
        super().__init__(None)
        self._keys: dict[str, None] = {}
        if parameters is not None:
            self.update(parameters)

    def keys(self) -> Any:
        return self._keys.keys()

    def __getitem__(self, key: str) -> Any:
        return getattr(self, key)

    def __setitem__(self, key: str, value: Any) -> None:
        setattr(self, key, _as_parameter(value))
        self._keys[key] = None

    def __delitem__(self, key: str) -> None:
        del self._keys[key]
        delattr(self, key)

    def update(self, items: Any) -> None:
        # PyTorch sorts a plain dict, and the order of parameters decides that of an optimizer's state.
        super().update(sorted(items.items()) if type(items) is dict else items)

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self else default

    def setdefault(self, key: str, default: Any = None) -> Any:
        if key not in self:
            self[key] = default
        return self[key]

    def copy(self) -> ParameterDict:
        return ParameterDict(list(self.items()))

    def extra_repr(self) -> str:
        return _summarise(self.items(), "Parameter containing: [{kind} of size {size}]")


class ParameterList(Module):
    """A list whose tensors become registered parameters."""

    def __init__(self, values: Iterable[Any] | None = None) -> None:
        super().__init__()
        self._size = 0
        if values is not None:
            self.extend(values)

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[Any]:
        return (self[position] for position in range(self._size))

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return type(self)(list(self)[index])
        return getattr(self, str(_position(index, self._size)))

    def __setitem__(self, index: int, value: Any) -> None:
        setattr(self, str(_position(index, self._size)), _as_parameter(value))

    def __iadd__(self, values: Iterable[Any]) -> Self:
        return self.extend(values)

    def append(self, value: Any) -> Self:
        self._size += 1
        self[-1] = value
        return self

    def extend(self, values: Iterable[Any]) -> Self:
        if isinstance(values, Tensor):
            raise TypeError("ParameterList.extend should be called with an iterable, but got Tensor")
        for value in list(values):
            self.append(value)
        return self

    def extra_repr(self) -> str:
        return _summarise(enumerate(self), "Parameter containing: [{dtype} of size {size}]")
