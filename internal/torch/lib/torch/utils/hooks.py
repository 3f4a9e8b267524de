"""The handle that takes a hook away again."""

from __future__ import annotations

from itertools import count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

_keys = count()


class RemovableHandle:
    """Has a fresh key, `id`, for a table of hooks. As a context manager it removes the hook on exit."""

    def __init__(self, hooks_dict: dict[int, Any], *, extra_dict: Any = None) -> None:
        self.id = next(_keys)
        self._tables = [hooks_dict, *([extra_dict] if isinstance(extra_dict, dict) else extra_dict or ())]

    def remove(self) -> None:
        for table in self._tables:
            table.pop(self.id, None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.remove()
