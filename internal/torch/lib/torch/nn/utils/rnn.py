"""Batches of sequences of different lengths."""

from __future__ import annotations

from collections import namedtuple

import torch
from torch import Tensor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any, Self


class PackedSequence(namedtuple("PackedSequence", ["data", "batch_sizes", "sorted_indices", "unsorted_indices"])):
    """Step after step, the elements of the sequences that have not ended. The longest sequence comes first."""

    def __new__(
        cls,
        data: Tensor,
        batch_sizes: Tensor | None = None,
        sorted_indices: Tensor | None = None,
        unsorted_indices: Tensor | None = None,
    ) -> Self:
        if unsorted_indices is None:
            unsorted_indices = invert_permutation(sorted_indices)
        return super().__new__(cls, data, batch_sizes, sorted_indices, unsorted_indices)

    def to(self, *args: Any, **kwargs: Any) -> Self:
        return self._replace(data=self.data.to(*args, **kwargs))

    def cpu(self) -> Self:
        return self

    def cuda(self, device: Any = None) -> Self:
        return self.to("cuda")

    def double(self) -> Self:
        return self.to(torch.float64)

    def float(self) -> Self:
        return self.to(torch.float32)

    def half(self) -> Self:
        return self.to(torch.float16)


def invert_permutation(permutation: Tensor | None) -> Tensor | None:
    return None if permutation is None else permutation.argsort()


def pack_padded_sequence(
    input: Tensor, lengths: Tensor | Sequence[int], batch_first: bool = False, enforce_sorted: bool = True
) -> PackedSequence:
    padded = input.transpose(0, 1) if batch_first else input
    sizes, order = torch.as_tensor(lengths, dtype=torch.int64), None
    if sizes.shape != padded.shape[1:2] or padded.numel() == 0:
        raise RuntimeError(f"Expected one length for each sequence of a non-empty batch, but got {lengths}")
    if not enforce_sorted:
        sizes, order = sizes.sort(descending=True)
        padded = padded.index_select(1, order)
    listed = sizes.tolist()
    if listed != sorted(listed, reverse=True):
        raise RuntimeError("`lengths` array must be sorted in decreasing order when `enforce_sorted` is True.")
    if listed[-1] <= 0 or listed[0] > padded.size(0):
        raise RuntimeError(f"Length of all samples has to be greater than 0 and at most {padded.size(0)}")
    running = torch.arange(listed[0]).unsqueeze(1) < sizes
    return PackedSequence(padded[: listed[0]][running], running.sum(1), order)


def pad_packed_sequence(
    sequence: PackedSequence, batch_first: bool = False, padding_value: float = 0.0, total_length: int | None = None
) -> tuple[Tensor, Tensor]:
    data, batch_sizes, _, order = sequence
    steps = len(batch_sizes)
    if total_length is not None and total_length < steps:
        raise ValueError(f"Expected total_length to be at least the longest length, {steps}, but got {total_length}")
    running = torch.arange(int(batch_sizes[0])) < batch_sizes.unsqueeze(1)
    padded = data.new_full((total_length or steps, running.size(1), *data.shape[1:]), padding_value)
    padded, lengths = padded.index_put(running.nonzero(as_tuple=True), data), running.sum(0)
    if batch_first:
        padded = padded.transpose(0, 1)
    return (padded, lengths) if order is None else (padded.index_select(0 if batch_first else 1, order), lengths[order])


def pad_sequence(
    sequences: Iterable[Tensor], batch_first: bool = False, padding_value: float = 0.0, padding_side: str = "right"
) -> Tensor:
    listed = list(sequences)
    if not listed or padding_side not in ("left", "right"):
        raise RuntimeError("pad_sequence needs at least one sequence, and a padding_side of left or right")
    longest = max(sequence.size(0) for sequence in listed)

    def padded(sequence: Tensor) -> Tensor:
        gap = longest - sequence.size(0)
        sides = (gap, 0) if padding_side == "left" else (0, gap)
        return torch.constant_pad_nd(sequence.to(listed[0].dtype), (0, 0) * (sequence.dim() - 1) + sides, padding_value)

    return torch.stack([padded(sequence) for sequence in listed], 0 if batch_first else 1)


def unpad_sequence(padded_sequences: Tensor, lengths: Iterable[Any], batch_first: bool = False) -> list[Tensor]:
    sequences = padded_sequences.unbind(0 if batch_first else 1)
    return [sequence[: int(length)] for sequence, length in zip(sequences, lengths, strict=True)]


def pack_sequence(sequences: Sequence[Tensor], enforce_sorted: bool = True) -> PackedSequence:
    lengths = [sequence.size(0) for sequence in sequences]
    return pack_padded_sequence(pad_sequence(sequences), lengths, enforce_sorted=enforce_sorted)


def unpack_sequence(packed_sequences: PackedSequence) -> list[Tensor]:
    return unpad_sequence(*pad_packed_sequence(packed_sequences))
