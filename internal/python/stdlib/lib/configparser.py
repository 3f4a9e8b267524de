"""Settings in INI files."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, MutableMapping
from typing import Any

DEFAULTSECT = "DEFAULT"
_REQUIRED: Any = object()
_MAX_DEPTH = 10


class Error(Exception):
    """The base of this module's errors."""


class NoSectionError(Error): ...


class NoOptionError(Error): ...


class DuplicateSectionError(Error): ...


class DuplicateOptionError(Error): ...


class InterpolationError(Error): ...


class ParsingError(Error): ...


class MissingSectionHeaderError(ParsingError): ...


class BasicInterpolation:
    """Replaces %(option)s."""

    _sign, _reference = "%", r"%(?:%|\(([^)]+)\)s)?"

    def _place(self, section: str, name: str) -> tuple[str, str]:
        return section, name

    def expand(self, parser: RawConfigParser, section: str, text: str, depth: int = 0) -> str:
        def replace(found: re.Match[str]) -> str:
            if found[0] == 2 * self._sign:
                return self._sign
            if not found[1] or depth == _MAX_DEPTH:
                raise InterpolationError(f"bad or endless reference in section {section!r}: {text!r}")
            home, option = self._place(section, found[1])
            if not parser.has_option(home, option):
                raise InterpolationError(f"{text!r} in section {section!r} refers to {found[1]!r}, which is not set")
            return self.expand(parser, home, parser.get(home, option, raw=True), depth + 1)

        return re.sub(self._reference, replace, text)


class ExtendedInterpolation(BasicInterpolation):
    """Replaces ${option} and ${section:option}."""

    _sign, _reference = "$", r"\$(?:\$|\{([^}]+)\})?"

    def _place(self, section: str, name: str) -> tuple[str, str]:
        home, _, option = name.rpartition(":")
        return home or section, option


def _to_bool(text: str) -> bool:
    if text.lower() not in RawConfigParser.BOOLEAN_STATES:
        raise ValueError(f"Not a boolean: {text}")
    return RawConfigParser.BOOLEAN_STATES[text.lower()]


def _getter(convert: Callable[[str], Any]) -> Any:
    def get(self: RawConfigParser, section: str, option: str, *, raw: bool = False, fallback: Any = _REQUIRED) -> Any:
        if fallback is not _REQUIRED and not self.has_option(section, option):
            return fallback
        return convert(self.get(section, option, raw=raw))

    return get


