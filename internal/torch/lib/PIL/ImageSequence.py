"""The frames of an image."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any


class Iterator:
    """Gives the same image, moved to each frame in turn."""

    def __init__(self, im: Any) -> None:
        self.im, self.position = im, 0

    def __getitem__(self, index: int) -> Any:
        try:
            self.im.seek(index)
        except EOFError:
            raise IndexError("end of sequence") from None
        return self.im

    def __iter__(self) -> Iterator:
        return self

    def __next__(self) -> Any:
        if self.position >= getattr(self.im, "n_frames", 1):
            raise StopIteration
        self.position += 1
        return self[self.position - 1]


def all_frames(im: Any, func: Callable[[Any], Any] | None = None) -> list[Any]:
    frames = []
    for image in im if isinstance(im, list) else [im]:
        current = image.tell()
        frames += [frame.copy() for frame in Iterator(image)]
        image.seek(current)
    return list(map(func, frames)) if func else frames
