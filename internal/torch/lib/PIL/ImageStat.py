"""Statistics of each band."""

from __future__ import annotations

import math
from bisect import bisect_right
from itertools import accumulate
from typing import Any


class Stat:
    def __init__(self, image_or_list: Any, mask: Any = None) -> None:
        self.h = image_or_list if isinstance(image_or_list, list) else image_or_list.histogram(mask)
        self._bands = [self.h[start : start + 256] for start in range(0, len(self.h), 256)]

    def _moments(self, power: int) -> list[float]:
        return [float(sum(count * level**power for level, count in enumerate(band))) for band in self._bands]

    def _averaged(self, totals: list[float]) -> list[float]:
        return [total / count if count else 0 for total, count in zip(totals, self.count)]

    @property
    def count(self) -> list[int]:
        return [sum(band) for band in self._bands]

    @property
    def sum(self) -> list[float]:
        return self._moments(1)

    @property
    def sum2(self) -> list[float]:
        return self._moments(2)

    @property
    def mean(self) -> list[float]:
        return self._averaged(self.sum)

    @property
    def rms(self) -> list[float]:
        return list(map(math.sqrt, self._averaged(self.sum2)))

    @property
    def var(self) -> list[float]:
        corrections = self._averaged([total**2 for total in self.sum])
        return self._averaged([squares - correction for squares, correction in zip(self.sum2, corrections)])

    @property
    def stddev(self) -> list[float]:
        return list(map(math.sqrt, self.var))

    @property
    def median(self) -> list[int]:
        return [min(bisect_right(list(accumulate(band)), sum(band) // 2), 255) for band in self._bands]

    @property
    def extrema(self) -> list[tuple[int, int]]:
        present = [[level for level, count in enumerate(band) if count] for band in self._bands]
        return [(levels[0], levels[-1]) if levels else (255, 0) for levels in present]
