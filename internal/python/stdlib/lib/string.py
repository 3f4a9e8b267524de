"""Character sets and simple templates."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re
    from collections.abc import Mapping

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
