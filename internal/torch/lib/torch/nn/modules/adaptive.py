"""A softmax over many classes that spends less on the rare ones."""

from __future__ import annotations

from collections import namedtuple
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn.modules.module import Module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_ASMoutput = namedtuple("_ASMoutput", ["output", "loss"])


class AdaptiveLogSoftmaxWithLoss(Module):
    """The head scores the common classes and each cluster of rarer ones. A narrower tail scores within a cluster."""

    def __init__(
        self,
        in_features: int,
        n_classes: int,
        cutoffs: Sequence[int],
        div_value: float = 4.0,
        head_bias: bool = False,
        device: Any = None,
        dtype: torch.dtype | None = None,
    ) -> None:
        super().__init__()
        self.cutoffs = [*cutoffs, n_classes]
        if len(self.cutoffs) < 2 or any(low >= high for low, high in pairwise([0, *self.cutoffs])):
            raise ValueError("cutoffs should be increasing integers between 1 and n_classes-1, and at least one")
        self.in_features, self.n_classes, self.div_value, self.head_bias = in_features, n_classes, div_value, head_bias
        self.shortlist_size, self.n_clusters = self.cutoffs[0], len(self.cutoffs) - 1
        self.head_size = self.shortlist_size + self.n_clusters

        self.head, self.tail = nn.Linear(in_features, self.head_size, head_bias, device, dtype), nn.ModuleList()
        for depth, (low, high) in enumerate(pairwise(self.cutoffs), 1):
            widths = in_features, int(in_features // div_value**depth), high - low
            self.tail.append(nn.Sequential(*(nn.Linear(*pair, False, device, dtype) for pair in pairwise(widths))))

    def forward(self, input_: Tensor, target_: Tensor) -> _ASMoutput:
        if target_.dim() > 1 or input_.shape[:-1] != target_.shape:
            raise RuntimeError(f"An input of shape {input_.shape} does not suit a target of shape {target_.shape}")
        rows, target = input_.reshape(-1, self.in_features), target_.reshape(-1, 1)
        if ((target < 0) | (target >= self.n_classes)).any():
            raise RuntimeError(f"Target values should be in [0, {self.n_classes - 1}]")

        in_head, in_tail = target, rows.new_zeros(target.shape)
        for cluster, (low, high) in enumerate(pairwise(self.cutoffs)):
            members = ((target >= low) & (target < high)).nonzero()[:, 0]
            if len(members):
                scores = self.tail[cluster](rows[members]).log_softmax(1)
                in_tail = in_tail.index_copy(0, members, scores.gather(1, target[members] - low))
                in_head = in_head.index_fill(0, members, self.shortlist_size + cluster)
        output = (self.head(rows).log_softmax(1).gather(1, in_head) + in_tail).view(target_.shape)
        return _ASMoutput(output, -output.mean())

    def log_prob(self, input: Tensor) -> Tensor:
        common, *clusters = self.head(input).log_softmax(1).split([self.shortlist_size] + [1] * self.n_clusters, 1)
        return torch.cat([common, *(tail(input).log_softmax(1) + share for tail, share in zip(self.tail, clusters))], 1)

    def predict(self, input: Tensor) -> Tensor:
        return self.log_prob(input).argmax(1)
