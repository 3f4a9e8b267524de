"""Pseudo-random numbers. A seed gives the same stream as it does in CPython."""

from __future__ import annotations

import _random
import math
from bisect import bisect
from itertools import accumulate
from operator import index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, MutableSequence, Sequence
    from typing import Any

_STATE_VERSION = 3


class Random(_random.Random):
    """Distributions over the Mersenne Twister."""

    gauss_next: float | None = None

    def __init__(self, x: Any = None) -> None:
        self.seed(x)

    def seed(self, a: Any = None, version: int = 2) -> None:
        super().seed(a)
        self.gauss_next = None

    def getstate(self) -> tuple[Any, ...]:
        return _STATE_VERSION, super().getstate(), self.gauss_next

    def setstate(self, state: tuple[Any, ...]) -> None:
        version, words, self.gauss_next = state
        if version != _STATE_VERSION:
            raise ValueError(f"state with version {version} passed to Random.setstate() of version {_STATE_VERSION}")
        super().setstate(words)

    def __getstate__(self) -> tuple[Any, ...]:
        return self.getstate()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.setstate(state)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (), self.getstate()

    def _below(self, limit: int) -> int:
        while (drawn := self.getrandbits(limit.bit_length())) >= limit:
            pass
        return drawn

    def randbytes(self, n: int) -> bytes:
        return self.getrandbits(8 * n).to_bytes(n, "little")

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        first, end, step = (0, index(start), 1) if stop is None else (index(start), index(stop), index(step))
        if step == 0:
            raise ValueError("zero step for randrange()")
        count = -((first - end) // step)
        if count > 0:
            return first + step * self._below(count)
        if stop is None:
            raise ValueError("empty range for randrange()")
        raise ValueError(f"empty range in randrange({start}, {stop}{'' if step == 1 else f', {step}'})")

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)

    def choice(self, seq: Sequence[Any]) -> Any:
        if len(seq) == 0:
            raise IndexError("Cannot choose from an empty sequence")
        return seq[self._below(len(seq))]

    def shuffle(self, x: MutableSequence[Any]) -> None:
        for last in range(len(x) - 1, 0, -1):
            other = self._below(last + 1)
            x[last], x[other] = x[other], x[last]

    def _distinct(self, size: int, count: int) -> list[int]:
        """Draw distinct indices. The choice between the two methods is part of the stream."""
        if size > 21 + (4 ** math.ceil(math.log(count * 3, 4)) if count > 5 else 0):
            seen: dict[int, None] = {}
            while len(seen) < count:
                seen[self._below(size)] = None
            return list(seen)
        left, drawn = list(range(size)), []
        for _ in range(count):
            place = self._below(len(left))
            left[place], left[-1] = left[-1], left[place]
            drawn.append(left.pop())
        return drawn

    def sample(self, population: Sequence[Any], k: int, *, counts: Iterable[int] | None = None) -> list[Any]:
        if isinstance(population, dict) or not hasattr(population, "__getitem__"):
            raise TypeError("Population must be a sequence.  For dicts or sets, use sorted(d).")
        if counts is not None:
            ends = list(accumulate(counts))
            return [population[bisect(ends, place)] for place in self.sample(range(ends[-1]), k)]
        if k < 0 or k > len(population):
            raise ValueError("Sample larger than population or is negative")
        return [population[place] for place in self._distinct(len(population), k)]

    def choices(
        self,
        population: Sequence[Any],
        weights: Iterable[float] | None = None,
        *,
        cum_weights: Sequence[float] | None = None,
        k: int = 1,
    ) -> list[Any]:
        size = len(population)
        if weights is not None and cum_weights is not None:
            raise TypeError("Cannot specify both weights and cumulative weights")
        ends = cum_weights if weights is None else list(accumulate(weights))
        if ends is None:
            return [population[int(self.random() * size)] for _ in range(k)]
        if len(ends) != size:
            raise ValueError("The number of weights does not match the population")
        total = float(ends[-1])
        if not 0 < total < math.inf:
            raise ValueError(f"Total of weights must be {'greater than zero' if total <= 0 else 'finite'}")
        return [population[bisect(ends, self.random() * total, 0, size - 1)] for _ in range(k)]

    def uniform(self, a: float, b: float) -> float:
        return a + (b - a) * self.random()

    def triangular(self, low: float = 0.0, high: float = 1.0, mode: float | None = None) -> float:
        drawn = self.random()
        if mode is not None and high == low:
            return low
        peak = 0.5 if mode is None else (mode - low) / (high - low)
        if drawn > peak:
            return high + (low - high) * math.sqrt((1.0 - drawn) * (1.0 - peak))
        return low + (high - low) * math.sqrt(drawn * peak)

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """Box and Muller's method, which yields two values at a time."""
        normal, self.gauss_next = self.gauss_next, None
        if normal is None:
            angle = self.random() * math.tau
            radius = math.sqrt(-2.0 * math.log(1.0 - self.random()))
            normal, self.gauss_next = math.cos(angle) * radius, math.sin(angle) * radius
        return mu + normal * sigma

    def normalvariate(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """Kinderman and Monahan's ratio of uniforms."""
        while True:
            centred, divisor = self.random() - 0.5, 1.0 - self.random()
            normal = 1.7155277699214135 * centred / divisor  # the factor is sqrt(8 / e)
            if normal * normal / 4.0 <= -math.log(divisor):
                return mu + normal * sigma

    def lognormvariate(self, mu: float, sigma: float) -> float:
        return math.exp(self.normalvariate(mu, sigma))

    def expovariate(self, lambd: float = 1.0) -> float:
        return -math.log(1.0 - self.random()) / lambd

    def paretovariate(self, alpha: float) -> float:
        return math.pow(1.0 - self.random(), -1.0 / alpha)

    def weibullvariate(self, alpha: float, beta: float) -> float:
        return alpha * math.pow(self.expovariate(), 1.0 / beta)

    def _gamma_above_one(self, shape: float) -> float:
        """Cheng's rejection method."""
        spread = math.sqrt(2.0 * shape - 1.0)
        while True:
            first = self.random()
            if not 1e-7 < first < 0.9999999:
                continue
            logit = math.log(first / (1.0 - first)) / spread
            candidate = shape * math.exp(logit)
            bound = shape - math.log(4.0) + (shape + spread) * logit - candidate
            if bound >= math.log(first * first * (1.0 - self.random())):
                return candidate

    def _gamma_below_one(self, shape: float) -> float:
        """Ahrens and Dieter's rejection method."""
        top = (math.e + shape) / math.e
        while True:
            drawn = top * self.random()
            candidate = math.pow(drawn, 1.0 / shape) if drawn <= 1.0 else -math.log((top - drawn) / shape)
            if self.random() <= (math.exp(-candidate) if drawn <= 1.0 else math.pow(candidate, shape - 1.0)):
                return candidate

    def gammavariate(self, alpha: float, beta: float) -> float:
        if alpha <= 0.0 or beta <= 0.0:
            raise ValueError("gammavariate: alpha and beta must be > 0.0")
        if alpha == 1.0:
            return self.expovariate() * beta
        return (self._gamma_above_one(alpha) if alpha > 1.0 else self._gamma_below_one(alpha)) * beta

    def betavariate(self, alpha: float, beta: float) -> float:
        share = self.gammavariate(alpha, 1.0)
        return share and share / (share + self.gammavariate(beta, 1.0))


class SystemRandom(Random):
    """Draws from the operating system, and so ignores seeds."""

    def getrandbits(self, k: int) -> int:
        from os import urandom

        return int.from_bytes(urandom((k + 7) // 8)) >> (-k % 8)

    def random(self) -> float:
        return math.ldexp(self.getrandbits(53), -53)


_inst = Random()
_shared = {name: getattr(_inst, name) for name in dir(Random) if name[0] != "_" and name != "gauss_next"}
globals().update(_shared)
