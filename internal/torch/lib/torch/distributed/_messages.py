"""Tensors that go from one rank to one other."""

from __future__ import annotations

from torch import Tensor
from torch.distributed._groups import peer_of
from torch.distributed._work import exchange

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_ANY_RANK = -1


def isend(tensor: Tensor, dst: int | None = None, group: Any = None, tag: int = 0, group_dst: int | None = None) -> Any:
    return exchange("send", group, True, [tensor], (), peer=peer_of(group, dst, group_dst), tag=tag)


def irecv(tensor: Tensor, src: int | None = None, group: Any = None, tag: int = 0, group_src: int | None = None) -> Any:
    return exchange("recv", group, True, (), [tensor], peer=peer_of(group, src, group_src, _ANY_RANK), tag=tag)


def send(tensor: Tensor, dst: int | None = None, group: Any = None, tag: int = 0, group_dst: int | None = None) -> None:
    if work := isend(tensor, dst, group, tag, group_dst):
        work.wait()


def recv(tensor: Tensor, src: int | None = None, group: Any = None, tag: int = 0, group_src: int | None = None) -> int:
    """Gives the sender's rank."""
    work = irecv(tensor, src, group, tag, group_src)
    return work.source_rank() if work and work.wait() else -1


class P2POp:
    def __init__(
        self, op: Callable[..., Any], tensor: Tensor, peer: int | None = None, group: Any = None, tag: int = 0,
        group_peer: int | None = None,
    ) -> None:  # fmt: skip
        if op not in (isend, irecv):
            raise ValueError("Expected op to be torch.distributed.isend or torch.distributed.irecv.")
        self.op, self.tensor, self.tag = op, tensor, tag
        self.peer, self.group, self.group_peer = peer, group, group_peer


def batch_isend_irecv(p2p_op_list: list[P2POp]) -> list[Any]:
    return [each.op(each.tensor, each.peer, each.group, each.tag, each.group_peer) for each in p2p_op_list]
