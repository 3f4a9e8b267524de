"""Dates, instants and durations."""

from __future__ import annotations

import time as _time
from functools import total_ordering

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

MINYEAR, MAXYEAR = 1, 9999

# Durations in microseconds.
_SECOND = 1_000_000
_DAY = 86_400 * _SECOND

_EPOCH_ORDINAL = 719_163
_ISO_FORM = (
    r"(\d{4})-?(\d\d)-?(\d\d)"
    r"(?:.(\d\d)(?::?(\d\d)(?::?(\d\d)(?:[.,](\d+))?)?)?(Z|[+-]\d\d(?::?\d\d)?)?)?"
)


def _ordinal(year: int, month: int, day: int) -> int:
    """Count days from 1 January of year 1. A year is taken to start in March, so a leap day comes last."""
    year, month = divmod(year * 12 + month - 3, 12)
    return year * 365 + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 + day - 306


def _calendar_day(ordinal: int) -> tuple[int, int, int]:
    year = ordinal * 400 // 146_097 + 2
    while _ordinal(year, 1, 1) > ordinal:
        year -= 1
    month = max(month for month in range(1, 13) if _ordinal(year, month, 1) <= ordinal)
    return year, month, ordinal - _ordinal(year, month, 0)


@total_ordering
class _Value:
    """Is compared and hashed by its key, and rebuilt from its arguments."""

    def _key(self) -> Any:
        return self._arguments()

    def _arguments(self) -> dict[str, Any]:
        return vars(self)

    def _is_like(self, other: Any) -> bool:
        return isinstance(other, _Value) and self._arguments().keys() == other._arguments().keys()

    def __eq__(self, other: Any) -> Any:
        return self._key() == other._key() if self._is_like(other) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return self._key() < other._key() if self._is_like(other) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(self._arguments().values())


class timedelta(_Value):
    def __init__(
        self,
        days: float = 0,
        seconds: float = 0,
        microseconds: float = 0,
        milliseconds: float = 0,
        minutes: float = 0,
        hours: float = 0,
        weeks: float = 0,
    ) -> None:
        seconds += ((weeks * 7 + days) * 24 + hours) * 3600 + minutes * 60
        self.days, rest = divmod(round(seconds * _SECOND + milliseconds * 1000 + microseconds), _DAY)
        self.seconds, self.microseconds = divmod(rest, _SECOND)

    def _key(self) -> int:
        return self.days * _DAY + self.seconds * _SECOND + self.microseconds

    def total_seconds(self) -> float:
        return self._key() / _SECOND

    def __bool__(self) -> bool:
        return self._key() != 0

    def __neg__(self) -> timedelta:
        return _span(-self._key())

    def __abs__(self) -> timedelta:
        return _span(abs(self._key()))

    def __add__(self, other: Any) -> Any:
        return _span(self._key() + other._key()) if isinstance(other, timedelta) else NotImplemented

    def __sub__(self, other: Any) -> Any:
        return self + -other if isinstance(other, timedelta) else NotImplemented

    def __mul__(self, other: Any) -> Any:
        return _span(self._key() * other) if isinstance(other, (int, float)) else NotImplemented

    __rmul__ = __mul__

    def __truediv__(self, other: Any) -> Any:
        return self._key() / other._key() if isinstance(other, timedelta) else _span(self._key() / other)

    def __floordiv__(self, other: Any) -> Any:
        return self._key() // other._key() if isinstance(other, timedelta) else _span(self._key() // other)

    def __mod__(self, other: Any) -> Any:
        return _span(self._key() % other._key()) if isinstance(other, timedelta) else NotImplemented

    def __str__(self) -> str:
        days = f"{self.days} day{'' if abs(self.days) == 1 else 's'}, " if self.days else ""
        fraction = f".{self.microseconds:06}" if self.microseconds else ""
        return f"{days}{self.seconds // 3600}:{self.seconds // 60 % 60:02}:{self.seconds % 60:02}{fraction}"

    def __repr__(self) -> str:
        return f"datetime.timedelta({', '.join(f'{k}={v}' for k, v in vars(self).items() if v) or 0})"


def _span(microseconds: float) -> timedelta:
    return timedelta(microseconds=microseconds)


