"""Reading and writing JSON. The classes hold the options, and native code does the work."""

from __future__ import annotations

from _json import decode, encode  # type: ignore[attr-defined]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    Hook = Callable[[Any], Any] | None

_SPACE = " \t\n\r"


class JSONDecodeError(ValueError):
    __module__ = "json.decoder"

    def __init__(self, msg: str, doc: str, pos: int) -> None:
        self.msg, self.doc, self.pos = msg, doc, pos
        self.lineno = doc.count("\n", 0, pos) + 1
        self.colno = pos - doc.rfind("\n", 0, pos)
        super().__init__(f"{msg}: line {self.lineno} column {self.colno} (char {pos})")


class JSONDecoder:
    def __init__(
        self,
        *,
        object_hook: Hook = None,
        parse_float: Hook = None,
        parse_int: Hook = None,
        parse_constant: Hook = None,
        strict: bool = True,
        object_pairs_hook: Hook = None,
    ) -> None:
        self.object_hook, self.object_pairs_hook = object_hook, object_pairs_hook
        self.parse_float, self.parse_int, self.parse_constant = parse_float, parse_int, parse_constant
        self.strict = strict

    def raw_decode(self, s: str, idx: int = 0) -> tuple[Any, int]:
        """Read one value, and return it with the index at which it ends."""
        result: tuple[Any, int] = decode(self, s, idx, JSONDecodeError)
        return result

    def decode(self, s: str) -> Any:
        value, end = self.raw_decode(s, len(s) - len(s.lstrip(_SPACE)))
        if extra := s[end:].lstrip(_SPACE):
            raise JSONDecodeError("Extra data", s, len(s) - len(extra))
        return value


class JSONEncoder:
    def __init__(
        self,
        *,
        skipkeys: bool = False,
        ensure_ascii: bool = True,
        check_circular: bool = True,
        allow_nan: bool = True,
        sort_keys: bool = False,
        indent: int | str | None = None,
        separators: tuple[str, str] | None = None,
        default: Hook = None,
    ) -> None:
        self.skipkeys, self.sort_keys = skipkeys, sort_keys
        self.ensure_ascii, self.check_circular, self.allow_nan = ensure_ascii, check_circular, allow_nan
        self.indent = indent
        self.item_separator, self.key_separator = separators or (", " if indent is None else ",", ": ")
        if default is not None:
            vars(self)["default"] = default

    def default(self, o: Any) -> Any:
        """Return a stand-in for an object that JSON cannot hold."""
        raise TypeError(f"Object of type {type(o).__name__} is not JSON serializable")

    def iterencode(self, o: Any, _one_shot: bool = False) -> Iterator[str]:
        return iter([encode(self, o, " " * self.indent if isinstance(self.indent, int) else self.indent)])

    def encode(self, o: Any) -> str:
        return "".join(self.iterencode(o))


def _decode_bytes(data: bytes | bytearray) -> str:
    return data.decode("utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig", "surrogatepass")


def loads(s: str | bytes | bytearray, *, cls: Any = None, **options: Any) -> Any:
    if isinstance(s, (bytes, bytearray)):
        s = _decode_bytes(s)
    elif not isinstance(s, str):
        raise TypeError(f"the JSON object must be str, bytes or bytearray, not {type(s).__name__}")
    elif s.startswith("\ufeff"):
        raise JSONDecodeError("Unexpected UTF-8 BOM (decode using utf-8-sig)", s, 0)
    return (cls or JSONDecoder)(**options).decode(s)


def load(fp: Any, **options: Any) -> Any:
    return loads(fp.read(), **options)


def dumps(obj: Any, *, cls: type[JSONEncoder] | None = None, **options: Any) -> str:
    return (cls or JSONEncoder)(**options).encode(obj)


def dump(obj: Any, fp: Any, *, cls: type[JSONEncoder] | None = None, **options: Any) -> None:
    for piece in (cls or JSONEncoder)(**options).iterencode(obj):
        fp.write(piece)
