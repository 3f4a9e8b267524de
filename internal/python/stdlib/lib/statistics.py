"""Averages and measures of spread, for ints and floats."""

from __future__ import annotations

import math

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


class StatisticsError(ValueError):
    pass


def _at_least(count: int, data: Iterable[Any], function: str) -> list[Any]:
    values = list(data)
    if len(values) < count:
        raise StatisticsError(f"{function} requires at least {'two data points' if count > 1 else 'one data point'}")
    return values


def _scaled(values: list[Any]) -> tuple[list[int], int]:
    """Return integers and their common denominator, so that sums are exact."""
    ratios = [value.as_integer_ratio() for value in values]
    scale = math.lcm(*[denominator for _, denominator in ratios])
    return [numerator * (scale // denominator) for numerator, denominator in ratios], scale


def _quotient(numerator: int, denominator: int, values: list[Any]) -> Any:
    whole = numerator % denominator == 0 and all(isinstance(value, int) for value in values)
    return numerator // denominator if whole else numerator / denominator


def mean(data: Iterable[Any]) -> Any:
    values = _at_least(1, data, "mean")
    if not all(map(math.isfinite, values)):
        return sum(values)
    integers, scale = _scaled(values)
    return _quotient(sum(integers), scale * len(values), values)


def fmean(data: Iterable[Any], weights: Iterable[Any] | None = None) -> float:
    values = _at_least(1, data, "fmean")
    factors = [1] * len(values) if weights is None else list(weights)
    return math.fsum(value * factor for value, factor in zip(values, factors, strict=True)) / math.fsum(factors)


def geometric_mean(data: Iterable[Any]) -> float:
    values = _at_least(1, data, "geometric_mean")
    if min(values) < 0:
        raise StatisticsError("No negative inputs allowed")
    return 0.0 if 0 in values else math.exp(fmean(map(math.log, values)))


def harmonic_mean(data: Iterable[Any]) -> float:
    values = _at_least(1, data, "harmonic_mean")
    if min(values) < 0:
        raise StatisticsError("harmonic mean does not support negative values")
    return 0 if 0 in values else len(values) / math.fsum(1 / value for value in values)


def _middle(data: Iterable[Any]) -> list[Any]:
    values = sorted(data)
    if not values:
        raise StatisticsError("no median for empty data")
    return values[(len(values) - 1) // 2 : len(values) // 2 + 1]


def median(data: Iterable[Any]) -> Any:
    middle = _middle(data)
    return middle[0] if len(middle) == 1 else (middle[0] + middle[1]) / 2


def median_low(data: Iterable[Any]) -> Any:
    return _middle(data)[0]


def median_high(data: Iterable[Any]) -> Any:
    return _middle(data)[-1]


def multimode(data: Iterable[Any]) -> list[Any]:
    from collections import Counter

    counts = Counter(data)
    most = max(counts.values(), default=0)
    return [value for value, count in counts.items() if count == most]


def mode(data: Iterable[Any]) -> Any:
    if not (modes := multimode(data)):
        raise StatisticsError("no mode for empty data")
    return modes[0]


def _variance(data: Iterable[Any], correction: int, function: str) -> Any:
    values = _at_least(correction + 1, data, function)
    if not all(map(math.isfinite, values)):
        return math.nan
    integers, scale = _scaled(values)
    count = len(values)
    spread = count * sum(value * value for value in integers) - sum(integers) ** 2
    return _quotient(spread, count * (count - correction) * scale * scale, values)


def variance(data: Iterable[Any]) -> Any:
    return _variance(data, 1, "variance")


def pvariance(data: Iterable[Any]) -> Any:
    return _variance(data, 0, "pvariance")


def stdev(data: Iterable[Any]) -> float:
    return math.sqrt(_variance(data, 1, "stdev"))


def pstdev(data: Iterable[Any]) -> float:
    return math.sqrt(_variance(data, 0, "pstdev"))


def quantiles(data: Iterable[Any], *, n: int = 4, method: str = "exclusive") -> list[Any]:
    if method not in ("exclusive", "inclusive"):
        raise ValueError(f"Unknown method: {method!r}")
    values = sorted(_at_least(1, data, "quantiles"))
    if len(values) == 1:
        return values * (n - 1)
    cuts = []
    for i in range(1, n):
        # The cut lies at index position / n of the sorted values.
        position = i * (len(values) + 1) - n if method == "exclusive" else i * (len(values) - 1)
        below = min(max(position // n, 0), len(values) - 2)
        past = position - below * n
        cuts.append((values[below] * (n - past) + values[below + 1] * past) / n)
    return cuts
