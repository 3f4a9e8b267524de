"""The wrapper that averages gradients among ranks."""

from __future__ import annotations

import sys
from contextlib import contextmanager

import torch
from torch import Tensor
from torch.nn.modules.module import Module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


class _Request:
    """What a forward call asks of the next backward pass. It is plain state, so a compiled call can replay it."""

    reduces = False

    def take(self) -> tuple[bool, bool]:
        """Gives whether to reduce, and whether to do so from inside a compiled graph."""
        mode = getattr(sys.modules.get("torch._dynamo.config"), "optimize_ddp", True)
        reduces, self.reduces = self.reduces, False
        return reduces, mode not in (False, "no_optimization")


class DistributedDataParallel(Module):
    """Every rank starts from the first one's weights, and each backward pass leaves all with the mean gradient."""

    def __init__(
        self, module: Module, device_ids: Any = None, output_device: Any = None, dim: int = 0,
        broadcast_buffers: bool = True, init_sync: bool = True, process_group: Any = None,
        bucket_cap_mb: float | None = None, find_unused_parameters: bool = False, check_reduction: bool = False,
        gradient_as_bucket_view: bool = False, static_graph: bool = False, **unsupported: Any,
    ) -> None:  # fmt: skip
        from torch.distributed._groups import resolve
        from torch.distributed._shared_state import broadcast_together, require_same_model

        super().__init__()
        for name, value in unsupported.items():
            if value:
                raise NotImplementedError(f"DistributedDataParallel({name}=...) is not implemented")
        self.module, self.process_group = module, resolve(process_group)
        self.device_ids, self.output_device, self.dim = device_ids, output_device, dim
        self.broadcast_buffers, self.static_graph = broadcast_buffers is not False, static_graph
        self.find_unused_parameters, self.gradient_as_bucket_view = find_unused_parameters, gradient_as_bucket_view
        self.bucket_bytes_cap = int((25 if bucket_cap_mb is None else bucket_cap_mb) * 2**20)
        self.parameters_to_ignore = set(getattr(module, "_ddp_params_and_buffers_to_ignore", ()))
        self.require_backward_grad_sync = self.require_forward_param_sync = True

        parameters = self._shared(module.named_parameters())
        if not any(parameter.requires_grad for parameter in parameters.values()):
            raise RuntimeError("DistributedDataParallel is not needed when no parameter requires a gradient.")
        self.device = next(iter(parameters.values())).device
        if self.process_group.size() > 1:
            state = parameters | self._shared_buffers()
            require_same_model(state, self.process_group)
            broadcast_together(state.values() if init_sync else (), 0, self.process_group)
        self._follow()

    def _shared(self, named: Iterator[tuple[str, Any]]) -> dict[str, Tensor]:
        return {name: tensor for name, tensor in named if name not in self.parameters_to_ignore}

    def _shared_buffers(self) -> dict[str, Tensor]:
        return self._shared(self.module.named_buffers()) if self.broadcast_buffers else {}

    def _follow(self) -> None:
        from torch._C._ranks import follow

        self._request = _Request()
        self._has_buffers = self.process_group.size() > 1 and bool(self._shared_buffers())
        if self.process_group.size() > 1:
            trained = {name: p for name, p in self._shared(self.module.named_parameters()).items() if p.requires_grad}
            allows_unused = self.find_unused_parameters or self.static_graph
            group, take = self.process_group._id, self._request.take
            follow(group, trained, self.bucket_bytes_cap, allows_unused, self.static_graph, take)

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        if self._has_buffers and self.require_forward_param_sync:
            from torch.distributed._shared_state import broadcast_together

            broadcast_together(self._shared_buffers().values(), 0, self.process_group)
        output = self.module(*inputs, **kwargs)
        self.require_forward_param_sync = reduces = torch.is_grad_enabled() and self.require_backward_grad_sync
        if reduces:
            self._request.reduces = True
        return output

    @contextmanager
    def no_sync(self) -> Iterator[None]:
        """Gradients of the forward calls made here add up on each rank, until the next call that is made outside."""
        before, self.require_backward_grad_sync = self.require_backward_grad_sync, False
        try:
            yield
        finally:
            self.require_backward_grad_sync = before

    def join(self, *args: Any, **settings: Any) -> Any:
        raise NotImplementedError("DistributedDataParallel.join is not implemented: give each rank as many batches")

    def register_comm_hook(self, state: object, hook: object) -> None:
        raise NotImplementedError("DistributedDataParallel.register_comm_hook is not implemented")

    @staticmethod
    def _set_params_and_buffers_to_ignore_for_model(module: Any, params_and_buffers_to_ignore: list[str]) -> None:
        module._ddp_params_and_buffers_to_ignore = params_and_buffers_to_ignore

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("process_group", "_request")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        from torch.distributed._groups import resolve

        super().__setstate__(state)
        self.process_group = resolve()
        self._follow()
