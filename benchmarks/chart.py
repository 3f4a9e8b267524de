"""Draws the chart of docs/performance.md from the first table there, whose last column is a speed-up."""

import math
from html import escape
from itertools import dropwhile, takewhile
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
ROW, LABELS, DOUBLING, MARGIN = 26, 290, 110, 34


def speed_ups() -> dict[str, float]:
    lines = (DOCS / "performance.md").read_text(encoding="utf-8").splitlines()
    table = takewhile(bool, dropwhile(lambda line: not line.startswith("|"), lines))
    rows = [line.strip("| ").split(" | ") for line in table][2:]
    return {row[0]: float(row[-1]) for row in rows}


def place(ratio: float) -> float:
    """The scale is logarithmic, so that twice as fast and twice as slow have bars of one length."""
    return LABELS + DOUBLING * (math.log2(ratio) + 0.25)


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'


def main() -> None:
    ratios = speed_ups()
    ticks = [2**power for power in range(math.ceil(math.log2(max(ratios.values()))) + 1)]
    width, bottom = round(place(ticks[-1])) + 60, MARGIN + ROW * len(ratios)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{bottom + MARGIN}" font-family="sans-serif"'
        ' font-size="13" fill="#222">',
        '<rect width="100%" height="100%" fill="white"/>',
        text(place(1), 20, "Magneto's speed over the fastest peer's"),
    ]
    for tick in ticks:
        parts.append(f'<path d="M{place(tick):.0f} {MARGIN}V{bottom}" stroke="{"#222" if tick == 1 else "#ddd"}"/>')
        parts.append(text(place(tick), bottom + 18, f"{tick}×", "middle"))
    for row, (name, ratio) in enumerate(ratios.items()):
        top, (left, right) = MARGIN + ROW * row, sorted([place(1), place(ratio)])
        parts.append(f'<rect x="{left:.0f}" y="{top + 4}" width="{right - left:.0f}" height="18" fill="#2a62c9"/>')
        parts += [text(LABELS, top + 17, name, "end"), text(right + 6, top + 17, f"{ratio:.2f}")]
    (DOCS / "speed.svg").write_text("\n".join([*parts, "</svg>\n"]), encoding="utf-8")


if __name__ == "__main__":
    main()
