"""What `magneto run --compile` does: each outermost call of a module is compiled."""

from __future__ import annotations

from types import MethodType

from torch import _C
from torch._dynamo import _host
from torch.nn.modules.module import Module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def install() -> None:
    plain = Module.__call__

    def __call__(self: Module, /, *args: Any, **kwargs: Any) -> Any:
        if _C._is_inside_compiled():
            return plain(self, *args, **kwargs)
        # Methods of one class share a cache, so nothing is stored on the module, where it would be copied and saved.
        return _C._compile(MethodType(plain, self), _host, "inductor", False, None)(*args, **kwargs)

    Module.__call__ = __call__  # type: ignore[method-assign]
