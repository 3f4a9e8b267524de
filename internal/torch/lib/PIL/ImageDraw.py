"""Points, thin lines and rectangles: what augmentations and box plots draw."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from _unavailable import placeholders

from . import _REASON, Image

__getattr__ = placeholders(__name__, _REASON)


def _points(xy: Sequence[Any]) -> list[tuple[int, int]]:
    flat = [int(number) for item in xy for number in (item if isinstance(item, (tuple, list)) else (item,))]
    return list(zip(flat[::2], flat[1::2], strict=True))


class ImageDraw:
    def __init__(self, im: Image.Image, mode: str | None = None) -> None:
        if mode not in (None, im.mode) and (im.mode, mode) != ("RGB", "RGBA"):
            raise ValueError("mode mismatch")
        self._image, self.mode = im, mode or im.mode
        self._default_ink = 1 if im.mode in ("I", "F") else -1

    def __getattr__(self, name: str) -> Any:
        return placeholders("PIL.ImageDraw.ImageDraw", _REASON)(name)

    def _fill(self, colour: Any, left: int, top: int, right: int, bottom: int) -> None:
        """Paint a box whose edges are all included."""
        image = self._image
        box = max(left, 0), max(top, 0), min(right + 1, image.width), min(bottom + 1, image.height)
        if box[0] >= box[2] or box[1] >= box[3]:
            return
        if self.mode == image.mode:
            image.paste(colour, box)
        else:
            layer = Image.new("RGBA", (box[2] - box[0], box[3] - box[1]), colour)
            image.paste(layer, box, layer)

    def point(self, xy: Sequence[Any], fill: Any = None) -> None:
        for x, y in _points(xy):
            self._fill(self._default_ink if fill is None else fill, x, y, x, y)

    def line(self, xy: Sequence[Any], fill: Any = None, width: int = 1, joint: str | None = None) -> None:
        if width > 1:
            raise NotImplementedError(f"a line wider than one pixel is not available: {_REASON}")
        points = _points(xy)
        for (x, y), (end_x, end_y) in zip(points, points[1:]):
            steps = max(abs(end_x - x), abs(end_y - y))
            for step in range(steps):
                self.point((x + _advance(end_x - x, step, steps), y + _advance(end_y - y, step, steps)), fill)
        self.point(points[1:][-1:], fill)

    def rectangle(self, xy: Sequence[Any], fill: Any = None, outline: Any = None, width: int = 1) -> None:
        (left, top), (right, bottom) = _points(xy)
        if right < left or bottom < top:
            raise ValueError("x1 and y1 must be greater than or equal to x0 and y0")
        if fill is not None:
            self._fill(fill, left, top, right, bottom)
        elif outline is None:
            outline = self._default_ink
        if outline is not None and outline != fill:
            self._fill(outline, left, top, right, top + width - 1)
            self._fill(outline, left, bottom - width + 1, right, bottom)
            self._fill(outline, left, top + width, left + width - 1, bottom - width)
            self._fill(outline, right - width + 1, top + width, right, bottom - width)


def _advance(distance: int, step: int, steps: int) -> int:
    """Return a share of a distance, with halves rounded away from zero."""
    return (2 * abs(distance) * step + steps) // (2 * steps) * (1 if distance > 0 else -1)


Draw = ImageDraw
