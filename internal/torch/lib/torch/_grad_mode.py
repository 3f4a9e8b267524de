"""Context managers, which are also decorators, that turn the recording of gradients on and off."""

from __future__ import annotations

from torch._C import _set_grad_enabled, _set_inference_mode
from torch._C._VariableFunctions import is_grad_enabled, is_inference_mode_enabled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import Any

_GENERATOR_FLAG = 0x20


class _DecoratorContextManager:
    """As a decorator, it is in force while the function runs, or while a generator is resumed."""

    def __enter__(self) -> None:
        raise NotImplementedError

    def __exit__(self, *exception: object) -> None:
        raise NotImplementedError

    def clone(self) -> _DecoratorContextManager:
        return type(self)()

    def __call__(self, function: Callable[..., Any]) -> Callable[..., Any]:
        from functools import wraps

        def call(*args: Any, **kwargs: Any) -> Any:
            with self.clone():
                return function(*args, **kwargs)

        def generate(*args: Any, **kwargs: Any) -> Generator[Any, Any, Any]:
            return (yield from self._drive(function(*args, **kwargs)))

        flags = getattr(getattr(function, "__code__", None), "co_flags", 0)
        wrapper: Callable[..., Any] = generate if flags & _GENERATOR_FLAG else call
        return wraps(function)(wrapper)

    def _drive(self, generator: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        resume: Callable[[Any], Any] = generator.send
        message: Any = None
        while True:
            try:
                with self.clone():
                    item = resume(message)
            except StopIteration as stop:
                return stop.value
            try:
                resume, message = generator.send, (yield item)
            except GeneratorExit:
                with self.clone():
                    generator.close()
                raise
            except BaseException as error:
                resume, message = generator.throw, error


class _GradMode(_DecoratorContextManager):
    mode: bool

    def __new__(cls, function: Any = None) -> Any:
        """Allows the decorator to be written without brackets."""
        manager = object.__new__(cls)
        return manager if function is None else manager(function)

    def __enter__(self) -> None:
        self.prev = is_grad_enabled()
        _set_grad_enabled(self.mode)

    def __exit__(self, *exception: object) -> None:
        _set_grad_enabled(self.prev)


class no_grad(_GradMode):
    """Operators do not record what their results were computed from."""

    mode = False


class enable_grad(_GradMode):
    """Undoes an enclosing no_grad."""

    mode = True


class set_grad_enabled(_DecoratorContextManager):
    """Takes effect as soon as it is made, so that it also serves as a function."""

    def __init__(self, mode: bool) -> None:
        self.prev = is_grad_enabled()
        self.mode = mode
        _set_grad_enabled(mode)

    def __enter__(self) -> None:
        _set_grad_enabled(self.mode)

    def __exit__(self, *exception: object) -> None:
        _set_grad_enabled(self.prev)

    def __call__(self, function: Callable[..., Any]) -> Callable[..., Any]:
        _set_grad_enabled(self.prev)
        return super().__call__(function)

    def clone(self) -> set_grad_enabled:
        return type(self)(self.mode)


class inference_mode(_DecoratorContextManager):
    """Like no_grad, for results that will never meet autograd."""

    def __new__(cls, mode: Any = True) -> Any:
        """Allows the decorator to be written without brackets."""
        return object.__new__(cls) if isinstance(mode, bool) else cls()(mode)

    def __init__(self, mode: bool = True) -> None:
        self.mode = mode

    def __enter__(self) -> None:
        self.prev = is_grad_enabled(), is_inference_mode_enabled()
        _set_grad_enabled(not self.mode)
        _set_inference_mode(self.mode)

    def __exit__(self, *exception: object) -> None:
        _set_grad_enabled(self.prev[0])
        _set_inference_mode(self.prev[1])

    def clone(self) -> inference_mode:
        return type(self)(self.mode)
