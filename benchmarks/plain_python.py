"""Times plain Python of the kinds that model, tokenizer and data code are made of.

It runs under Magneto and under CPython, and prints the best of five times of each task, in milliseconds.
"""

import heapq
import json
import re
import sys
import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

WORDS = [f"w{i * 7919 % 1009}{'abcdefg'[i % 7] * (i % 5)}" for i in range(20_000)]
TEXT = "\n".join(" ".join(WORDS[i : i + 10]) for i in range(0, len(WORDS), 10))


def integers() -> int:
    total = 0
    for i in range(300_000):
        total = (total * 31 + i) % 1_000_003
    return total


def floats() -> float:
    position, velocity = [1.0, 0.0, 0.5], [0.0, 1.0, 0.1]
    for _ in range(30_000):
        x, y, z = position
        pull = 0.001 / (x * x + y * y + z * z) ** 1.5
        for axis in range(3):
            velocity[axis] -= position[axis] * pull
            position[axis] += 0.001 * velocity[axis]
    return position[0]


def calls(n: int = 25) -> int:
    return n if n < 2 else calls(n - 1) + calls(n - 2)


def keywords() -> float:
    offset = 1

    def scaled(value: int, scale: float = 1.0, *, shift: int = 0) -> float:
        return value * scale + shift + offset

    def forwarded(*args: Any, **kwargs: Any) -> float:
        return scaled(*args, **kwargs)

    return sum(scaled(i) + scaled(i, shift=2) + forwarded(i, scale=2.0) for i in range(25_000))


class Point:
    def __init__(self, x: float, y: float) -> None:
        self.x = x
        self.y = y

    def __add__(self, other: "Point") -> "Point":
        return Point(self.x + other.x, self.y + other.y)

    def dot(self, other: "Point") -> float:
        return self.x * other.x + self.y * other.y

    @property
    def size(self) -> float:
        return self.dot(self)


@dataclass
class Sample:
    word: str
    count: int = 0


def objects() -> float:
    point, step, total = Point(0.0, 0.0), Point(0.5, 0.25), 0.0
    for i in range(30_000):
        point = point + step
        if isinstance(point, Point):
            total += point.size + Sample("a", i).count
    return total


def lists() -> int:
    order, flips = list(range(9)), 0
    for turn in range(30_000):
        cut = turn % 8 + 1
        order[: cut + 1] = order[cut::-1]
        order.append(order.pop(0))
        flips += len([item for item in order if item > cut])
    return flips


def dicts() -> int:
    places: dict[str, list[int]] = defaultdict(list)
    pairs: dict[tuple[str, str], int] = {}
    for _ in range(3):
        for place, word in enumerate(WORDS):
            places[word].append(place)
        for pair in zip(WORDS, WORDS[1:]):
            pairs[pair] = pairs.get(pair, 0) + 1
    return len({count: pair for pair, count in pairs.items()}) + len(set(WORDS) & places.keys())


def generators() -> int:
    def chunks(count: int) -> Iterator[int]:
        for start in range(0, count, 10):
            yield from (item * 2 for item in range(start, start + 10))

    return sum(item for item in chunks(150_000) if item % 3)


def strings() -> int:
    size = 0
    for _ in range(3):
        for line in TEXT.splitlines():
            words = [word.strip("w").upper() for word in line.split() if not word.endswith("g")]
            size += len("-".join(words).replace("A", "aa").lower()) + line.find("cc")
            size += sum(c.isdigit() for c in line[:9])
    return size


def formatting() -> int:
    return sum(len(f"step {i:5d}: loss {i / 7:.4f} {word!r}" + "%s=%d" % (word, i)) for i, word in enumerate(WORDS))


def containers() -> int:
    window: deque[str] = deque(maxlen=16)
    heap: list[tuple[int, str]] = []
    counts = Counter(WORDS)
    for word in WORDS:
        counts[word] += 1
        window.append(word)
        heapq.heappush(heap, (len(word), word))
    return len(counts.most_common(10)) + len([heapq.heappop(heap) for _ in range(5_000)])


def sorting() -> int:
    return len(sorted(WORDS)) + len(sorted(WORDS, key=lambda word: (len(word), word)))


def exceptions() -> int:
    table, misses = {1: 1}, 0
    for i in range(50_000):
        try:
            misses += table[i & 3]
        except KeyError:
            misses += 1
    return misses


def patterns() -> int:
    return len(re.findall(r"\w+|[^\w\s]", TEXT)) + len(re.sub(r"(\d+)a+", r"<\1>", TEXT))


def serializing() -> int:
    records = [{"word": word, "ids": [i, i + 1], "score": i / 3} for i, word in enumerate(WORDS[:5_000])]
    return len(json.loads(json.dumps(records)))


TASKS: list[Callable[[], object]] = [
    integers, floats, calls, keywords, objects, lists, dicts, generators,
    strings, formatting, containers, sorting, exceptions, patterns, serializing,
]  # fmt: skip


def milliseconds(task: Callable[[], object]) -> float:
    start = time.perf_counter()
    task()
    return (time.perf_counter() - start) * 1000


if __name__ == "__main__":
    for task in TASKS:
        if task.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            print(f"{task.__name__:12} {min(milliseconds(task) for _ in range(5)):8.2f}  {task()}")
