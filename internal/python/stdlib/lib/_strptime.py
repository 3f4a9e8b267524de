"""Reading times in the formats that strftime writes, with English names."""

from __future__ import annotations

import re
import time
from calendar import day_name, month_name
from datetime import datetime, timedelta, timezone
from typing import Any

_SHORTHAND = {"%c": "%a %b %d %H:%M:%S %Y", "%x": "%m/%d/%y", "%X": "%H:%M:%S", "%F": "%Y-%m-%d", "%T": "%H:%M:%S"}
_MONTHS = [name[:3].lower() for name in month_name]
_PATTERNS = {
    "Y": r"\d{4}",
    "y": r"\d\d",
    "m": r"1[0-2]|0?[1-9]",
    "d": r"3[01]|[12]\d|[0 ]?[1-9]",
    "j": r"\d{1,3}",
    "H": r"2[0-3]|[01]?\d",
    "I": r"1[0-2]|0?[1-9]",
    "M": r"[0-5]?\d",
    "S": r"[0-5]?\d",
    "f": r"\d{1,6}",
    "p": "am|pm",
    "z": r"Z|[+-]\d\d:?[0-5]\d",
    "Z": "UTC|GMT",
    "w": "[0-6]",
    "B": "|".join(month_name[1:]),
    "b": "|".join(_MONTHS[1:]),
    "A": "|".join(day_name),
    "a": "|".join(name[:3] for name in day_name),
}


def _fields(text: str, format: str) -> dict[str, str]:
    def translate(piece: re.Match[str]) -> str:
        if piece[0] in _SHORTHAND:
            return re.sub(pieces, translate, _SHORTHAND[piece[0]])
        if piece[0].isspace():
            return r"\s+"
        if piece[0][0] != "%" or piece[0] == "%%":
            return re.escape(piece[0][0])
        if (letter := piece[0][1:]) not in _PATTERNS:
            raise ValueError(f"{letter!r} is a bad directive in format {format!r}")
        return f"(?P<{letter}>{_PATTERNS[letter]})"

    pieces = r"%.?|\s+|."
    found = re.match(re.sub(pieces, translate, format), text, re.IGNORECASE)
    if found is None:
        raise ValueError(f"time data {text!r} does not match format {format!r}")
    if found.end() < len(text):
        raise ValueError(f"unconverted data remains: {text[found.end() :]}")
    return {letter: value.lower() for letter, value in found.groupdict().items()}


def parse(kind: type[datetime], text: str, format: str) -> Any:
    given = _fields(text, format)
    year, month, day, hour, minute, second = (
        int(given.get(letter, usual)) for letter, usual in zip("YmdHMS", (1900, 1, 1, 0, 0, 0))
    )
    if "y" in given:
        year = 1969 + (int(given["y"]) - 69) % 100
    if name := given.get("B", given.get("b")):
        month = _MONTHS.index(name[:3])
    if "I" in given:
        hour = int(given["I"]) % 12 + 12 * (given.get("p") == "pm")
    zone = None
    if shift := given.get("z"):
        offset = timedelta() if shift == "z" else timedelta(hours=int(shift[1:3]), minutes=int(shift[-2:]))
        zone = timezone(-offset if shift[0] == "-" else offset)
    moment = kind(year, month, day, hour, minute, second, int(given.get("f", "").ljust(6, "0")), zone)
    return moment.replace(month=1, day=1) + timedelta(int(given["j"]) - 1) if "j" in given else moment


def parse_time(text: str, format: str = "%c") -> time.struct_time:
    return parse(datetime, text, format).replace(tzinfo=None).timetuple()