class RawConfigParser(MutableMapping[str, Any]):
    BOOLEAN_STATES = dict.fromkeys(("1", "yes", "true", "on"), True) | dict.fromkeys(("0", "no", "false", "off"), False)
    _interpolation: BasicInterpolation | None = None

    def __init__(
        self,
        defaults: Mapping[str, Any] | None = None,
        dict_type: object = dict,
        allow_no_value: bool = False,
        *,
        delimiters: tuple[str, ...] = ("=", ":"),
        comment_prefixes: Iterable[str] = ("#", ";"),
        inline_comment_prefixes: Iterable[str] | None = None,
        strict: bool = True,
        default_section: str = DEFAULTSECT,
        interpolation: Any = _REQUIRED,
    ) -> None:
        self._allow_no_value, self._delimiters, self._strict = allow_no_value, delimiters, strict
        self._comments, self._inline_comments = tuple(comment_prefixes), tuple(inline_comment_prefixes or ())
        self.default_section = default_section
        self._defaults: dict[str, Any] = {}
        self._sections: dict[str, dict[str, Any]] = {}
        if interpolation is not _REQUIRED:
            self._interpolation = interpolation
        self.read_dict({default_section: defaults or {}})

    def optionxform(self, optionstr: str) -> str:
        return optionstr.lower()

    def _own(self, section: str, create: bool = False) -> dict[str, Any]:
        if section == self.default_section:
            return self._defaults
        if not create and section not in self._sections:
            raise NoSectionError(f"No section: {section!r}")
        return self._sections.setdefault(section, {})

    def defaults(self) -> dict[str, Any]:
        return self._defaults

    def sections(self) -> list[str]:
        return list(self._sections)

    def has_section(self, section: str) -> bool:
        return section in self._sections

    def add_section(self, section: str) -> None:
        if section in self:
            raise DuplicateSectionError(f"Section {section!r} already exists")
        self._sections[section] = {}

    def remove_section(self, section: str) -> bool:
        return self._sections.pop(section, None) is not None

    def options(self, section: str) -> list[str]:
        return list(self._own(section) | self._defaults)

    def has_option(self, section: str, option: str) -> bool:
        return section in self and self.optionxform(option) in self.options(section)

    def remove_option(self, section: str, option: str) -> bool:
        return self._own(section).pop(self.optionxform(option), _REQUIRED) is not _REQUIRED

    def set(self, section: str, option: str, value: Any = None) -> None:
        self._own(section)[self.optionxform(option)] = value

    def get(self, section: str, option: str, *, raw: bool = False, fallback: Any = _REQUIRED) -> Any:  # type: ignore[override]
        if fallback is not _REQUIRED and not self.has_option(section, option):
            return fallback
        value = (self._defaults | self._own(section)).get(self.optionxform(option), _REQUIRED)
        if value is _REQUIRED:
            raise NoOptionError(f"No option {option!r} in section: {section!r}")
        return self._interpolation.expand(self, section, value) if self._interpolation and value and not raw else value

    getint, getfloat, getboolean = _getter(int), _getter(float), _getter(_to_bool)

    def items(self, section: str | None = None, raw: bool = False) -> Any:
        if section is None:
            return super().items()
        return [(option, self.get(section, option, raw=raw)) for option in self._defaults | self._own(section)]

    def __getitem__(self, section: str) -> SectionProxy:
        if section != self.default_section and section not in self._sections:
            raise KeyError(section)
        return SectionProxy(self, section)

    def __setitem__(self, section: str, options: Any) -> None:
        options = dict(options)
        self._own(section, create=True).clear()
        self.read_dict({section: options})

    def __delitem__(self, section: str) -> None:
        del self._sections[section]

    def __iter__(self) -> Iterator[str]:
        return iter([self.default_section, *self._sections])

    def __len__(self) -> int:
        return len(self._sections) + 1

    def read_dict(self, dictionary: Mapping[str, Any]) -> None:
        for section, options in dictionary.items():
            own = self._own(section, create=True)
            own.update({self.optionxform(str(key)): None if v is None else str(v) for key, v in options.items()})

    def read(self, filenames: Any, encoding: str | None = None) -> list[Any]:
        """Read those of the files that can be opened, and return their names."""
        done = []
        for name in [filenames] if isinstance(filenames, (str, bytes, os.PathLike)) else filenames:
            try:
                with open(name, encoding=encoding) as file:
                    self.read_file(file, os.fsdecode(name))
            except OSError:
                continue
            done.append(os.fspath(name))
        return done

    def read_string(self, string: str, source: str = "<string>") -> None:
        self.read_file(string.split("\n"), source)

    def _entries(self, lines: Iterable[str]) -> Iterator[tuple[int, str, list[str]]]:
        """Give each header or option: its line's number, that line, and the deeper lines that go on from it."""
        entry: Any = None
        depth = 0
        for number, line in enumerate(lines, 1):
            line = line.removeprefix("\ufeff")
            if line.lstrip().startswith(self._comments):
                continue
            for prefix in self._inline_comments:
                line = re.split(rf"(?:^|\s){re.escape(prefix)}", line)[0]
            text, indent = line.strip(), len(line) - len(line.lstrip())
            if entry and entry[1][0] != "[" and (not text or indent > depth):
                entry[2].append(text)
            elif text:
                yield from [entry] if entry else []
                entry, depth = (number, text, []), indent
        yield from [entry] if entry else []

    def read_file(self, f: Iterable[str], source: str = "<???>") -> None:
        section, seen = None, set()
        for number, text, more in self._entries(f):
            where = f"{source!r} [line {number}]"
            if header := re.match(r"\[(.+)\]", text):
                section = header[1]
                if self._strict and section in seen and section != self.default_section:
                    raise DuplicateSectionError(f"{where}: section {section!r} already exists")
                seen.add(section)
                self._own(section, create=True)
                continue
            if section is None:
                raise MissingSectionHeaderError(f"{where}: {text!r} comes before any section header")
            name, *value = re.split("|".join(map(re.escape, self._delimiters)), text, maxsplit=1)
            if not name or not (value or self._allow_no_value):
                raise ParsingError(f"{where}: cannot read {text!r}")
            option = self.optionxform(name.strip())
            if self._strict and (section, option) in seen:
                raise DuplicateOptionError(f"{where}: option {option!r} in section {section!r} already exists")
            seen.add((section, option))
            self._own(section)[option] = "\n".join([value[0].strip(), *more]).rstrip() if value else None

    def write(self, fp: Any, space_around_delimiters: bool = True) -> None:
        sign = f" {self._delimiters[0]} " if space_around_delimiters else self._delimiters[0]
        for section in self if self._defaults else self._sections:
            fp.write(f"[{section}]\n")
            for option, value in self._own(section).items():
                fp.write(option + ("" if value is None else sign + str(value).replace("\n", "\n\t")) + "\n")
            fp.write("\n")


class ConfigParser(RawConfigParser):
    _interpolation = BasicInterpolation()


class SectionProxy(MutableMapping[str, Any]):
    def __init__(self, parser: RawConfigParser, name: str) -> None:
        self.parser, self.name = parser, name

    def __getattr__(self, getter: str) -> Any:
        if getter not in ("getint", "getfloat", "getboolean"):
            raise AttributeError(getter)
        return lambda option, fallback=None: getattr(self.parser, getter)(self.name, option, fallback=fallback)

    def get(self, option: str, fallback: Any = None, *, raw: bool = False) -> Any:  # type: ignore[override]
        return self.parser.get(self.name, option, raw=raw, fallback=fallback)

    def __getitem__(self, option: str) -> Any:
        if not self.parser.has_option(self.name, option):
            raise KeyError(option)
        return self.get(option)

    def __setitem__(self, option: str, value: str) -> None:
        self.parser.set(self.name, option, value)

    def __delitem__(self, option: str) -> None:
        if not self.parser.remove_option(self.name, option):
            raise KeyError(option)

    def __iter__(self) -> Iterator[str]:
        return iter(self.parser.options(self.name))

    def __len__(self) -> int:
        return len(self.parser.options(self.name))

    def __repr__(self) -> str:
        return f"<Section: {self.name}>"
