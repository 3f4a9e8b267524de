"""Writes scalars and text to event files that TensorBoard reads."""

from __future__ import annotations

import os
import platform
import struct
import time
from itertools import count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any, Self


def _crc_of_byte(value: int) -> int:
    for _ in range(8):
        value = value >> 1 ^ 0x82F63B78 * (value & 1)
    return value


_CRC_TABLE = [_crc_of_byte(byte) for byte in range(256)]
_file_numbers = count()


def _with_checksum(data: bytes) -> bytes:
    """Appends the masked CRC-32C of a TFRecord."""
    crc = 0xFFFFFFFF
    for byte in data:
        crc = _CRC_TABLE[(crc ^ byte) & 0xFF] ^ crc >> 8
    crc ^= 0xFFFFFFFF
    return data + struct.pack("<I", ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF)


def _varint(number: int) -> bytes:
    number %= 2**64
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def _field(number: int, value: int | bytes) -> bytes:
    """Encodes one field of a protocol buffer."""
    if isinstance(value, int):
        return _varint(number << 3) + _varint(value)
    return _varint(number << 3 | 2) + _varint(len(value)) + value


# The keys of Event.wall_time, a double, and of Summary.Value.simple_value, a float.
_WALL_TIME, _SIMPLE_VALUE = b"\x09", b"\x15"
_STRING_DTYPE = 7


class SummaryWriter:
    """Each event reaches its file at once, so none is lost if the writer is never closed."""

    def __init__(
        self,
        log_dir: Any = None,
        comment: str = "",
        purge_step: int | None = None,
        max_queue: int = 10,
        flush_secs: int = 120,
        filename_suffix: str = "",
    ) -> None:
        self.log_dir = log_dir or os.path.join("runs", f"{time.strftime('%b%d_%H-%M-%S')}_{platform.node()}{comment}")
        self._others: dict[str, SummaryWriter] = {}
        os.makedirs(self.log_dir, exist_ok=True)
        name = f"events.out.tfevents.{int(time.time())}.{platform.node()}.{os.getpid()}.{next(_file_numbers)}"
        self._path = os.path.join(self.log_dir, name + filename_suffix)
        self._write(_field(3, b"brain.Event:2"))
        if purge_step is not None:
            # The start of a session hides the events from its step on.
            self._write(_field(7, _field(1, 1)), purge_step)

    def _write(self, content: bytes, step: int | None = None, walltime: float | None = None) -> None:
        event = _WALL_TIME + struct.pack("<d", time.time() if walltime is None else walltime)
        event += _field(2, int(step or 0)) + content
        with open(self._path, "ab") as file:
            file.write(_with_checksum(struct.pack("<Q", len(event))) + _with_checksum(event))

    def _summarize(self, tag: str, value: bytes, step: int | None, walltime: float | None) -> None:
        self._write(_field(5, _field(1, _field(1, tag.encode()) + value)), step, walltime)

    def add_scalar(
        self,
        tag: str,
        scalar_value: Any,
        global_step: int | None = None,
        walltime: float | None = None,
        new_style: bool = False,
        double_precision: bool = False,
    ) -> None:
        number = float(scalar_value.item() if hasattr(scalar_value, "item") else scalar_value)
        if abs(number) > 3.4028234e38:
            number *= float("inf")
        self._summarize(tag, _SIMPLE_VALUE + struct.pack("<f", number), global_step, walltime)

    def add_scalars(
        self,
        main_tag: str,
        tag_scalar_dict: Mapping[str, Any],
        global_step: int | None = None,
        walltime: float | None = None,
    ) -> None:
        """Lines share a chart by having one tag in different runs."""
        for tag, value in tag_scalar_dict.items():
            folder = os.path.join(self.log_dir, f"{main_tag.replace('/', '_')}_{tag}")
            if folder not in self._others:
                self._others[folder] = SummaryWriter(folder)
            self._others[folder].add_scalar(main_tag, value, global_step, walltime)

    def add_text(
        self, tag: str, text_string: str, global_step: int | None = None, walltime: float | None = None
    ) -> None:
        tensor = _field(1, _STRING_DTYPE) + _field(2, _field(2, _field(1, 1))) + _field(8, text_string.encode())
        plugin = _field(1, _field(1, b"text"))
        self._summarize(tag + "/text_summary", _field(8, tensor) + _field(9, plugin), global_step, walltime)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"SummaryWriter.{name} is not implemented: only scalars and text are written")

    def get_logdir(self) -> Any:
        return self.log_dir

    def flush(self) -> None:
        """Nothing is held back."""

    close = flush

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