def _show_offset(offset: timedelta | None) -> str:
    if offset is None:
        return ""
    hours, minutes = divmod(abs(offset).seconds // 60, 60)
    return f"{'-' if offset.days < 0 else '+'}{hours:02}:{minutes:02}"


class tzinfo:
    """The base of time zones. A subclass defines utcoffset, dst and tzname."""

    def utcoffset(self, moment: Any) -> Any:
        raise NotImplementedError("a tzinfo subclass must implement utcoffset()")

    def dst(self, moment: Any) -> Any:
        raise NotImplementedError("a tzinfo subclass must implement dst()")

    def tzname(self, moment: Any) -> Any:
        raise NotImplementedError("a tzinfo subclass must implement tzname()")

    def fromutc(self, moment: Any) -> Any:
        standard = moment + (self.utcoffset(moment) - (self.dst(moment) or timedelta()))
        return standard + (self.dst(standard) or timedelta())


_Zone = tzinfo  # the classes below have an attribute of that name


class timezone(_Value, tzinfo):
    utc: timezone

    def __init__(self, offset: timedelta, name: str | None = None) -> None:
        self._offset, self._name = offset, name

    def _key(self) -> timedelta:
        return self._offset

    def utcoffset(self, moment: Any) -> timedelta:
        return self._offset

    def dst(self, moment: Any) -> None:
        return None

    def tzname(self, moment: Any) -> str:
        return self._name or "UTC" + _show_offset(self._offset or None)

    def __str__(self) -> str:
        return self.tzname(None)

    def __repr__(self) -> str:
        if not self._offset and self._name is None:
            return "datetime.timezone.utc"
        return f"datetime.timezone({self._offset!r}{f', {self._name!r}' if self._name else ''})"


UTC = timezone.utc = timezone(timedelta())


class date(_Value):
    min: Any
    max: Any

    def __init__(self, year: int, month: int, day: int) -> None:
        if not MINYEAR <= year <= MAXYEAR:
            raise ValueError(f"year {year} is out of range")
        if not 1 <= month <= 12:
            raise ValueError("month must be in 1..12")
        if day < 1 or _ordinal(year, month, day) >= _ordinal(year, month + 1, 1):
            raise ValueError("day is out of range for month")
        self.year, self.month, self.day = year, month, day

    @classmethod
    def today(cls) -> Self:
        return cls.fromtimestamp(_time.time())

    @classmethod
    def fromtimestamp(cls, timestamp: float) -> Self:
        return cls(*_time.localtime(timestamp)[:3])

    @classmethod
    def fromordinal(cls, ordinal: int) -> Self:
        return cls(*_calendar_day(ordinal))

    @classmethod
    def fromisoformat(cls, text: str) -> Any:
        return datetime.fromisoformat(text).date()

    def toordinal(self) -> int:
        return _ordinal(self.year, self.month, self.day)

    def _key(self) -> Any:
        return self.toordinal()

    def weekday(self) -> int:
        return (self.toordinal() - 1) % 7

    def isoweekday(self) -> int:
        return self.weekday() + 1

    def isocalendar(self) -> Any:
        from collections import namedtuple

        thursday = self.toordinal() - self.weekday() + 3  # a week belongs to the year of its Thursday
        year = _calendar_day(thursday)[0]
        week = (thursday - _ordinal(year, 1, 1)) // 7 + 1
        IsoCalendarDate = namedtuple("IsoCalendarDate", "year week weekday")
        return IsoCalendarDate(year, week, self.isoweekday())

    def timetuple(self) -> Any:
        return datetime(self.year, self.month, self.day).timetuple()

    def ctime(self) -> str:
        return _time.asctime(self.timetuple())

    def replace(self, **changes: Any) -> Self:
        return type(self)(**vars(self) | changes)

    def __add__(self, other: Any) -> Any:
        return self.fromordinal(self.toordinal() + other.days) if isinstance(other, timedelta) else NotImplemented

    def __radd__(self, other: Any) -> Any:
        return self.__add__(other)

    def __sub__(self, other: Any) -> Any:
        if isinstance(other, timedelta):
            return self + timedelta(-other.days)
        return timedelta(self.toordinal() - other.toordinal()) if self._is_like(other) else NotImplemented

    def isoformat(self) -> str:
        return f"{self.year:04}-{self.month:02}-{self.day:02}"

    def strftime(self, format: str) -> str:
        return datetime(self.year, self.month, self.day).strftime(format)

    def __format__(self, spec: str) -> str:
        return self.strftime(spec) if spec else str(self)

    def __str__(self) -> str:
        return self.isoformat()

    def __repr__(self) -> str:
        return f"datetime.date({self.year}, {self.month}, {self.day})"


class time(_Value):
    """A time of day, kept as that time on the first day of 1900."""

    def __init__(
        self, hour: int = 0, minute: int = 0, second: int = 0, microsecond: int = 0, tzinfo: Any = None
    ) -> None:
        self.hour, self.minute, self.second, self.microsecond, self.tzinfo = hour, minute, second, microsecond, tzinfo
        self._moment()  # checks the fields

    def _moment(self) -> datetime:
        return datetime.combine(date(1900, 1, 1), self)

    def _key(self) -> Any:
        return self._moment()._key()

    def strftime(self, format: str) -> str:
        return self._moment().strftime(format)

    def isoformat(self, timespec: str = "auto") -> str:
        return self._moment().isoformat(timespec=timespec).partition("T")[2]

    def __str__(self) -> str:
        return self.isoformat()

    def __repr__(self) -> str:
        return repr(self._moment()).replace("datetime(1900, 1, 1, ", "time(")


class datetime(date):
    def __init__(
        self,
        year: int,
        month: int,
        day: int,
        hour: int = 0,
        minute: int = 0,
        second: int = 0,
        microsecond: int = 0,
        tzinfo: _Zone | None = None,
    ) -> None:
        super().__init__(year, month, day)
        self.hour, self.minute, self.second, self.microsecond, self.tzinfo = hour, minute, second, microsecond, tzinfo
        for name, end in (("hour", 24), ("minute", 60), ("second", 60), ("microsecond", _SECOND)):
            if not 0 <= getattr(self, name) < end:
                raise ValueError(f"{name} must be in 0..{end - 1}")

    @classmethod
    def _at(cls, wall: int, zone: _Zone | None) -> Self:
        """Make the instant whose clock shows this many microseconds since 1970."""
        days, rest = divmod(wall, _DAY)
        seconds, microsecond = divmod(rest, _SECOND)
        year, month, day = _calendar_day(days + _EPOCH_ORDINAL)
        return cls(year, month, day, seconds // 3600, seconds // 60 % 60, seconds % 60, microsecond, zone)

    def _wall(self) -> int:
        clock = timedelta(self.toordinal() - _EPOCH_ORDINAL, (self.hour * 60 + self.minute) * 60 + self.second)
        return clock._key() + self.microsecond

    def _key(self) -> tuple[bool, int]:
        return self.tzinfo is not None, self._wall() - (self.utcoffset() or timedelta())._key()

    def _require_same_kind(self, other: Any, verb: str) -> None:
        if isinstance(other, datetime) and (self.tzinfo is None) != (other.tzinfo is None):
            raise TypeError(f"can't {verb} offset-naive and offset-aware datetimes")

    def __lt__(self, other: Any) -> Any:
        self._require_same_kind(other, "compare")
        return super().__lt__(other)

    @classmethod
    def now(cls, tz: _Zone | None = None) -> Self:
        return cls.fromtimestamp(_time.time(), tz)

    @classmethod
    def combine(cls, day: Any, clock: Any) -> Self:
        return cls(day.year, day.month, day.day, *vars(clock).values())

    def time(self) -> Any:
        return time(self.hour, self.minute, self.second, self.microsecond)

    @classmethod
    def utcnow(cls) -> Self:
        return cls.now(UTC).replace(tzinfo=None)

    @classmethod
    def fromtimestamp(cls, timestamp: float, tz: _Zone | None = None) -> Self:
        since = round(timestamp * _SECOND)
        if tz is not None:
            return tz.fromutc(cls._at(since, tz))
        return cls._at(since + _local_zone(since // _SECOND).utcoffset(None)._key(), None)

    @classmethod
    def utcfromtimestamp(cls, timestamp: float) -> Self:
        return cls._at(round(timestamp * _SECOND), None)

    @classmethod
    def strptime(cls, text: str, format: str) -> Self:
        return __import__("_strptime").parse(cls, text, format)

    @classmethod
    def fromisoformat(cls, text: str) -> Any:
        import re

        if (found := re.fullmatch(_ISO_FORM, text)) is None:
            raise ValueError(f"Invalid isoformat string: {text!r}")
        *fields, fraction, zone = found.groups("")
        numbers: list[Any] = [int(field or 0) for field in (*fields, fraction[:6].ljust(6, "0"))]
        offset = timedelta(hours=int(zone[1:3] or 0), minutes=int(zone[3:].lstrip(":") or 0))
        return cls(*numbers).replace(tzinfo=timezone(-offset if zone[0] == "-" else offset) if zone else None)

    def utcoffset(self) -> timedelta | None:
        return self.tzinfo.utcoffset(self) if self.tzinfo else None

    def tzname(self) -> str | None:
        return self.tzinfo.tzname(self) if self.tzinfo else None

    def dst(self) -> timedelta | None:
        return self.tzinfo.dst(self) if self.tzinfo else None

    def timetuple(self) -> Any:
        saving = -1 if self.dst() is None else int(bool(self.dst()))
        return _time.struct_time((*_time.gmtime(self._wall() // _SECOND)[:8], saving))

    def utctimetuple(self) -> Any:
        return _time.gmtime(self._key()[1] // _SECOND)

    def timestamp(self) -> float:
        if self.tzinfo is None:
            return _time.mktime(self.timetuple()[:8] + (-1,)) + self.microsecond / _SECOND
        return self._key()[1] / _SECOND

    def astimezone(self, tz: _Zone | None = None) -> Self:
        return self.fromtimestamp(self.timestamp(), tz or _local_zone(int(self.timestamp())))

    def date(self) -> Any:
        return date(self.year, self.month, self.day)

    def __add__(self, other: Any) -> Any:
        return self._at(self._wall() + other._key(), self.tzinfo) if isinstance(other, timedelta) else NotImplemented

    def __sub__(self, other: Any) -> Any:
        self._require_same_kind(other, "subtract")
        if isinstance(other, datetime):
            return _span(self._key()[1] - other._key()[1])
        return self + -other if isinstance(other, timedelta) else NotImplemented

    def isoformat(self, sep: str = "T", timespec: str = "auto") -> str:
        widths = {"hours": 2, "minutes": 5, "seconds": 8, "milliseconds": 12, "microseconds": 15}
        widths["auto"] = widths["microseconds" if self.microsecond else "seconds"]
        if timespec not in widths:
            raise ValueError("Unknown timespec value")
        clock = f"{self.hour:02}:{self.minute:02}:{self.second:02}.{self.microsecond:06}"
        return super().isoformat() + sep + clock[: widths[timespec]] + _show_offset(self.utcoffset())

    def strftime(self, format: str) -> str:
        own = {
            "%f": f"{self.microsecond:06}",
            "%z": _show_offset(self.utcoffset()).replace(":", ""),
            "%Z": self.tzname() or "",
        }
        pieces = format.split("%%")
        for directive, text in own.items():
            pieces = [piece.replace(directive, text) for piece in pieces]
        return "%".join(_time.strftime(piece, self.timetuple()) for piece in pieces)

    def __str__(self) -> str:
        return self.isoformat(" ")

    def __repr__(self) -> str:
        fields = list(vars(self).values())[: 7 if self.microsecond else 6 if self.second else 5]
        zone = f", tzinfo={self.tzinfo!r}" if self.tzinfo else ""
        return f"datetime.datetime({', '.join(map(str, fields))}{zone})"


def _local_zone(timestamp: int) -> timezone:
    local = _time.localtime(timestamp)
    shown = datetime(*local[:6])._wall() // _SECOND
    return timezone(timedelta(seconds=shown - timestamp), _time.strftime("%Z", local))


date.min, date.max = date(MINYEAR, 1, 1), date(MAXYEAR, 12, 31)
datetime.min, datetime.max = datetime(MINYEAR, 1, 1), datetime(MAXYEAR, 12, 31, 23, 59, 59, 999_999)
