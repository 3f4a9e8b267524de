"""Ready-made changes of tone, border and size."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import Any

from . import ImageColor
from ._constants import Resampling, Transform, Transpose
from ._image import _ORIENTATION, Image

type _Size = tuple[int, int]

_UPRIGHT = {
    2: Transpose.FLIP_LEFT_RIGHT,
    3: Transpose.ROTATE_180,
    4: Transpose.FLIP_TOP_BOTTOM,
    5: Transpose.TRANSPOSE,
    6: Transpose.ROTATE_270,
    7: Transpose.TRANSVERSE,
    8: Transpose.ROTATE_90,
}


def _look_up(image: Image, table: list[int]) -> Image:
    """Apply one table to all bands, or one to each."""
    if image.mode not in ("L", "RGB"):
        raise (NotImplementedError if image.mode == "P" else OSError)(f"not supported for mode {image.mode}")
    return image._new(image.im.lookup(image.mode, table * (256 * len(image.mode) // len(table))))


def _by_histogram(image: Image, counts: list[int], plan: Callable[[list[int]], Iterable[int]]) -> Image:
    bands = (counts[start : start + 256] for start in range(0, len(counts), 256))
    return _look_up(image, [level for band in bands for level in plan(band)])


def autocontrast(
    image: Image,
    cutoff: float | tuple[float, float] = 0,
    ignore: int | Sequence[int] | None = None,
    mask: Image | None = None,
    preserve_tone: bool = False,
) -> Image:
    percentages = cutoff if isinstance(cutoff, tuple) else (cutoff, cutoff)

    def stretch(counts: list[int]) -> Iterable[int]:
        for level in (ignore,) if isinstance(ignore, int) else ignore or ():
            counts[level] = 0
        dark, light = (int(sum(counts) * percentage // 100) for percentage in percentages)
        low = sum(total <= dark for total in accumulate(counts))
        high = 255 - sum(total <= light for total in accumulate(reversed(counts)))
        if high <= low:
            return range(256)
        gain = 255 / (high - low)
        return (int(level * gain - low * gain) for level in range(256))

    return _by_histogram(image, (image.convert("L") if preserve_tone else image).histogram(mask), stretch)


def equalize(image: Image, mask: Image | None = None) -> Image:
    def flatten(counts: list[int]) -> Iterable[int]:
        step = sum([count for count in counts if count][:-1]) // 255
        return (total // step for total in accumulate(counts[:-1], initial=step // 2)) if step else range(256)

    image = image.convert("RGB") if image.mode == "P" else image
    return _by_histogram(image, image.histogram(mask), flatten)


def invert(image: Image) -> Image:
    table = list(reversed(range(256)))
    return image.point(table) if image.mode == "1" else _look_up(image, table)


def posterize(image: Image, bits: int) -> Image:
    return _look_up(image, [level >> (8 - bits) << (8 - bits) for level in range(256)])


def solarize(image: Image, threshold: float = 128) -> Image:
    return _look_up(image, [level if level < threshold else 255 - level for level in range(256)])


def grayscale(image: Image) -> Image:
    return image.convert("L")


def colorize(
    image: Image,
    black: Any,
    white: Any,
    mid: Any = None,
    blackpoint: int = 0,
    whitepoint: int = 255,
    midpoint: int = 127,
) -> Image:
    stops = [(0, black), (blackpoint, black), (midpoint, mid), (whitepoint, white), (256, white)]
    stops = [(at, ImageColor.getrgb(c) if isinstance(c, str) else c) for at, c in stops if c is not None]
    if image.mode != "L" or any(start[0] > end[0] for start, end in zip(stops, stops[1:])):
        raise ValueError("colorize takes an L image, and points that rise from 0 to 255")
    table = [
        first[band] + step * (last[band] - first[band]) // (end - start)
        for band in range(3)
        for (start, first), (end, last) in zip(stops, stops[1:])
        for step in range(end - start)
    ]
    return _look_up(image.convert("RGB"), table)


def flip(image: Image) -> Image:
    return image.transpose(Transpose.FLIP_TOP_BOTTOM)


def mirror(image: Image) -> Image:
    return image.transpose(Transpose.FLIP_LEFT_RIGHT)


def exif_transpose(image: Image, *, in_place: bool = False) -> Image | None:
    method = _UPRIGHT.get(image.getexif().get(_ORIENTATION))
    result = image if in_place else image.copy()
    if method is not None:
        exif = result.getexif()
        result._raster = result.im.turn(method)
        exif.pop(_ORIENTATION, None)
        for key in "XML:com.adobe.xmp", "Raw profile type exif":
            result.info.pop(key, None)
        if "exif" in result.info:
            result.info["exif"] = exif.tobytes()
    return None if in_place else result


def _sides(border: int | tuple[int, ...]) -> tuple[int, ...]:
    sides = border if isinstance(border, tuple) else (border, border)
    if len(sides) not in (2, 4):
        raise ValueError("border must be an integer, or a tuple of two or four elements")
    return (sides * 2)[:4]


def _mount(image: Image, size: _Size, corner: _Size, colour: Any) -> Image:
    """Put the image on a background."""
    out = image.crop((0, 0, *size))
    out.info = {}
    out.paste(0 if colour is None else colour, (0, 0, *size))
    out.paste(image, corner)
    return out


def expand(image: Image, border: int | tuple[int, ...] = 0, fill: Any = 0) -> Image:
    left, top, right, bottom = _sides(border)
    return _mount(image, (left + image.width + right, top + image.height + bottom), (left, top), fill)


def crop(image: Image, border: int | tuple[int, ...] = 0) -> Image:
    left, top, right, bottom = _sides(border)
    return image.crop((left, top, image.width - right, image.height - bottom))


def scale(image: Image, factor: float, resample: int = Resampling.BICUBIC) -> Image:
    if factor <= 0:
        raise ValueError("the factor must be greater than 0")
    return image.resize([round(factor * side) for side in image.size], resample)


def _in_shape(image: Image, size: _Size, by_width: bool) -> _Size:
    if by_width:
        return size[0], round(image.height / image.width * size[0])
    return round(image.width / image.height * size[1]), size[1]


def contain(image: Image, size: _Size, method: int = Resampling.BICUBIC) -> Image:
    return image.resize(_in_shape(image, size, image.width / image.height > size[0] / size[1]), method)


def cover(image: Image, size: _Size, method: int = Resampling.BICUBIC) -> Image:
    return image.resize(_in_shape(image, size, image.width / image.height < size[0] / size[1]), method)


def pad(
    image: Image,
    size: _Size,
    method: int = Resampling.BICUBIC,
    color: Any = None,
    centering: tuple[float, float] = (0.5, 0.5),
) -> Image:
    inner = contain(image, size, method)
    x, y = (round((size[axis] - inner.size[axis]) * min(max(centering[axis], 0), 1)) for axis in (0, 1))
    return _mount(inner, size, (x, y), color)


def fit(
    image: Image,
    size: _Size,
    method: int = Resampling.BICUBIC,
    bleed: float = 0.0,
    centering: tuple[float, float] = (0.5, 0.5),
) -> Image:
    margins = [side * bleed if 0 <= bleed < 0.5 else 0.0 for side in image.size]
    width, height = usable = [side - 2 * margin for side, margin in zip(image.size, margins)]
    aspect = size[0] / size[1]
    if width / height > aspect:
        width = aspect * height
    elif width / height < aspect:
        height = width / aspect
    left, top = (
        margin + (room - kept) * (share if 0 <= share <= 1 else 0.5)
        for margin, room, kept, share in zip(margins, usable, (width, height), centering)
    )
    return image.resize(size, method, (left, top, left + width, top + height))


def deform(image: Image, deformer: Any, resample: int = Resampling.BILINEAR) -> Image:
    return image.transform(image.size, Transform.MESH, deformer.getmesh(image), resample)
