"""Exchanges of pickled objects, each of which goes as a length and then its bytes. Ranks trust each other."""

from __future__ import annotations

import torch
from torch import Tensor
from torch._C._ranks import to_bytes
from torch.distributed._collectives import all_to_all, all_to_all_single, broadcast
from torch.distributed._groups import get_rank, get_world_size, is_outside, peer_of
from torch.distributed._messages import recv, send

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _packed(value: object) -> Tensor:
    import pickle

    return torch.frombuffer(bytearray(pickle.dumps(value)), dtype=torch.uint8)


def _unpacked(data: Tensor) -> Any:
    import pickle

    return pickle.loads(to_bytes(data))


def _room(length: Tensor | int) -> Tensor:
    return torch.empty(int(length), dtype=torch.uint8)


def _trade(messages: dict[int, Tensor], group: Any) -> list[Any]:
    """Sends a message to some of the ranks, and gives the objects that come, in the order of their senders."""
    outgoing = [messages.get(rank, _room(0)) for rank in range(get_world_size(group))]
    lengths = torch.tensor([len(message) for message in outgoing])
    all_to_all_single(lengths, lengths, group=group)
    incoming = [_room(length) for length in lengths.tolist()]
    all_to_all(incoming, outgoing, group)
    return [_unpacked(message) for message in incoming if len(message)]


def _fill(name: str, target: list[Any] | None, values: list[Any]) -> None:
    if target is None or len(target) < len(values):
        raise ValueError(f"{name} must be a list with room for {len(values)} objects")
    target[: len(values)] = values


def all_gather_object(object_list: list[Any], obj: Any, group: Any = None) -> None:
    if not is_outside(group):
        _fill("object_list", object_list, _trade(dict.fromkeys(range(get_world_size(group)), _packed(obj)), group))


def gather_object(
    obj: Any, object_gather_list: list[Any] | None = None, dst: int | None = None, group: Any = None,
    group_dst: int | None = None,
) -> None:  # fmt: skip
    root = peer_of(group, dst, group_dst, default=0)
    if not is_outside(group) and (gathered := _trade({root: _packed(obj)}, group)):
        _fill("object_gather_list", object_gather_list, gathered)


def scatter_object_list(
    scatter_object_output_list: list[Any], scatter_object_input_list: list[Any] | None = None, src: int | None = None,
    group: Any = None, group_src: int | None = None,
) -> None:  # fmt: skip
    if is_outside(group):
        return
    messages = {}
    if get_rank(group) == peer_of(group, src, group_src, default=0):
        messages = dict(enumerate(map(_packed, scatter_object_input_list or ())))
        if len(messages) != get_world_size(group):
            raise ValueError("scatter_object_input_list must have an object for each rank")
    _fill("scatter_object_output_list", scatter_object_output_list, _trade(messages, group))


def broadcast_object_list(
    object_list: list[Any], src: int | None = None, group: Any = None, device: Any = None, group_src: int | None = None
) -> None:
    if is_outside(group):
        return
    root = peer_of(group, src, group_src, default=0)
    sends = get_rank(group) == root
    data = _packed(list(object_list)) if sends else _room(0)
    length = torch.tensor(len(data))
    broadcast(length, group=group, group_src=root)
    data = data if sends else _room(length)
    broadcast(data, group=group, group_src=root)
    if not sends:
        _fill("object_list", object_list, _unpacked(data))


def send_object_list(
    object_list: list[Any], dst: int | None = None, group: Any = None, device: Any = None, group_dst: int | None = None
) -> None:
    data = _packed(list(object_list))
    for part in (torch.tensor(len(data)), data):
        send(part, dst, group, group_dst=group_dst)


def recv_object_list(
    object_list: list[Any], src: int | None = None, group: Any = None, device: Any = None, group_src: int | None = None
) -> int:
    length = torch.tensor(0)
    if (sender := recv(length, src, group, group_src=group_src)) >= 0:
        recv(data := _room(length), sender, group)
        _fill("object_list", object_list, _unpacked(data))
    return sender
