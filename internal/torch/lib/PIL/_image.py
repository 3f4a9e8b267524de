"""The class of all images."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Self

from _unavailable import placeholders

from . import _REASON, ImageColor, _conversion, _geometry, _imaging, _raw, _saving
from ._constants import Dither, Palette, Resampling, Transform, Transpose
from .ImageMode import _WIDE, _pack, _unpack, getmode
from .ImagePalette import ImagePalette

_ORIENTATION = 0x0112
_absent = placeholders("PIL.Image.Image", _REASON)


def wrap(raster: Any, info: dict[Any, Any] | None = None) -> Image:
    image = Image()
    image._raster, image.info = raster, dict(info or {})
    return image


def solid(mode: str, size: Sequence[int], colour: Any) -> Any:
    """Return a raster of one colour, which starts its palette if it has one."""
    empty = wrap(_imaging.new(mode, (0, 0), b""))
    raster = empty._solid(size, 0 if colour is None else colour)
    return raster.with_palette(mode, empty.im.palette) if empty.im.palette else raster


class Image:
    __module__ = "PIL.Image"

    format: str | None = None
    readonly = 0

    def __init__(self) -> None:
        self._raster: Any = None
        self._exif: Any = None
        self.info: dict[Any, Any] = {}

    @property
    def im(self) -> Any:
        if self._raster is None:
            self._raster = self._read()
        return self._raster

    def _read(self) -> Any:
        raise ValueError("Operation on closed image")

    def _new(self, raster: Any) -> Image:
        return wrap(raster, self.info)

    @property
    def mode(self) -> str:
        return self.im.mode

    @property
    def size(self) -> tuple[int, int]:
        return self.im.size

    @property
    def width(self) -> int:
        return self.size[0]

    @property
    def height(self) -> int:
        return self.size[1]

    def __repr__(self) -> str:
        name = f"{type(self).__module__}.{type(self).__name__}"
        return f"<{name} image mode={self.mode} size={self.width}x{self.height} at 0x{id(self):X}>"

    def __eq__(self, other: Any) -> bool:
        return type(self) is type(other) and self.__getstate__() == other.__getstate__()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        """No file is ever left open."""

    def __getstate__(self) -> list[Any]:
        return [self.info, self.mode, self.size, self.getpalette(), self.tobytes()]

    def __setstate__(self, state: list[Any]) -> None:
        Image.__init__(self)
        self.info, mode, size, palette, data = state[:5]
        self._raster = _raw.read(mode, size, data, mode, 0, 1)
        if palette:
            self.putpalette(palette)

    def close(self) -> None:
        self._raster = None

    def copy(self) -> Image:
        return self._new(self.im.copy())

    __copy__ = copy

    def load(self) -> PixelAccess:
        return PixelAccess(self.im)

    def verify(self) -> None:
        """Only a file can be damaged."""

    def draft(self, mode: str | None, size: tuple[int, int] | None) -> Any:
        return None

    def seek(self, frame: int) -> None:
        if frame != 0:
            raise EOFError("no more images in file")

    def tell(self) -> int:
        return 0

    def save(self, fp: Any, format: str | None = None, **params: Any) -> None:
        _saving.save(self, fp, format, params)

    def getexif(self) -> Any:
        from ._exif import Exif

        if self._exif is None:
            self._exif = Exif()
            # ImageMagick keeps it in a PNG file as text, in hexadecimal after three lines of heading.
            written = self.info.get("Raw profile type exif", "").split("\n", 3)[3:]
            self._exif.load(self.info.get("exif") or bytes.fromhex("".join(written)))
            stated = re.search(r'tiff:Orientation(?:="|>)(\d)', self.info.get("XML:com.adobe.xmp", ""))
            if stated:
                self._exif.setdefault(_ORIENTATION, int(stated[1]))
        return self._exif

    show, getxmp, remap_palette = _absent("show"), _absent("getxmp"), _absent("remap_palette")

    # Pixels as data

    def tobytes(self, encoder_name: str = "raw", *args: Any) -> bytes:
        return _raw.write(self.im, *_raw.layout(self.mode, encoder_name, args))

    def frombytes(self, data: Any, decoder_name: str = "raw", *args: Any) -> None:
        self.im.paste(_raw.read(self.mode, self.size, bytes(data), *_raw.layout(self.mode, decoder_name, args)), (0, 0))

    @property
    def __array_interface__(self) -> dict[str, Any]:
        described = getmode(self.mode)
        shape = (self.height, self.width, len(described.bands))[: 2 + (len(described.bands) > 1)]
        data = self.im.tobytes()
        if self.mode == "1":
            data = data.translate(b"\0" + b"\1" * 255)
        return {"version": 3, "shape": shape, "typestr": described.typestr, "data": data}

    def getpixel(self, xy: Sequence[float]) -> Any:
        return self.load()[xy]

    def putpixel(self, xy: Sequence[float], value: Any) -> None:
        pixel = self._ink(value)
        self.im.pixel(map(int, xy), pixel)

    def _ink(self, colour: Any) -> bytes:
        """Return a pixel of a colour, which is added to the palette if need be."""
        if isinstance(colour, str):
            colour = ImageColor.getcolor(colour, self.mode)
        if self.mode in ("P", "PA") and isinstance(colour, (tuple, list)) and len(colour) in (3, 4):
            palette, alpha = ImagePalette._of(self.im.palette), (*colour, 255)[3]
            index = palette.getcolor(tuple(colour if self.mode == "P" else colour[:3]), self)
            self._raster = self.im.with_palette(self.mode, palette._rgba())
            colour = index if self.mode == "P" else (index, alpha)
        return _pack(self.mode, colour)

    def _solid(self, size: Sequence[int], colour: Any) -> Any:
        return _imaging.new(self.mode, size, self._ink(colour), True)

    def getdata(self, band: int | None = None) -> list[Any]:
        raster = self.im if band is None else self.im.band(band)
        return _unpack(raster.mode, raster.tobytes())

    def get_flattened_data(self, band: int | None = None) -> tuple[Any, ...]:
        return tuple(self.getdata(band))

    def putdata(self, data: Iterable[Any], scale: float = 1.0, offset: float = 0.0) -> None:
        mode, old = self.mode, self.im.tobytes()
        if len(self.getbands()) == 1:
            data = map(float if mode == "F" else int, (value * scale + offset for value in data))
        new = b"".join(_pack(mode, value) for value in data)
        if len(new) > len(old):
            raise TypeError("too many data entries")
        self.im.paste(_imaging.new(mode, self.size, new + old[len(new) :]), (0, 0))

    # Statistics

    def histogram(self, mask: Image | None = None, extrema: tuple[float, float] | None = None) -> list[int]:
        limits = (extrema or self.getextrema()) if self.mode in _WIDE else ()
        return list(self.im.histogram(mask and mask.im, *limits))

    def entropy(self, mask: Image | None = None, extrema: tuple[float, float] | None = None) -> float:
        counts = self.histogram(mask, extrema)
        total = sum(counts)
        return -sum(count / total * math.log2(count / total) for count in counts if count)

    def getextrema(self) -> Any:
        if 0 in self.size:
            return None
        number = float if self.mode == "F" else int
        bands = tuple((number(low), number(high)) for low, high in self.im.extrema())
        return bands if len(bands) > 1 else bands[0]

    def getcolors(self, maxcolors: int = 256) -> list[tuple[int, Any]] | None:
        counts = Counter(self.getdata())
        return [(counts[colour], colour) for colour in sorted(counts)] if len(counts) <= maxcolors else None

    def getbbox(self, *, alpha_only: bool = True) -> tuple[int, int, int, int] | None:
        return self.im.occupied(alpha_only and self.mode[-1] in "Aa")

    # Modes, bands and palettes

    def convert(
        self,
        mode: str | None = None,
        matrix: Sequence[float] | None = None,
        dither: int | None = None,
        palette: int = Palette.WEB,
        colors: int = 256,
    ) -> Image:
        if not mode:
            mode = self.mode if self.mode != "P" else "RGBA" if self.has_transparency_data else "RGB"
        if matrix:
            return self._new(self.im.convert_matrix(mode, matrix))
        if mode == self.mode:
            return self.copy()
        if mode == "P" and (palette == Palette.ADAPTIVE or self.mode == "RGBA"):
            return self.quantize(colors)
        info = dict(self.info)
        return wrap(_conversion.convert(self.im, info, mode, dither != Dither.NONE), info)

    def quantize(
        self,
        colors: int = 256,
        method: int | None = None,
        kmeans: int = 0,
        palette: Image | None = None,
        dither: int = Dither.FLOYDSTEINBERG,
    ) -> Image:
        if palette is not None:
            if palette.mode != "P" or self.mode not in ("RGB", "L"):
                raise ValueError("only an RGB or L image can be quantized, and only to a P image's palette")
            entries = palette.im.palette
            if self.mode == "L":
                return self._new(self.im.copy().with_palette("P", entries))
            return self._new(self.im.match(entries, dither != Dither.NONE))
        if not 1 <= colors <= 256:
            raise ValueError("bad number of colors")
        result = self._new((self.convert("RGBA") if "transparency" in self.info else self).im.quantize(colors))
        result.info.pop("transparency", None)
        return result

    @property
    def palette(self) -> ImagePalette | None:
        """A copy. putpalette changes the image's own."""
        return ImagePalette._of(self.im.palette) if self.mode in ("P", "PA") else None

    def getpalette(self, rawmode: str | None = "RGB") -> list[int] | None:
        palette = self.palette
        return None if palette is None else list(_raw._shuffle(palette._rgba(), "RGBA", rawmode or palette.mode))

    def putpalette(self, data: Any, rawmode: str = "RGB") -> None:
        if self.mode not in ("L", "LA", "P", "PA"):
            raise ValueError("illegal image mode")
        palette = data if isinstance(data, ImagePalette) else ImagePalette(rawmode, data)
        if len(palette.tobytes()) > 256 * len(palette.mode):
            raise ValueError("invalid palette size")
        self._raster = self.im.with_palette("P" + self.mode[1:], palette._rgba())

    @property
    def has_transparency_data(self) -> bool:
        palette = self.palette
        return self.mode[-1] in "Aa" or "transparency" in self.info or (palette is not None and palette.mode == "RGBA")

    def apply_transparency(self) -> None:
        if self.mode == "P" and "transparency" in self.info:
            self._raster = _conversion.with_alphas(self.im, self.info.pop("transparency"))

    def getbands(self) -> tuple[str, ...]:
        return getmode(self.mode).bands

    def getchannel(self, channel: int | str) -> Image:
        if isinstance(channel, str):
            if channel not in self.getbands():
                raise ValueError(f'The image has no channel "{channel}"')
            channel = self.getbands().index(channel)
        return self._new(self.im.band(channel))

    def split(self) -> tuple[Image, ...]:
        return tuple(map(self.getchannel, range(len(self.getbands()))))

    def putalpha(self, alpha: Image | int) -> None:
        if not isinstance(alpha, Image):
            alpha = wrap(_imaging.new("L", self.size, _pack("L", alpha), True))
        if alpha.mode not in ("1", "L"):
            raise ValueError("illegal image mode")
        if self.mode not in ("LA", "PA", "RGBA"):
            self._raster = self.im.convert(getmode(self.mode).basemode + "A", False)
        self.im.set_band(len(self.mode) - 1, alpha.im.convert("L", False))

    def point(self, lut: Any, mode: str | None = None) -> Image:
        if callable(lut) and self.mode in _WIDE:
            offset = lut(0)
            factor = lut(1) - offset
            if not all(math.isclose(lut(x), factor * x + offset, abs_tol=1e-6) for x in (-1000, 200, 50000)):
                raise TypeError(f"point() on mode {self.mode} takes only a function like x * scale + offset")
            return self._new(self.im.scale(factor, offset))
        table = [lut(level) for level in range(256)] * len(self.getbands()) if callable(lut) else lut
        return self._new(self.im.lookup(mode or self.mode, table if mode == "F" else map(round, table)))

    def filter(self, filter: Any) -> Image:
        if callable(filter):
            filter = filter()
        if not hasattr(filter, "filter"):
            raise TypeError("filter argument should be ImageFilter.Filter instance or class")
        return self._new(filter.filter(self.im))

    # Compositing

    def paste(self, im: Any, box: Any = None, mask: Image | None = None) -> None:
        if isinstance(box, Image):
            box, mask = None, box
        box = box or (0, 0)
        if len(box) == 4:
            size = box[2] - box[0], box[3] - box[1]
        elif isinstance(sized := im if isinstance(im, Image) else mask, Image):
            size = sized.size
        else:
            raise ValueError("cannot determine region size; use 4-item box")
        if not isinstance(im, Image):
            source = self._solid([max(side, 0) for side in size], im)
        elif im.size != size:
            raise ValueError("images do not match")
        else:
            source = (im if im.mode == self.mode else im.convert(self.mode)).im
        self.im.paste(source, box[:2], mask and mask.im)

    def alpha_composite(self, im: Image, dest: Sequence[int] = (0, 0), source: Sequence[int] = (0, 0)) -> None:
        if min(source) < 0:
            raise ValueError("Source must be non-negative")
        top, (x, y) = im.crop((*source, *im.size)[:4]), dest
        self.im.paste(self.im.crop((x, y, x + top.width, y + top.height)).over(top.im), dest)

    # Geometry

    def crop(self, box: Sequence[float] | None = None) -> Image:
        left, upper, right, lower = (0, 0, *self.size) if box is None else box
        if right < left:
            raise ValueError("Coordinate 'right' is less than 'left'")
        if lower < upper:
            raise ValueError("Coordinate 'lower' is less than 'upper'")
        return self._new(self.im.crop([int(round(edge)) for edge in (left, upper, right, lower)]))

    def transpose(self, method: int) -> Image:
        return self._new(self.im.turn(method))

    def resize(
        self,
        size: Sequence[int],
        resample: int | None = None,
        box: Sequence[float] | None = None,
        reducing_gap: float | None = None,
    ) -> Image:
        resample = Resampling.BICUBIC if resample is None else resample
        if resample not in range(len(Resampling)):
            raise ValueError(f"Unknown resampling filter ({resample}). Use a member of Image.Resampling")
        if reducing_gap is not None and reducing_gap < 1:
            raise ValueError("reducing_gap must be 1.0 or greater")
        size, whole = tuple(size), (0, 0, *self.size)
        box = whole if box is None else tuple(box)
        if size == self.size and box == whole:
            return self.copy()
        return self._new(_geometry.resize(self.im, size, resample, box, reducing_gap))

    def reduce(self, factor: int | Sequence[int], box: Sequence[int] | None = None) -> Image:
        factors = (factor, factor) if isinstance(factor, int) else tuple(factor)
        if factors == (1, 1) and box is None:
            return self.copy()
        reduced = _geometry.premultiply(self.im).reduce(factors, box or (0, 0, *self.size))
        return self._new(_geometry.restore(reduced, self.mode))

    def thumbnail(
        self, size: Sequence[float], resample: int = Resampling.BICUBIC, reducing_gap: float | None = 2.0
    ) -> None:
        width, height = map(math.floor, size)
        if width >= self.width and height >= self.height:
            return
        final = _geometry.thumbnail_size(self.size, (width, height))
        drafted = reducing_gap and self.draft(None, (int(size[0] * reducing_gap), int(size[1] * reducing_gap)))
        if self.size != final:
            self._raster = self.resize(final, resample, drafted[1] if drafted else None, reducing_gap).im

    def rotate(
        self,
        angle: float,
        resample: int = Resampling.NEAREST,
        expand: bool = False,
        center: Sequence[float] | None = None,
        translate: Sequence[float] | None = None,
        fillcolor: Any = None,
    ) -> Image:
        angle %= 360.0
        fits = angle % 180 == 0 or expand or self.width == self.height
        if angle in (0, 90, 180, 270) and fits and not center and not translate:
            return self.transpose(Transpose[f"ROTATE_{int(angle)}"]) if angle else self.copy()
        centre = (self.width / 2, self.height / 2) if center is None else center
        size, matrix = _geometry.rotation(self.size, angle, expand, centre, translate or (0, 0))
        return self.transform(size, Transform.AFFINE, matrix, resample, fillcolor=fillcolor)

    def transform(
        self,
        size: Sequence[int],
        method: Any,
        data: Any = None,
        resample: int = Resampling.NEAREST,
        fill: int = 1,
        fillcolor: Any = None,
    ) -> Image:
        if hasattr(method, "getdata"):
            method, data = method.getdata()
        if data is None:
            raise ValueError("missing method data")
        source = self.im if resample == Resampling.NEAREST else _geometry.premultiply(self.im)
        target = solid(source.mode, size, fillcolor)
        if self.mode in ("P", "PA"):
            target = target.with_palette(self.mode, source.palette)
        if self.mode in ("1", "P"):
            resample = Resampling.NEAREST
        parts, method = (data, Transform.QUAD) if method == Transform.MESH else ([((0, 0, *size), data)], method)
        for box, numbers in parts:
            target.warp(box, source, *_geometry.mapping(method, numbers, box), resample)
        return self._new(_geometry.restore(target, self.mode))


class PixelAccess:
    """An image's pixels, indexed by (x, y)."""

    def __init__(self, raster: Any) -> None:
        self._raster = raster

    def __getitem__(self, xy: Sequence[float]) -> Any:
        return _unpack(self._raster.mode, self._raster.pixel(map(int, xy)))[0]

    def __setitem__(self, xy: Sequence[float], value: Any) -> None:
        self._raster.pixel(map(int, xy), _pack(self._raster.mode, value))
