"""Images that come from files. The file is read and closed at once, and decoded when its pixels are first needed."""

from __future__ import annotations

from typing import Any

from ._image import Image

# Whether a JPEG or PNG file that is cut short gives as much as it has.
LOAD_TRUNCATED_IMAGES = False


class ImageFile(Image):
    filename: Any = ""
    n_frames = 1

    _file: Any = None
    _frame = 0
    _shrink = 0  # not zero once draft has been called

    def _show(self, file: Any) -> None:
        self.format, self._mode, self._size, self.n_frames, self.info = file.header()
        self._file, self._raster, self._exif = file, None, None

    def _read(self) -> Any:
        if self._file is None:
            return super()._read()
        return self._file.decode(self._shrink, self._mode == "L", LOAD_TRUNCATED_IMAGES)

    @property
    def mode(self) -> str:
        return self._mode if self._raster is None else self._raster.mode

    @property
    def size(self) -> tuple[int, int]:
        return self._size if self._raster is None else self._raster.size

    @property
    def is_animated(self) -> bool:
        return self.n_frames > 1

    def get_format_mimetype(self) -> str:
        return "image/x-portable-anymap" if self.format == "PPM" else f"image/{str(self.format).lower()}"

    def close(self) -> None:
        self._mode, self._size = self.mode, self.size
        self._file = self._raster = None

    def verify(self) -> None:
        """Check a PNG file's pixels. Of any other format, Pillow checks no more than opening does."""
        if self.format == "PNG":
            self.load()

    def seek(self, frame: int) -> None:
        if not 0 <= frame < self.n_frames:
            raise EOFError("attempt to seek outside sequence")
        if frame != self._frame:
            self._show(self._file.frame(frame))
            self._frame = frame

    def tell(self) -> int:
        return self._frame


class JpegImageFile(ImageFile):
    __module__ = "PIL.JpegImagePlugin"

    def draft(self, mode: str | None, size: tuple[int, int] | None) -> Any:
        """Decode faster, to grey or to a half, a quarter or an eighth of the size, but no smaller than asked."""
        if self._raster is not None or self._shrink:
            return None
        width, height = self._size
        room = min(width // size[0], height // size[1]) if size else 1
        self._shrink = shrink = max(factor for factor in (1, 2, 4, 8) if factor <= max(room, 1))
        self._size = -(-width // shrink), -(-height // shrink)
        if self._mode == "RGB" and mode == "L":
            self._mode = mode
        return self._mode, (0, 0, width / shrink, height / shrink)

    def _getexif(self) -> dict[int, Any] | None:
        exif = self.getexif()
        return {**exif, **exif.get_ifd(0x8769)} if "exif" in self.info else None


class PngImageFile(ImageFile):
    __module__ = "PIL.PngImagePlugin"

    @property
    def text(self) -> dict[str, str]:
        return {key: value for key, value in self.info.items() if isinstance(value, str)}


def _opened(file: Any, filename: Any) -> ImageFile:
    image = {"JPEG": JpegImageFile, "PNG": PngImageFile}.get(file.header()[0], ImageFile)()
    image._show(file)
    image.filename = filename
    return image
