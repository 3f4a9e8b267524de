"""The colours of an image whose pixels are indices."""

from __future__ import annotations

from typing import Any

from ._raw import _shuffle


class ImagePalette:
    def __init__(self, mode: str = "RGB", palette: Any = None) -> None:
        self.mode = mode
        self.palette = b"" if palette is None else palette

    @classmethod
    def _of(cls, rgba: bytes) -> ImagePalette:
        return cls("RGBA", rgba) if rgba[3::4].strip(b"\xff") else cls("RGB", _shuffle(rgba, "RGBA", "RGB"))

    def _rgba(self) -> bytes:
        return _shuffle(self.tobytes(), self.mode, "RGBA")

    def tobytes(self) -> bytes:
        return bytes(self.palette)

    def getdata(self) -> tuple[str, bytes]:
        return self.mode, self.tobytes()

    def copy(self) -> ImagePalette:
        return ImagePalette(self.mode, self.tobytes())

    @property
    def colors(self) -> dict[tuple[int, ...], int]:
        data, size = self.tobytes(), len(self.mode)
        found: dict[tuple[int, ...], int] = {}
        for index in range(len(data) // size):
            found.setdefault(tuple(data[index * size : (index + 1) * size]), index)
        return found

    def getcolor(self, color: tuple[int, ...], image: Any = None) -> int:
        """Return a colour's index. A new one goes at the end, or else in an entry that the image does not use."""
        size = len(self.mode)
        if size == 3 and color[3:] not in ((), (255,)):
            raise ValueError("cannot add non-opaque RGBA color to RGB palette")
        color = (*color, 255)[:size]
        if (index := self.colors.get(color)) is not None:
            return index
        data = bytearray(self.tobytes())
        index = len(data) // size
        if index >= 256:
            unused = [entry for entry, count in enumerate(image.histogram()[:256]) if not count] if image else []
            if not unused:
                raise ValueError("cannot allocate more than 256 colors")
            index = unused[-1]
        data[index * size : (index + 1) * size] = bytes(color)
        self.palette = bytes(data)
        return index
