"""Reading and showing the settings of layers."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any

    Sizes = int | Sequence[int]


def _ntuple(n: int, name: str = "parse") -> Callable[[Any], tuple[Any, ...]]:
    """Makes a function that repeats one value n times, and turns a collection into a tuple."""

    def parse(x: Any) -> tuple[Any, ...]:
        return tuple(x) if hasattr(x, "__iter__") else (x,) * n

    parse.__name__ = name
    return parse


_single = _ntuple(1, "_single")
_pair = _ntuple(2, "_pair")
_triple = _ntuple(3, "_triple")
_quadruple = _ntuple(4, "_quadruple")


def _reverse_repeat_tuple(t: Sequence[int], n: int) -> tuple[int, ...]:
    return tuple(item for item in reversed(t) for _ in range(n))


def describe(layer: object, names: Iterable[str]) -> str:
    """Writes attributes as keyword arguments, for `extra_repr`."""
    return ", ".join(f"{name}={getattr(layer, name)}" for name in names)


def consume_prefix_in_state_dict_if_present(state_dict: dict[str, Any], prefix: str) -> None:
    """Strips a prefix, such as "module.", from the keys that have it."""
    for key in [key for key in state_dict if key.startswith(prefix)]:
        state_dict[key.removeprefix(prefix)] = state_dict.pop(key)
    metadata = getattr(state_dict, "_metadata", {})
    for key in [key for key in metadata if (key + ".").startswith(prefix)]:
        metadata[key[len(prefix) :]] = metadata.pop(key)


def _list_with_default(out_size: Any, defaults: Any) -> Any:
    if isinstance(out_size, int):
        return out_size
    return [usual if size is None else size for size, usual in zip(out_size, defaults[-len(out_size) :])]
