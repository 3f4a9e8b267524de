"""Filters for Image.filter."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from _unavailable import placeholders

from . import _REASON

_absent = placeholders(__name__, _REASON)
ModeFilter, Color3DLUT = _absent("ModeFilter"), _absent("Color3DLUT")


class Filter:
    def filter(self, image: Any) -> Any:
        raise NotImplementedError


class BuiltinFilter(Filter):
    filterargs: tuple[Any, ...]  # size, divisor, offset and weights

    def filter(self, image: Any) -> Any:
        _, divisor, offset, weights = self.filterargs
        return image.convolve(weights, divisor, offset)


class Kernel(BuiltinFilter):
    def __init__(
        self, size: tuple[int, int], kernel: Sequence[float], scale: float | None = None, offset: float = 0
    ) -> None:
        if len(kernel) != size[0] * size[1]:
            raise ValueError("not enough coefficients in kernel")
        self.filterargs = size, sum(kernel) if scale is None else scale, offset, kernel


def _builtin(name: str, divisor: int, offset: int, rows: str) -> type[BuiltinFilter]:
    side = rows.count("/") + 1
    weights = tuple(map(int, rows.replace("/", " ").split()))
    return type(name, (BuiltinFilter,), {"filterargs": ((side, side), divisor, offset, weights)})


BLUR = _builtin("BLUR", 16, 0, "1 1 1 1 1 / 1 0 0 0 1 / 1 0 0 0 1 / 1 0 0 0 1 / 1 1 1 1 1")
CONTOUR = _builtin("CONTOUR", 1, 255, "-1 -1 -1 / -1 8 -1 / -1 -1 -1")
DETAIL = _builtin("DETAIL", 6, 0, "0 -1 0 / -1 10 -1 / 0 -1 0")
EDGE_ENHANCE = _builtin("EDGE_ENHANCE", 2, 0, "-1 -1 -1 / -1 10 -1 / -1 -1 -1")
EDGE_ENHANCE_MORE = _builtin("EDGE_ENHANCE_MORE", 1, 0, "-1 -1 -1 / -1 9 -1 / -1 -1 -1")
EMBOSS = _builtin("EMBOSS", 1, 128, "-1 0 0 / 0 1 0 / 0 0 0")
FIND_EDGES = _builtin("FIND_EDGES", 1, 0, "-1 -1 -1 / -1 8 -1 / -1 -1 -1")
SHARPEN = _builtin("SHARPEN", 16, 0, "-2 -2 -2 / -2 32 -2 / -2 -2 -2")
SMOOTH = _builtin("SMOOTH", 13, 0, "1 1 1 / 1 5 1 / 1 1 1")
SMOOTH_MORE = _builtin("SMOOTH_MORE", 100, 0, "1 1 1 1 1 / 1 5 5 5 1 / 1 5 44 5 1 / 1 5 5 5 1 / 1 1 1 1 1")


class RankFilter(Filter):
    def __init__(self, size: int, rank: int) -> None:
        self.size, self.rank = size, rank

    def filter(self, image: Any) -> Any:
        if image.mode == "P":
            raise ValueError("cannot filter palette images")
        return image.rank(self.size, self.rank)


class MinFilter(RankFilter):
    def __init__(self, size: int = 3) -> None:
        super().__init__(size, 0)


class MedianFilter(RankFilter):
    def __init__(self, size: int = 3) -> None:
        super().__init__(size, size**2 // 2)


class MaxFilter(RankFilter):
    def __init__(self, size: int = 3) -> None:
        super().__init__(size, size**2 - 1)


class BoxBlur(Filter):
    _gaussian = False

    def __init__(self, radius: float | Sequence[float]) -> None:
        self.radius = radius

    def filter(self, image: Any) -> Any:
        across, down = self.radius if isinstance(self.radius, (tuple, list)) else (self.radius, self.radius)
        return image.blur(across, down, self._gaussian)


class GaussianBlur(BoxBlur):
    _gaussian = True

    def __init__(self, radius: float | Sequence[float] = 2) -> None:
        super().__init__(radius)


class UnsharpMask(Filter):
    def __init__(self, radius: float = 2, percent: int = 150, threshold: int = 3) -> None:
        self.radius, self.percent, self.threshold = radius, percent, threshold

    def filter(self, image: Any) -> Any:
        return image.unsharp(self.radius, self.percent, self.threshold)
