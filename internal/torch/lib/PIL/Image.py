"""Opening and making images."""

from __future__ import annotations

import builtins
import os
import warnings
from collections.abc import Callable, Sequence
from typing import Any

from _unavailable import placeholders

from . import _REASON, ImageFile, ImageMode, UnidentifiedImageError, _imaging, _raw
from . import __version__ as __version__
from ._constants import Dither, Palette, Quantize, Resampling, Transform, Transpose
from ._image import Image, solid, wrap
from ._saving import EXTENSION

DecompressionBombError = _imaging.DecompressionBombError

# Opening a larger image warns, and one twice as large fails. No setting lifts the limit past twice this default.
MAX_IMAGE_PIXELS: int | None = 89_478_485

MODES = list(ImageMode._MODES)

for _group in (Transpose, Transform, Resampling, Dither, Palette, Quantize):
    globals().update({member.name: member.value for member in _group})

_ABSENT = ("core", "effect_mandelbrot", "effect_noise", "fromarrow", "radial_gradient", "register_open")


def __getattr__(name: str) -> Any:
    if name == "Exif":  # it needs fractions, which few programs do
        from ._exif import Exif

        return Exif
    if name in _ABSENT:
        return placeholders(__name__, _REASON)(name)
    raise AttributeError(f"module 'PIL.Image' has no attribute {name!r}")


class DecompressionBombWarning(RuntimeWarning):
    """An image has more pixels than MAX_IMAGE_PIXELS."""


def open(fp: Any, mode: str = "r", formats: Sequence[str] | None = None) -> ImageFile.ImageFile:
    if mode != "r":
        raise ValueError(f"bad mode {mode!r}")
    filename: Any = ""
    if isinstance(fp, (str, bytes, os.PathLike)):
        with builtins.open(filename := os.fspath(fp), "rb") as file:
            data = file.read()
    else:
        if hasattr(fp, "seek") and getattr(fp, "seekable", lambda: True)():
            fp.seek(0)
        data = fp.read()
    refusal = f"cannot identify image file {filename or fp!r}"
    try:
        image = ImageFile._opened(_imaging.open(bytes(data)), filename)
    except OSError as error:
        raise UnidentifiedImageError(refusal if str(error) in refusal else f"{refusal}: {error}") from None
    if formats is not None and image.format not in [name.upper() for name in formats]:
        raise UnidentifiedImageError(refusal)
    _check_area(image.width * image.height)
    return image


def _check_area(pixels: int) -> None:
    if MAX_IMAGE_PIXELS is None or pixels <= MAX_IMAGE_PIXELS:
        return
    if pixels > 2 * MAX_IMAGE_PIXELS:
        raise DecompressionBombError(f"Image size ({pixels} pixels) exceeds limit of {2 * MAX_IMAGE_PIXELS} pixels")
    message = f"Image size ({pixels} pixels) exceeds limit of {MAX_IMAGE_PIXELS} pixels"
    warnings.warn(message, DecompressionBombWarning, stacklevel=3)


def new(mode: str, size: Sequence[int], color: Any = 0) -> Image:
    return wrap(solid(mode, size, color))


def frombytes(mode: str, size: tuple[int, int], data: Any, decoder_name: str = "raw", *args: Any) -> Image:
    data = data.tobytes() if hasattr(data, "tobytes") else bytes(data)
    raw, stride, direction = _raw.layout(mode, decoder_name, args)
    mode = {"I;16B": "I;16", "I;16L": "I;16"}.get(mode, mode)
    if mode not in MODES:
        raise ValueError("unrecognized image mode")
    return wrap(_raw.read(mode, size, data, raw.replace("I;16L", "I;16"), stride, direction))


frombuffer = frombytes

_ARRAY_MODES = {"b1": "1", "u1": "L", "u2": "I;16", "f4": "F", "f8": "F"} | dict.fromkeys(("i1", "i2", "i4", "u4"), "I")


def fromarray(obj: Any, mode: str | None = None) -> Image:
    shape, typestr = tuple(obj.shape), obj.dtype.str
    if len(shape) <= 2 and typestr[1:] in _ARRAY_MODES:
        natural = _ARRAY_MODES[typestr[1:]]
    elif typestr == "|u1" and shape[2:] in ((2,), (3,), (4,)):
        natural = ("LA", "RGB", "RGBA")[shape[2] - 2]
    else:
        raise TypeError(f"Cannot handle this data type: {(1, 1) + shape[2:]}, {typestr}")
    if mode is None and natural in ("I", "F"):
        obj = (obj.astype("uint8") if typestr == "|i1" else obj).astype(ImageMode.getmode(natural).typestr)
    size = (shape[1] if len(shape) > 1 else 1, shape[0])
    return frombytes(mode or natural, size, obj, "raw", mode or ("1;8" if natural == "1" else natural))


def merge(mode: str, bands: Sequence[Image]) -> Image:
    if len(bands) != getmodebands(mode):
        raise ValueError("wrong number of bands")
    if len(bands) == 1:
        return bands[0].copy()
    merged = bands[0]._new(new(mode, bands[0].size).im)
    for index, band in enumerate(bands):
        merged.im.set_band(index, band.im)
    return merged


def blend(im1: Image, im2: Image, alpha: float) -> Image:
    return im1._new(im1.im.blend(im2.im, alpha))


def composite(image1: Image, image2: Image, mask: Image) -> Image:
    result = image2.copy()
    result.paste(image1, None, mask)
    return result


def alpha_composite(im1: Image, im2: Image) -> Image:
    return im1._new(im1.im.over(im2.im))


def eval(image: Image, function: Callable[[int], float]) -> Image:
    return image.point(function)


def linear_gradient(mode: str) -> Image:
    return frombytes("L", (1, 256), bytes(range(256))).resize((256, 256), Resampling.NEAREST).convert(mode)


def getmodebase(mode: str) -> str:
    return ImageMode.getmode(mode).basemode


def getmodetype(mode: str) -> str:
    return ImageMode.getmode(mode).basetype


def getmodebandnames(mode: str) -> tuple[str, ...]:
    return ImageMode.getmode(mode).bands


def getmodebands(mode: str) -> int:
    return len(getmodebandnames(mode))


def registered_extensions() -> dict[str, str]:
    return EXTENSION


def init() -> bool:
    """Every format is always ready, so this never finds a new one."""
    return False


preinit = init
