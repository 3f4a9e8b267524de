"""The base of the modules that a TorchScript archive defines."""

from __future__ import annotations

from torch import Tensor
from torch.nn.modules.module import Module
from torch.nn.parameter import Parameter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, NoReturn


class RecursiveScriptModule(Module):
    """Each class of the archive derives from this one, and has the archive's methods and constants."""

    original_name: str
    __parameters__: Sequence[str] = ()
    __buffers__: Sequence[str] = ()

    def __setattr__(self, name: str, value: Any) -> None:
        if isinstance(value, Tensor) and name in self.__parameters__:
            self._parameters[name] = value if isinstance(value, Parameter) else Parameter(value, value.requires_grad)
        elif isinstance(value, Tensor) and name in self.__buffers__:
            self._buffers[name] = value
        else:
            super().__setattr__(name, value)

    def _get_name(self) -> str:
        return "RecursiveScriptModule"

    def extra_repr(self) -> str:
        return f"original_name={self.original_name}"

    def save(self, *args: object, **kwargs: object) -> NoReturn:
        from torch.jit import save

        save()
