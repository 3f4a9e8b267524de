"""Keeping the ranks alike: their copies of a model, and what their compilers know."""

from __future__ import annotations

from itertools import zip_longest

from torch import Tensor
from torch.distributed._groups import get_rank, get_world_size, is_initialized, new_group, resolve
from torch.distributed._objects import all_gather_object
from torch.distributed._work import exchange

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

# Tensors are copied into one message, so this bounds the memory that a broadcast adds.
_MESSAGE_BYTES = 64 << 20


def broadcast_together(tensors: Iterable[Tensor], root: int, group: Any) -> None:
    """Gives every rank the root's values, in few messages."""
    messages: list[list[Tensor]] = []
    filling: dict[Any, tuple[list[Tensor], int]] = {}
    for tensor in tensors:
        message, size = filling.get(tensor.dtype, ([], _MESSAGE_BYTES))
        if size >= _MESSAGE_BYTES:
            message, size = [], 0
            messages.append(message)
        message.append(tensor)
        filling[tensor.dtype] = message, size + tensor.nbytes
    for message in messages:
        exchange("broadcast", group, False, message if get_rank(group) == root else (), message, peer=root)


def require_same_model(tensors: dict[str, Tensor], group: Any) -> None:
    """Raises the same error on every rank if any has other tensors than the first."""
    own = [
        (f"{tensor.dtype} of size {list(tensor.shape)}{'' if tensor.requires_grad else ', with no gradient'}", name)
        for name, tensor in tensors.items()
    ]
    models: list[Any] = [None] * get_world_size(group)
    all_gather_object(models, own, group)
    for rank, model in enumerate(models):
        for first, other in zip_longest(models[0], model):
            if (first and first[0]) != (other and other[0]):
                raise RuntimeError(
                    "DDP expects same model across all ranks, but "
                    f"where rank 0 has {_described(first)}, rank {rank} has {_described(other)}"
                )


def _described(entry: tuple[str, str] | None) -> str:
    return "no more tensors" if entry is None else f"{entry[1]} ({entry[0]})"


def conference() -> Callable[[bytes], list[Any]] | None:
    """Gives the compiler a way to hear from all ranks, in a group that the program's own collectives cannot meet."""
    if not is_initialized() or get_world_size() == 1:
        return None

    def trade(own: bytes) -> list[Any]:
        world, messages = resolve(), [None] * get_world_size()
        world._for_compiler = world._for_compiler or new_group()
        all_gather_object(messages, own, world._for_compiler)
        return messages

    return trade
