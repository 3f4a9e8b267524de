"""Files of named tensors that hold no code."""

from __future__ import annotations

# The name torch is not imported, as it belongs to the submodule.
from torch import Tensor, empty
from torch._C import SafetensorError as SafetensorError
from torch._C import _open_safetensors

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

__version__ = "0.7.0"


class safe_open:
    """An open file, whose tensors are read as they are asked for."""

    def __init__(self, filename: Any, framework: str, device: Any = "cpu") -> None:
        if framework not in ("pt", "torch", "pytorch"):
            raise SafetensorError(f"framework {framework} is not implemented: use 'pt'")
        empty(0, device=device)  # refuses every device but the CPU
        self._file = _open_safetensors(filename)
        self._entries = {name: (at, dtype, shape) for at, (name, dtype, shape) in enumerate(self._file.entries())}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._file.close()
        self._file = None

    def _entry(self, name: str) -> tuple[int, str, tuple[int, ...]]:
        if self._file is None:
            raise SafetensorError("File is closed")
        if name not in self._entries:
            raise SafetensorError(f"File does not contain tensor {name}")
        return self._entries[name]

    def keys(self) -> list[str]:
        return sorted(self._entries)

    def offset_keys(self) -> list[str]:
        return list(self._entries)

    def metadata(self) -> dict[str, str] | None:
        return self._file.metadata()

    def get_tensor(self, name: str) -> Tensor:
        position = self._entry(name)[0]
        return self._file.read(position)

    def get_slice(self, name: str) -> PySafeSlice:
        return PySafeSlice(self, name)


class PySafeSlice:
    """A tensor that has not been read yet."""

    def __init__(self, file: safe_open, name: str) -> None:
        self._file, self._name = file, name
        _, self._dtype, self._shape = file._entry(name)

    def get_shape(self) -> list[int]:
        return list(self._shape)

    def get_dtype(self) -> str:
        return self._dtype

    def __getitem__(self, subscript: Any) -> Tensor:
        return self._file.get_tensor(self._name)[subscript].clone()
