"""Character sets and simple templates."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re
    from collections.abc import Iterator, Mapping
    from typing import Any

digits = "0123456789"
octdigits = digits[:8]
ascii_lowercase = "abcdefghijklmnopqrstuvwxyz"
ascii_uppercase = ascii_lowercase.upper()
ascii_letters = ascii_lowercase + ascii_uppercase
hexdigits = digits + ascii_lowercase[:6] + ascii_uppercase[:6]
punctuation = "".join(c for c in map(chr, range(33, 127)) if not c.isalnum())
whitespace = " \t\n\r\v\f"
printable = digits + ascii_letters + punctuation + whitespace


def capwords(s: str, sep: str | None = None) -> str:
    return (sep or " ").join(word.capitalize() for word in s.split(sep))


class Template:
    """Text in which $name and ${name} are replaced."""

    delimiter = "$"
    idpattern = "[A-Za-z_][A-Za-z0-9_]*"

    def __init__(self, template: str) -> None:
        self.template = template

    def _placeholders(self) -> re.Pattern[str]:
        import re

        mark = re.escape(self.delimiter)
        return re.compile(rf"{mark}(?:(?P<mark>{mark})|(?P<brace>\{{)?(?P<name>{self.idpattern})(?(brace)\}})|)")

    def _fill(self, mapping: Mapping[str, object] | None, named: dict[str, object], strict: bool) -> str:
        def replacement(match: re.Match[str]) -> str:
            name = match["name"]
            if name and (strict or name in named or name in (mapping or {})):
                return str((named if name in named or mapping is None else mapping)[name])
            if match["mark"] or not strict:
                return match["mark"] or match[0]
            lines = self.template[: match.end()].splitlines()
            raise ValueError(f"Invalid placeholder in string: line {len(lines)}, col {len(lines[-1])}")

        return self._placeholders().sub(replacement, self.template)

    def substitute(self, mapping: Mapping[str, object] | None = None, /, **named: object) -> str:
        return self._fill(mapping, named, strict=True)

    def safe_substitute(self, mapping: Mapping[str, object] | None = None, /, **named: object) -> str:
        return self._fill(mapping, named, strict=False)

    def get_identifiers(self) -> list[str]:
        return list({match["name"]: None for match in self._placeholders().finditer(self.template) if match["name"]})


class Formatter:
    """str.format in steps that a subclass can override."""

    def format(self, format_string: str, /, *args: Any, **kwargs: Any) -> str:
        return self.vformat(format_string, args, kwargs)

    def vformat(self, format_string: str, args: Any, kwargs: Any) -> str:
        used: set[int | str] = set()
        text = self._expand(format_string, args, kwargs, used, iter(range(len(format_string))))
        self.check_unused_args(used, args, kwargs)
        return text

    def _expand(self, template: str, args: Any, kwargs: Any, used: set[int | str], numbers: Iterator[int]) -> str:
        parts = []
        for literal, field, spec, conversion in self.parse(template):
            parts.append(literal)
            if field is not None:
                value, key = self.get_field(f"{next(numbers)}{field}" if field[:1] in ".[" else field, args, kwargs)
                used.add(key)
                spec = self._expand(spec, args, kwargs, used, numbers)
                parts.append(self.format_field(self.convert_field(value, conversion), spec))
        return "".join(parts)

    def parse(self, format_string: str) -> Iterator[tuple[str, Any, Any, Any]]:
        """Yield each literal text with the name, specification and conversion of the field that follows it."""
        import re

        field = r"\{((?:[^!:{}[]|\[[^]]*\])*)(?:!(.))?(?::((?:[^{}]|\{[^{}]*\})*))?\}"
        for found in re.finditer(r"([^{}]*)(?:(\{\{|\}\})|" + field + r"|([{}])|\Z)", format_string):
            literal, doubled, name, conversion, spec, stray = found.groups()
            if stray:
                raise ValueError(f"Single '{stray}' encountered in format string")
            if found[0]:
                yield literal + (doubled or "")[:1], name, None if name is None else spec or "", conversion

    def get_field(self, field_name: str, args: Any, kwargs: Any) -> tuple[Any, int | str]:
        import re

        first = re.split(r"[.[]", field_name)[0]
        key = int(first) if first.isdigit() else first
        value = self.get_value(key, args, kwargs)
        for attribute, index in re.findall(r"\.([^.[]+)|\[([^]]+)\]", field_name):
            value = getattr(value, attribute) if attribute else value[int(index) if index.isdigit() else index]
        return value, key

    def get_value(self, key: int | str, args: Any, kwargs: Any) -> Any:
        return args[key] if isinstance(key, int) else kwargs[key]

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        return value if conversion is None else f"{{!{conversion}}}".format(value)

    def format_field(self, value: Any, format_spec: str) -> str:
        return format(value, format_spec)

    def check_unused_args(self, used_args: set[int | str], args: Any, kwargs: Any) -> None:
        """Accept any arguments that were not used."""
