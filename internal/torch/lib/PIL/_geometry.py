"""The sizes and matrices behind Image's resize, thumbnail, rotate and transform."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from ._constants import Resampling, Transform

type Size = tuple[int, int]

_PREMULTIPLIED = {"LA": "La", "RGBA": "RGBa"}
_REACH: dict[int, float] = {Resampling.BILINEAR: 0.5, Resampling.HAMMING: 0.5, Resampling.BICUBIC: 1.5}
_REACH |= {Resampling.BOX: 0.0, Resampling.LANCZOS: 2.5}


def premultiply(raster: Any) -> Any:
    """Weigh colours by their alpha, so that transparent pixels do not tint their neighbours."""
    return raster.convert(_PREMULTIPLIED[raster.mode], False) if raster.mode in _PREMULTIPLIED else raster


def restore(raster: Any, mode: str) -> Any:
    return raster if raster.mode == mode else raster.convert(mode, False)


def resize(raster: Any, size: Sequence[int], resample: int, box: Sequence[float], gap: float | None) -> Any:
    if resample == Resampling.NEAREST or raster.mode in ("1", "P"):
        return raster.resize(size, Resampling.NEAREST, box)
    if raster.mode in _PREMULTIPLIED:
        return restore(premultiply(raster).resize(size, resample, box), raster.mode)
    if gap is not None:
        raster, box = _reduce_first(raster, size, _REACH[resample], box, gap)
    return raster.resize(size, resample, box)


def _reduce_first(
    raster: Any, size: Sequence[int], reach: float, box: Sequence[float], gap: float
) -> tuple[Any, Sequence[float]]:
    """Shrink by whole factors while the filter still has gap times more to do, and move the box to match."""
    scales = [(box[axis + 2] - box[axis]) / size[axis] for axis in (0, 1)]
    factors = [int(scale / gap) or 1 for scale in scales]
    if max(factors) == 1:
        return raster, box
    start = [max(int(box[axis] - reach * scales[axis]), 0) for axis in (0, 1)]
    end = [min(math.ceil(box[axis + 2] + reach * scales[axis]), raster.size[axis]) for axis in (0, 1)]
    moved = [(edge - start[side % 2]) / factors[side % 2] for side, edge in enumerate(box)]
    return raster.reduce(factors, start + end), moved


def thumbnail_size(size: Size, bounds: Size) -> Size:
    """Return the size that fills the bounds one way, and whose shape is nearest to the image's."""
    aspect, (width, height) = size[0] / size[1], bounds
    if width / height >= aspect:
        widths = math.floor(height * aspect), math.ceil(height * aspect)
        return max(min(widths, key=lambda w: abs(aspect - w / height)), 1), height
    heights = math.floor(width / aspect), math.ceil(width / aspect)
    return width, max(min(heights, key=lambda h: h and abs(aspect - width / h)), 1)


def rotation(
    size: Size, degrees: float, expand: bool, centre: Sequence[float], shift: Sequence[float]
) -> tuple[Size, list[float]]:
    """Return the size of a turned image, and the affine map from it to its source."""
    cos, sin = (round(part(-math.radians(degrees)), 15) for part in (math.cos, math.sin))

    def turn(x: float, y: float, origin: Sequence[float]) -> tuple[float, float]:
        return cos * x + sin * y + origin[0], -sin * x + cos * y + origin[1]

    width, height = size
    origin = turn(-centre[0] - shift[0], -centre[1] - shift[1], centre)
    if expand:
        xs, ys = zip(*(turn(x, y, origin) for x in (0, width) for y in (0, height)))
        size = math.ceil(max(xs)) - math.floor(min(xs)), math.ceil(max(ys)) - math.floor(min(ys))
        origin = turn((width - size[0]) / 2, (height - size[1]) / 2, origin)
    return size, [cos, sin, origin[0], -sin, cos, origin[1]]


def mapping(method: int, data: Sequence[float], box: Sequence[int]) -> tuple[int, Sequence[float]]:
    """Return one of the three native mappings, and its coefficients."""
    width, height = box[2] - box[0], box[3] - box[1]
    match method:
        case Transform.AFFINE:
            return method, data[:6]
        case Transform.PERSPECTIVE:
            return method, data[:8]
        case Transform.EXTENT:
            left, top, right, bottom = data
            return Transform.AFFINE, ((right - left) / width, 0, left, 0, (bottom - top) / height, top)
        case Transform.QUAD:
            across, down, terms = 1 / width, 1 / height, []
            for nw, sw, se, ne in (data[0:8:2], data[1:8:2]):
                terms += [nw, (ne - nw) * across, (sw - nw) * down, (se - sw - ne + nw) * across * down]
            return method, terms
    raise ValueError("unknown transformation method")
