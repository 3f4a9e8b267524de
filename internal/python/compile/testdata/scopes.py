from __future__ import annotations

import os.path as p


def outer(a, /, b=1, *rest: int, c: list[str] = 2, **more) -> None:
    """A docstring."""

    @decorate
    class Inner(Base, metaclass=M):
        __hidden: int = a

        def method[T: int](self, x: T):
            nonlocal b
            b = super().method(self.__hidden)

    return [lambda: i for i in rest]


type Pair[T] = tuple[T, T]
