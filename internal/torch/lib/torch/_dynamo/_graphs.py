"""Makes an FX graph of the operator calls that capture dictates."""

from __future__ import annotations

import operator
import re
from typing import Any

import torch
from torch import _C, fx
from torch._ops import _Operator

Modes = tuple[bool, bool, Any]
Description = tuple[str, tuple[int, ...], tuple[int, ...], Any]

_MODE_SETTERS = (_C._set_grad_enabled, _C._set_inference_mode, _C._set_autocast_dtype)
_PLUMBING = re.compile(r"<[^<>]*>|__\w+__|\b_(modules|parameters|buffers)\b|cell_contents")


class TensorMetadata:
    """What a node's tensor was like in the recorded call."""

    def __init__(self, shape: tuple[int, ...], stride: tuple[int, ...], dtype: Any) -> None:
        self.shape, self.stride, self.dtype = torch.Size(shape), stride, dtype

    def __repr__(self) -> str:
        return f"TensorMetadata(shape={self.shape}, stride={self.stride}, dtype={self.dtype})"


class Builder:
    def __init__(self, modes: Modes) -> None:
        self._graph = fx.Graph()
        self._first_modes = self._modes = modes
        self._place = ""

    def input(self, path: str, description: Description | None) -> fx.Node:
        words = re.findall(r"[A-Za-z0-9]+", _PLUMBING.sub(" ", path))
        node = self._graph.placeholder("_".join(words) or "constant")
        node.target = node.name
        node.meta["is_state"] = path.startswith("<callable>")
        return node if description is None else self.annotate(node, description)

    def annotate(self, node: fx.Node, description: Description) -> fx.Node:
        node.meta.update(layout=description[0], tensor_meta=TensorMetadata(*description[1:]))
        return node

    def move(self, modes: Modes, place: tuple[str, int, str]) -> None:
        """Goes on to the modes and the source line of the next call."""
        self._place = 'File "{}", line {}, in {}'.format(*place) if place[0] else ""
        for setter, old, new in zip(_MODE_SETTERS, self._modes, modes, strict=True):
            if old != new:
                self._add(setter, new)
        self._modes = modes

    def _add(self, target: Any, /, *args: Any, **kwargs: Any) -> fx.Node:
        node = self._graph.create_node(
            "call_method" if isinstance(target, str) else "call_function", target, args, kwargs
        )
        node.meta["stack_trace"] = self._place
        return node

    def call(self, name: str, overload: str, unlisted: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> fx.Node:
        if unlisted is not None:
            return self._add(_Operator("aten", name, unlisted), *args, **kwargs)
        return self._add(getattr(getattr(torch.ops.aten, name), overload or "default"), *args, **kwargs)

    def constant(self, sizes: list[Any], value: Any, dtype: Any) -> fx.Node:
        return self._add(torch.ops.aten.full.default, sizes, value, dtype=dtype)

    def item(self, node: fx.Node, index: int) -> fx.Node:
        return self._add(operator.getitem, node, index)

    def read_data(self, node: fx.Node) -> fx.Node:
        return self._add(getattr, node, "data")

    def require_grad(self, node: fx.Node) -> fx.Node:
        return self._add("requires_grad_", node)

    def finish(self, outputs: list[fx.Node]) -> fx.GraphModule:
        self.move(self._first_modes, ("", 0, ""))
        self._graph.output(tuple(outputs))
        return fx.GraphModule({}, self._graph)
