"""What a tokenizer gives for one input."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _column(name: str) -> Any:
    return property(lambda self: getattr(self._tokens, name)())


class Encoding:
    ids = _column("ids")
    type_ids = _column("type_ids")
    tokens = _column("tokens")
    offsets = _column("offsets")
    attention_mask = _column("attention_mask")
    special_tokens_mask = _column("special_tokens_mask")
    word_ids = words = _column("word_ids")
    sequence_ids = _column("sequence_ids")

    def __init__(self, tokens: Any, n_sequences: int) -> None:
        self._tokens, self.n_sequences = tokens, n_sequences

    @property
    def overflowing(self) -> list[Encoding]:
        return [Encoding(tokens, self.n_sequences) for tokens in self._tokens.overflowing()]

    def __len__(self) -> int:
        return self._tokens.length()

    def __repr__(self) -> str:
        attributes = "ids, type_ids, tokens, offsets, attention_mask, special_tokens_mask, overflowing"
        return f"Encoding(num_tokens={len(self)}, attributes=[{attributes}])"

    def token_to_sequence(self, token_index: int) -> int | None:
        return self.sequence_ids[token_index] if token_index < len(self) else None

    def token_to_chars(self, token_index: int) -> tuple[int, int] | None:
        return None if self.token_to_sequence(token_index) is None else self.offsets[token_index]

    def token_to_word(self, token_index: int) -> int | None:
        return self.word_ids[token_index] if token_index < len(self) else None

    def word_to_tokens(self, word_index: int, sequence_index: int = 0) -> tuple[int, int] | None:
        places = zip(self.word_ids, self.sequence_ids)
        found = [index for index, place in enumerate(places) if place == (word_index, sequence_index)]
        return (found[0], found[-1] + 1) if found else None

    def word_to_chars(self, word_index: int, sequence_index: int = 0) -> tuple[int, int] | None:
        span = self.word_to_tokens(word_index, sequence_index)
        return span and (self.offsets[span[0]][0], self.offsets[span[1] - 1][1])

    def char_to_token(self, char_pos: int, sequence_index: int = 0) -> int | None:
        for index, ((start, end), sequence) in enumerate(zip(self.offsets, self.sequence_ids)):
            if sequence == sequence_index and start <= char_pos < end:
                return index
        return None

    def char_to_word(self, char_pos: int, sequence_index: int = 0) -> int | None:
        index = self.char_to_token(char_pos, sequence_index)
        return None if index is None else self.token_to_word(index)
