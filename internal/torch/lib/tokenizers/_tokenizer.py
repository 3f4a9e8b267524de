"""The Tokenizer class, over a native core that is replaced whenever a setting changes."""

from __future__ import annotations

import json
import os

from tokenizers._added import AddedToken
from tokenizers._encoding import Encoding
from tokenizers._native import MAX_FILE_BYTES, Core
from tokenizers.decoders import ONLY_FILES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

# The names in the file, by the names in Python.
_STRATEGIES = {"longest_first": "LongestFirst", "only_first": "OnlyFirst", "only_second": "OnlySecond"}
_DIRECTIONS = {"right": "Right", "left": "Left"}


def _in_file(names: dict[str, str], name: str) -> str:
    if name not in names:
        raise ValueError(f"Unknown value `{name}`: use one of {', '.join(names)}")
    return names[name]


def _in_python(names: dict[str, str], name: str) -> str:
    return next(key for key, value in names.items() if name in (value, ""))


def _stage(name: str) -> Any:
    def refuse(*args: object) -> None:
        raise NotImplementedError(f"Tokenizer.{name} is not implemented: {ONLY_FILES}")

    return property(refuse, refuse)


def _restore(data: bytes, encode_special_tokens: bool) -> Tokenizer:
    tokenizer = Tokenizer.from_buffer(data)
    tokenizer.encode_special_tokens = encode_special_tokens
    return tokenizer


