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
    __forward_pre_hooks__: Sequence[str] = ()
    __forward_hooks__: Sequence[str] = ()

    def __init__(self) -> None:
        super().__init__()
        # The hooks are methods. Only a call from Python needs them registered: the archive's code calls them itself.
        for name in self.__forward_pre_hooks__:
            self.register_forward_pre_hook(getattr(type(self), name))
        for name in self.__forward_hooks__:
            self.register_forward_hook(getattr(type(self), name))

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
