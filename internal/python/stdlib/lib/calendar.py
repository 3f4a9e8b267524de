"""Facts about months and years. There are no printed calendars."""

from collections.abc import Sequence
from datetime import UTC, date, datetime

from _unavailable import placeholders

__getattr__ = placeholders(__name__)

MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY = range(7)
day_name = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
month_name = ["", *"January February March April May June July August September October November December".split()]
day_abbr, month_abbr = [name[:3] for name in day_name], [name[:3] for name in month_name]


def isleap(year: int) -> bool:
    return year % (400 if year % 100 == 0 else 4) == 0


def weekday(year: int, month: int, day: int) -> int:
    return date(year, month, day).weekday()


def monthrange(year: int, month: int) -> tuple[int, int]:
    return weekday(year, month, 1), 28 + isleap(year) if month == 2 else 30 if month in (4, 6, 9, 11) else 31


def timegm(tuple: Sequence[int]) -> int:
    year, month, day, hour, minute, second = tuple[:6]
    return int(datetime(year, month, 1, tzinfo=UTC).timestamp()) + (((day - 1) * 24 + hour) * 60 + minute) * 60 + second