class Tokenizer:
    _core: Any
    _data: bytes
    encode_special_tokens = False

    model = _stage("model")
    normalizer = _stage("normalizer")
    pre_tokenizer = _stage("pre_tokenizer")
    post_processor = _stage("post_processor")
    decoder = _stage("decoder")
    train = _stage("train")
    train_from_iterator = _stage("train_from_iterator")

    def __init__(self, model: object) -> None:
        raise NotImplementedError(f"Tokenizer(model) is not implemented: {ONLY_FILES}. Use Tokenizer.from_file.")

    @staticmethod
    def _parse(data: bytes, label: str) -> Tokenizer:
        tokenizer = object.__new__(Tokenizer)
        tokenizer._core, tokenizer._data = Core(data, label), data
        return tokenizer

    @staticmethod
    def from_buffer(buffer: bytes) -> Tokenizer:
        return Tokenizer._parse(bytes(buffer), "the tokenizer")

    @staticmethod
    def from_str(json: str) -> Tokenizer:
        return Tokenizer.from_buffer(json.encode())

    @staticmethod
    def from_file(path: str | os.PathLike[str]) -> Tokenizer:
        with open(path, "rb") as file:
            too_long = os.path.getsize(path) > MAX_FILE_BYTES
            return Tokenizer._parse(file.read(MAX_FILE_BYTES + 1 if too_long else -1), f"'{os.fspath(path)}'")

    @staticmethod
    def from_pretrained(identifier: str, revision: str = "main", token: str | None = None) -> Tokenizer:
        from huggingface_hub import hf_hub_download

        return Tokenizer.from_file(hf_hub_download(identifier, "tokenizer.json", revision=revision, token=token))

    def to_str(self, pretty: bool = False) -> str:
        return json.dumps(json.loads(self._data) | self._settings(), ensure_ascii=False, indent=2 if pretty else None)

    def save(self, path: str | os.PathLike[str], pretty: bool = True) -> None:
        text = self.to_str(pretty)
        with open(path, "w", encoding="utf-8") as file:
            file.write(text)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.to_str().encode(), self.encode_special_tokens)

    # Encoding and decoding

    def encode(
        self, sequence: Any, pair: Any = None, is_pretokenized: bool = False, add_special_tokens: bool = True
    ) -> Encoding:
        texts = (sequence,) if pair is None else (sequence, pair)
        return self._encode([texts], is_pretokenized, add_special_tokens)[0]

    def encode_batch(
        self, input: Iterable[Any], is_pretokenized: bool = False, add_special_tokens: bool = True
    ) -> list[Encoding]:
        def is_pair(item: Any) -> bool:
            is_two = isinstance(item, (list, tuple)) and len(item) == 2
            return is_two and not (is_pretokenized and isinstance(item[0], str))

        if isinstance(input, str):
            raise TypeError("encode_batch takes a list of texts, not a str")
        return self._encode([item if is_pair(item) else (item,) for item in input], is_pretokenized, add_special_tokens)

    encode_batch_fast = encode_batch

    def _encode(self, inputs: list[Any], split: bool, add_special_tokens: bool) -> list[Encoding]:
        if any(isinstance(text, str) == bool(split) for texts in inputs for text in texts):
            raise TypeError("a split text must be a list of str" if split else "TextInputSequence must be str")
        words = inputs if split else [[(text,) for text in texts] for texts in inputs]
        encoded = self._core.encode(words, split, not add_special_tokens, self.encode_special_tokens)
        return [Encoding(tokens, len(texts)) for tokens, texts in zip(encoded, inputs)]

    def decode(self, ids: Iterable[int], skip_special_tokens: bool = True) -> str:
        return self._core.decode(ids, skip_special_tokens)

    def decode_batch(self, sequences: Iterable[Iterable[int]], skip_special_tokens: bool = True) -> list[str]:
        return [self.decode(ids, skip_special_tokens) for ids in sequences]

    # The vocabulary

    def token_to_id(self, token: str) -> int | None:
        return self._core.id(token)

    def id_to_token(self, id: int) -> str | None:
        return self._core.token(id)

    def get_vocab(self, with_added_tokens: bool = True) -> dict[str, int]:
        return self._core.vocabulary(with_added_tokens)

    def get_vocab_size(self, with_added_tokens: bool = True) -> int:
        return self._core.size(with_added_tokens)

    def num_special_tokens_to_add(self, is_pair: bool) -> int:
        return self._core.special_counts()[bool(is_pair)]

    def get_added_tokens_decoder(self) -> dict[int, AddedToken]:
        tokens = self._settings()["added_tokens"]
        return dict(zip([token.pop("id") for token in tokens], [AddedToken(**token) for token in tokens]))

    def add_tokens(self, tokens: Iterable[str | AddedToken]) -> int:
        added = [token if isinstance(token, AddedToken) else AddedToken(token) for token in tokens]
        return self._change(added_tokens=[token._fields() for token in added])

    def add_special_tokens(self, tokens: Iterable[str | AddedToken]) -> int:
        added = [token if isinstance(token, AddedToken) else AddedToken(token) for token in tokens]
        for token in added:
            token.special = True
        return self.add_tokens(added)

    # Settings

    def _settings(self) -> dict[str, Any]:
        return json.loads(self._core.settings())

    def _change(self, **changes: object) -> int:
        self._core, added = self._core.changed(json.dumps(self._settings() | {"added_tokens": []} | changes))
        return added

    def enable_truncation(
        self, max_length: int, stride: int = 0, strategy: str = "longest_first", direction: str = "right"
    ) -> None:
        room = max_length - self.num_special_tokens_to_add(False)
        if 0 <= room < stride:
            raise ValueError(f"the stride {stride} is more than the {room} tokens that max_length leaves for text")
        names = {"strategy": _in_file(_STRATEGIES, strategy), "direction": _in_file(_DIRECTIONS, direction)}
        self._change(truncation={"max_length": max_length, "stride": stride} | names)

    def no_truncation(self) -> None:
        self._change(truncation=None)

    @property
    def truncation(self) -> dict[str, Any] | None:
        if found := self._settings()["truncation"]:
            found["strategy"] = _in_python(_STRATEGIES, found["strategy"])
            found["direction"] = _in_python(_DIRECTIONS, found.get("direction", ""))
        return found

    def enable_padding(
        self,
        direction: str = "right",
        pad_id: int = 0,
        pad_type_id: int = 0,
        pad_token: str = "[PAD]",
        length: int | None = None,
        pad_to_multiple_of: int | None = None,
    ) -> None:
        padding = {
            "strategy": "BatchLongest" if length is None else {"Fixed": length},
            "direction": _in_file(_DIRECTIONS, direction),
            "pad_to_multiple_of": pad_to_multiple_of,
            "pad_id": pad_id,
            "pad_type_id": pad_type_id,
            "pad_token": pad_token,
        }
        self._change(padding=padding)

    def no_padding(self) -> None:
        self._change(padding=None)

    @property
    def padding(self) -> dict[str, Any] | None:
        if found := self._settings()["padding"]:
            strategy = found.pop("strategy")
            found["length"] = None if strategy == "BatchLongest" else strategy["Fixed"]
            found["pad_to_multiple_of"] = found.get("pad_to_multiple_of")
            found["direction"] = _in_python(_DIRECTIONS, found["direction"])
        return found
