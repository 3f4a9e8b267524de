"""Batch norm, and the running statistics that it shares with instance norm."""

from __future__ import annotations

import torch
from torch import Tensor
from torch.nn import functional as F
from torch.nn.modules.normalization import _Affine
from torch.nn.modules.utils import describe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _NormBase(_Affine):
    _version = 2
    # The ranks that an input may have. Any will do if this is empty.
    _ranks: tuple[int, ...] = ()

    def __init__(
        self,
        num_features: int,
        eps: float = 1e-5,
        momentum: float | None = 0.1,
        affine: bool = True,
        track_running_stats: bool = True,
        device: Any = None,
        dtype: torch.dtype | None = None,
        *,
        bias: bool = True,
    ) -> None:
        super().__init__()
        self.num_features, self.eps, self.momentum = num_features, eps, momentum
        self.affine, self.track_running_stats = affine, track_running_stats
        self._add_affine(num_features, device, dtype, weight=affine, bias=affine and bias)
        for name in ("running_mean", "running_var"):
            statistic = torch.empty(num_features, device=device, dtype=dtype) if track_running_stats else None
            self.register_buffer(name, statistic)
        count = torch.zeros((), device=device, dtype=torch.long) if track_running_stats else None
        self.register_buffer("num_batches_tracked", count)
        self.reset_parameters()

    def reset_running_stats(self) -> None:
        if self.track_running_stats:
            self.running_mean.zero_()
            self.running_var.fill_(1)
            self.num_batches_tracked.zero_()

    def reset_parameters(self) -> None:
        self.reset_running_stats()
        super().reset_parameters()

    def _check_input_dim(self, input: Tensor) -> None:
        if self._ranks and input.dim() not in self._ranks:
            expected = " or ".join(f"{rank}D" for rank in self._ranks)
            raise ValueError(f"expected {expected} input (got {input.dim()}D input)")

    def _load_from_state_dict(
        self, state_dict: dict[str, Any], prefix: str, local_metadata: dict[str, Any], *args: Any, **kwargs: Any
    ) -> None:
        # Older checkpoints have no count.
        if self.track_running_stats and (local_metadata.get("version") or 0) < 2:
            state_dict.setdefault(prefix + "num_batches_tracked", self.num_batches_tracked)
        super()._load_from_state_dict(state_dict, prefix, local_metadata, *args, **kwargs)

    def extra_repr(self) -> str:
        settings = f"{describe(self, ['eps', 'momentum', 'affine'])}, bias={self.bias is not None}"
        return f"{self.num_features}, {settings}, track_running_stats={self.track_running_stats}"


class _BatchNorm(_NormBase):
    def forward(self, input: Tensor) -> Tensor:
        self._check_input_dim(input)
        mean, variance, momentum = self.running_mean, self.running_var, self.momentum
        if self.training and not self.track_running_stats:
            mean = variance = None
        elif self.training and self.num_batches_tracked is not None:
            self.num_batches_tracked.add_(1)
            if momentum is None:
                return self._forward_cumulative(input)

        from_batch = self.training or mean is None
        momentum = 0.0 if momentum is None else momentum
        return F.batch_norm(input, mean, variance, self.weight, self.bias, from_batch, momentum, self.eps)

    def _forward_cumulative(self, input: Tensor) -> Tensor:
        """Keeps a plain average of all batches. The count stays a tensor: reading it would break a captured graph."""
        running = self.running_mean, self.running_var
        mean, variance = (statistic.clone() for statistic in running)
        output = F.batch_norm(input, mean, variance, self.weight, self.bias, True, 1.0, self.eps)
        for average, latest in zip(running, (mean, variance)):
            average.add_((latest - average) / self.num_batches_tracked)
        return output


class BatchNorm1d(_BatchNorm):
    _ranks = (2, 3)


class BatchNorm2d(_BatchNorm):
    _ranks = (4,)


class BatchNorm3d(_BatchNorm):
    _ranks = (5,)


class SyncBatchNorm(_BatchNorm):
    """Batch norm that trains on the statistics of all ranks' batches together."""

    def __init__(
        self,
        num_features: int,
        eps: float = 1e-5,
        momentum: float | None = 0.1,
        affine: bool = True,
        track_running_stats: bool = True,
        process_group: Any = None,
        device: Any = None,
        dtype: torch.dtype | None = None,
        *,
        bias: bool = True,
    ) -> None:
        super().__init__(num_features, eps, momentum, affine, track_running_stats, device, dtype, bias=bias)
        self.process_group = process_group

    def _check_input_dim(self, input: Tensor) -> None:
        if input.dim() < 2:
            raise ValueError(f"expected at least 2D input (got {input.dim()}D input)")

    def forward(self, input: Tensor) -> Tensor:
        dist = torch.distributed
        if not (self.training and dist.is_initialized() and dist.get_world_size(self.process_group) > 1):
            return super().forward(input)
        self._check_input_dim(input)

        values = input if input.dtype == torch.float64 else input.float()
        per_channel, others = [-1] + [1] * (input.dim() - 2), [0, *range(2, input.dim())]
        own_count = values.new_full([1], input.numel() // input.shape[1])
        totals = self._sum_over_ranks(torch.cat([own_count, values.sum(others)]))
        count = totals[0].detach()
        mean = totals[1:] / count
        # A second exchange, since a sum of squares about zero would lose a small variance.
        centred = values - mean.view(per_channel)
        variance = self._sum_over_ranks(centred.square().sum(others)) / count
        if self.track_running_stats:
            self._track(mean.detach(), variance.detach() * count / (count - 1))

        output = centred * (variance + self.eps).rsqrt().view(per_channel)
        if self.weight is not None:
            output = output * self.weight.view(per_channel)
        if self.bias is not None:
            output = output + self.bias.view(per_channel)
        return output.to(input.dtype)

    def _sum_over_ranks(self, values: Tensor) -> Tensor:
        return torch._C._nn._sum_over_ranks(values, (self.process_group or torch.distributed.group.WORLD)._id)

    def _track(self, mean: Tensor, variance: Tensor) -> None:
        self.num_batches_tracked.add_(1)
        share = 1 / self.num_batches_tracked if self.momentum is None else self.momentum
        for average, latest in ((self.running_mean, mean), (self.running_var, variance)):
            average.add_((latest - average) * share)

    @classmethod
    def convert_sync_batchnorm(cls, module: Any, process_group: Any = None) -> Any:
        """Replaces each batch norm in a tree with one of this class that shares its tensors."""
        for name, child in module.named_children():
            module.add_module(name, cls.convert_sync_batchnorm(child, process_group))
        if not isinstance(module, _BatchNorm):
            return module
        settings = module.num_features, module.eps, module.momentum, module.affine, module.track_running_stats
        converted = cls(*settings, process_group).train(module.training)
        for registry in ("_parameters", "_buffers", "_modules"):
            getattr(converted, registry).update(getattr(module, registry))
        return converted
