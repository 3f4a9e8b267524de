"""Arithmetic between two images, sample by sample."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from .Image import Image, new
from .Image import blend as blend
from .Image import composite as composite

type _Rule = Callable[..., float]


@lru_cache(maxsize=16)
def _table(rule: _Rule, *settings: float) -> bytes:
    return bytes(min(max(int(rule(a, b, *settings)), 0), 255) for a in range(256) for b in range(256))


def _operation(rule: _Rule) -> Callable[[Image, Image], Image]:
    def apply(image1: Image, image2: Image) -> Image:
        return image1._new(image1.im.combine(image2.im, _table(rule)))

    return apply


lighter = _operation(max)
darker = _operation(min)
difference = _operation(lambda a, b: abs(a - b))
multiply = _operation(lambda a, b: a * b // 255)
screen = _operation(lambda a, b: 255 - (255 - a) * (255 - b) // 255)
add_modulo = _operation(lambda a, b: (a + b) % 256)
subtract_modulo = _operation(lambda a, b: (a - b) % 256)
logical_and = _operation(lambda a, b: 255 * (a > 0 and b > 0))
logical_or = _operation(lambda a, b: 255 * (a > 0 or b > 0))
logical_xor = _operation(lambda a, b: 255 * ((a > 0) != (b > 0)))


def _scaled_sum(a: int, b: int, sign: int, scale: float, offset: float) -> float:
    return (a + sign * b) / scale + offset


def add(image1: Image, image2: Image, scale: float = 1.0, offset: float = 0) -> Image:
    return image1._new(image1.im.combine(image2.im, _table(_scaled_sum, 1, scale, offset)))


def subtract(image1: Image, image2: Image, scale: float = 1.0, offset: float = 0) -> Image:
    return image1._new(image1.im.combine(image2.im, _table(_scaled_sum, -1, scale, offset)))


def invert(image: Image) -> Image:
    return image.point(lambda level: 255 - level)


def constant(image: Image, value: int) -> Image:
    return new("L", image.size, value)


def duplicate(image: Image) -> Image:
    return image.copy()


def offset(image: Image, xoffset: int, yoffset: int | None = None) -> Image:
    """Shift the image, and bring what leaves it back in at the other side."""
    x, y = xoffset % image.width, (xoffset if yoffset is None else yoffset) % image.height
    shifted = image.copy()
    for left in (x, x - image.width):
        for top in (y, y - image.height):
            shifted.paste(image, (left, top))
    return shifted
