"""Tokens that are found in a text before the model sees it."""

from __future__ import annotations


class AddedToken:
    def __init__(
        self,
        content: str = "",
        single_word: bool = False,
        lstrip: bool = False,
        rstrip: bool = False,
        normalized: bool | None = None,
        special: bool = False,
    ) -> None:
        self.content, self.single_word, self.lstrip, self.rstrip = content, single_word, lstrip, rstrip
        self._normalized, self.special = normalized, special

    @property
    def normalized(self) -> bool:
        return not self.special if self._normalized is None else self._normalized

    def _fields(self) -> dict[str, object]:
        names = "content", "rstrip", "lstrip", "single_word", "normalized", "special"
        return {name: getattr(self, name) for name in names}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AddedToken) and self._fields() == other._fields()

    def __hash__(self) -> int:
        return hash(self.content)

    def __str__(self) -> str:
        return self.content

    def __repr__(self) -> str:
        flags = "".join(f", {name}={value}" for name, value in self._fields().items() if name != "content")
        return f'AddedToken("{self.content}"{flags})'
