"""Likeness of sequences, by Ratcliff and Obershelp's rule: the longest common run, and then what is on each side."""

from __future__ import annotations

from collections import namedtuple
from collections.abc import Iterable, Sequence
from typing import Any

from _unavailable import placeholders

__getattr__ = placeholders(__name__)

Match = namedtuple("Match", "a b size")


class SequenceMatcher:
    def __init__(self, isjunk: Any = None, a: Sequence[Any] = "", b: Sequence[Any] = "", autojunk: bool = True) -> None:
        if isjunk is not None:
            raise NotImplementedError("SequenceMatcher's isjunk is not available")
        self.autojunk = autojunk
        self.set_seqs(a, b)

    def set_seqs(self, a: Sequence[Any], b: Sequence[Any]) -> None:
        self.set_seq1(a)
        self.set_seq2(b)

    def set_seq1(self, a: Sequence[Any]) -> None:
        self.a = a

    def set_seq2(self, b: Sequence[Any]) -> None:
        places: dict[Any, list[int]] = {}
        for place, item in enumerate(b):
            places.setdefault(item, []).append(place)
        # In a long sequence, an item that is everywhere does not start a match.
        most = len(b) // 100 + 1 if self.autojunk and len(b) >= 200 else len(b)
        self.b, self._places = b, {item: found for item, found in places.items() if len(found) <= most}

    def find_longest_match(self, alo: int = 0, ahi: int | None = None, blo: int = 0, bhi: int | None = None) -> Match:
        a, b = self.a, self.b
        ahi, bhi = len(a) if ahi is None else ahi, len(b) if bhi is None else bhi
        i, j, size = alo, blo, 0
        runs: dict[int, int] = {}  # the length of the common run that ends at each place in b
        for here in range(alo, ahi):
            runs = {there: runs.get(there - 1, 0) + 1 for there in self._places.get(a[here], ()) if blo <= there < bhi}
            for there, length in runs.items():
                if length > size:
                    i, j, size = here + 1 - length, there + 1 - length, length
        while i > alo and j > blo and a[i - 1] == b[j - 1]:
            i, j, size = i - 1, j - 1, size + 1
        while i + size < ahi and j + size < bhi and a[i + size] == b[j + size]:
            size += 1
        return Match(i, j, size)

    def get_matching_blocks(self) -> list[Match]:
        found, pending = [], [(0, len(self.a), 0, len(self.b))]
        for alo, ahi, blo, bhi in pending:
            i, j, size = match = self.find_longest_match(alo, ahi, blo, bhi)
            if size:
                found.append(match)
                pending += (alo, i, blo, j), (i + size, ahi, j + size, bhi)
        return [*sorted(found), Match(len(self.a), len(self.b), 0)]

    def get_opcodes(self) -> list[tuple[str, int, int, int, int]]:
        steps, i, j = [], 0, 0
        for next_i, next_j, size in self.get_matching_blocks():
            if i < next_i or j < next_j:
                change = "insert" if i == next_i else "delete" if j == next_j else "replace"
                steps.append((change, i, next_i, j, next_j))
            i, j = next_i + size, next_j + size
            if size:
                steps.append(("equal", next_i, i, next_j, j))
        return steps

    def ratio(self) -> float:
        total = len(self.a) + len(self.b)
        return 2 * sum(block.size for block in self.get_matching_blocks()) / total if total else 1.0


def get_close_matches(word: Any, possibilities: Iterable[Any], n: int = 3, cutoff: float = 0.6) -> list[Any]:
    ranked = sorted(((SequenceMatcher(None, other, word).ratio(), other) for other in possibilities), reverse=True)
    return [other for ratio, other in ranked[:n] if ratio >= cutoff]
