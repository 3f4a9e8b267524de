"""Sequences of numbers that are stored as machine values."""

from __future__ import annotations

import struct
from collections.abc import MutableSequence
from functools import total_ordering

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

typecodes = "bBhHiIlLqQfd"


@total_ordering
class array(MutableSequence):
    def __init__(self, typecode: str, initializer: Any = (), /) -> None:
        if len(typecode) != 1 or typecode not in typecodes:
            raise ValueError("bad typecode (must be b, B, h, H, i, I, l, L, q, Q, f or d)")
        self.typecode, self.itemsize, self._data = typecode, struct.calcsize(typecode), bytearray()
        (self.frombytes if isinstance(initializer, (bytes, bytearray)) else self.extend)(initializer)

    def _pack(self, items: Iterable[Any]) -> bytes:
        numbers = list(items)
        try:
            return struct.pack(f"{len(numbers)}{self.typecode}", *numbers)
        except struct.error as error:
            raise (OverflowError if "requires" in str(error) else TypeError)(str(error)) from None

    def _span(self, index: int) -> slice:
        if not -len(self) <= index < len(self):
            raise IndexError("array index out of range")
        start = index % len(self) * self.itemsize
        return slice(start, start + self.itemsize)

    def __len__(self) -> int:
        return len(self._data) // self.itemsize

    def __iter__(self) -> Iterator[Any]:
        return iter(self.tolist())

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return array(self.typecode, [self[i] for i in range(len(self))[index]])
        return struct.unpack(self.typecode, self._data[self._span(index)])[0]

    def __setitem__(self, index: Any, value: Any) -> None:
        if isinstance(index, slice):
            items = self.tolist()
            items[index] = value
            self._data[:] = self._pack(items)
        else:
            self._data[self._span(index)] = self._pack([value])

    def __delitem__(self, index: Any) -> None:
        for i in sorted(range(len(self))[index], reverse=True) if isinstance(index, slice) else [index]:
            del self._data[self._span(i)]

    def insert(self, index: int, value: Any) -> None:
        self._data[index * self.itemsize : index * self.itemsize] = self._pack([value])

    def extend(self, values: Iterable[Any]) -> None:
        self._data += self._pack(values)

    fromlist = extend

    def frombytes(self, data: Any) -> None:
        if len(data) % self.itemsize:
            raise ValueError("bytes length not a multiple of item size")
        self._data += data

    def fromfile(self, file: Any, count: int) -> None:
        data = file.read(count * self.itemsize)
        self.frombytes(data)
        if len(data) < count * self.itemsize:
            raise EOFError("read() didn't return enough bytes")

    def tofile(self, file: Any) -> None:
        file.write(self._data)

    def tobytes(self) -> bytes:
        return bytes(self._data)

    def tolist(self) -> list[Any]:
        return list(struct.unpack(f"{len(self)}{self.typecode}", self._data))

    def byteswap(self) -> None:
        self._data.reverse()
        self._data[:] = b"".join(self._data[self._span(i)] for i in reversed(range(len(self))))

    def __buffer__(self, flags: int, /) -> Any:
        view: Any = memoryview(self._data)
        return view.cast(self.typecode)

    def __add__(self, other: array) -> array:
        return array(self.typecode, self._data + other._data)

    def __mul__(self, count: int) -> array:
        return array(self.typecode, self._data * count)

    __rmul__ = __mul__

    def __eq__(self, other: object) -> Any:
        return self.tolist() == other.tolist() if isinstance(other, array) else NotImplemented

    def __lt__(self, other: object) -> Any:
        return self.tolist() < other.tolist() if isinstance(other, array) else NotImplemented

    def __reduce__(self) -> Any:
        return type(self), (self.typecode, self.tobytes())

    def __repr__(self) -> str:
        return f"array({self.typecode!r}, {self.tolist()})" if self else f"array({self.typecode!r})"


ArrayType = array
