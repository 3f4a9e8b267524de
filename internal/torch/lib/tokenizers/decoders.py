"""Decoding ids as they are generated."""

from __future__ import annotations

from _unavailable import placeholders

from tokenizers._native import Stream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tokenizers import Tokenizer

ONLY_FILES = "Magneto reads a tokenizer.json, and does not assemble or train tokenizers"


class DecodeStream:
    """The ids given at the start, such as a prompt's, are context: their text is not given."""

    def __init__(self, ids: list[int] | None = None, skip_special_tokens: bool = False) -> None:
        self._stream, self._context = Stream(skip_special_tokens), list(ids or ())

    def step(self, tokenizer: Tokenizer, id: int | list[int]) -> str | None:
        """Gives the text that the id completes, or None."""
        if self._context:
            self._stream.add(tokenizer._core, self._context)
            self._context = []
        return self._stream.add(tokenizer._core, id if isinstance(id, (list, tuple)) else [id]) or None


__getattr__ = placeholders(__name__, ONLY_FILES)
