"""Storage that knows its dtype, which is how checkpoints refer to the memory under tensors."""

from __future__ import annotations

from io import BytesIO

import torch
from torch._C._VariableFunctions import UntypedStorage as UntypedStorage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class TypedStorage:
    dtype: Any

    def __init__(self, *args: Any, wrap_storage: Any = None, dtype: Any = None) -> None:
        self.dtype = dtype or getattr(self, "dtype", torch.get_default_dtype())
        if wrap_storage is None:
            wrap_storage = torch.empty(0, dtype=self.dtype).new(*args).untyped_storage()
        self._untyped_storage = wrap_storage

    @classmethod
    def from_buffer(cls, buffer: Any) -> TypedStorage:
        return cls(wrap_storage=UntypedStorage(buffer))

    @property
    def device(self) -> Any:
        return self._untyped_storage.device

    def _elements(self) -> torch.Tensor:
        return torch.empty(0, dtype=self.dtype).set_(self._untyped_storage)

    def untyped(self) -> Any:
        return self._untyped_storage

    def data_ptr(self) -> int:
        return self._untyped_storage.data_ptr()

    def nbytes(self) -> int:
        return self._untyped_storage.nbytes()

    def size(self) -> int:
        return self.nbytes() // self.dtype.itemsize

    __len__ = size

    def tolist(self) -> list[Any]:
        return self._elements().tolist()

    def __getitem__(self, index: int) -> Any:
        return self._elements()[index].item()

    def __setitem__(self, index: int, value: Any) -> None:
        self._elements()[index] = value

    def copy_(self, source: Any, non_blocking: bool | None = None) -> TypedStorage:
        self._untyped_storage.copy_(source.untyped() if isinstance(source, TypedStorage) else source)
        return self

    def element_size(self) -> int:
        return self.dtype.itemsize

    def cpu(self) -> TypedStorage:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        file = BytesIO()
        torch.save(self, file, _use_new_zipfile_serialization=False)
        return _load_from_bytes, (file.getvalue(),)


def _load_from_bytes(data: bytes) -> Any:
    return torch.load(BytesIO(data))


_KINDS = {
    "Bool": torch.bool,
    "Byte": torch.uint8,
    "Char": torch.int8,
    "Short": torch.int16,
    "Int": torch.int32,
    "Long": torch.int64,
    "Half": torch.float16,
    "BFloat16": torch.bfloat16,
    "Float": torch.float32,
    "Double": torch.float64,
    "ComplexFloat": torch.complex64,
    "ComplexDouble": torch.complex128,
}

# FloatStorage and its kin, by dtype. Newer dtypes have no such class.
_CLASSES = {
    dtype: type(kind + "Storage", (TypedStorage,), {"__module__": "torch", "dtype": dtype})
    for kind, dtype in _KINDS.items()
}
globals().update({cls.__name__: cls for cls in _CLASSES.values()})
