"""Passes with the real tokenizers library too."""

import copy

from tokenizers import AddedToken, Tokenizer
from tokenizers.decoders import DecodeStream


def load(name):
    return Tokenizer.from_file(f"../../../../tokenizer/testdata/{name}.json")


def pairs():
    encoding = load("wordpiece").encode("Thé cats", "on")
    assert encoding.tokens == ["[CLS]", "the", "cat", "##s", "[SEP]", "on", "[SEP]"]
    assert encoding.offsets == [(0, 0), (0, 3), (4, 7), (7, 8), (0, 0), (0, 2), (0, 0)]
    assert encoding.word_ids == [None, 0, 1, 1, None, 0, None]
    assert encoding.type_ids == [0, 0, 0, 0, 0, 1, 1] and encoding.special_tokens_mask == [1, 0, 0, 0, 1, 0, 1]
    assert (encoding.char_to_token(7), encoding.char_to_token(0, 1), encoding.word_to_chars(1)) == (3, 5, (4, 8))
    words = load("wordpiece").encode(["the cat", "on"], is_pretokenized=True, add_special_tokens=False)
    assert words.word_ids == [0, 0, 1]


def lengths():
    tokenizer = load("wordpiece")
    tokenizer.enable_truncation(6, stride=1)
    tokenizer.enable_padding(direction="left")
    short, long = copy.deepcopy(tokenizer).encode_batch(["cat", "the cat sat on the mat"])
    assert short.attention_mask == [0, 0, 0, 1, 1, 1] and len(long) == 6
    assert [window.tokens for window in long.overflowing] == [["[PAD]", "[CLS]", "on", "the", "mat", "[SEP]"]]
    assert tokenizer.truncation == {"max_length": 6, "stride": 1, "strategy": "longest_first", "direction": "right"}
    assert tokenizer.padding["length"] is None and tokenizer.padding["direction"] == "left"

    tokenizer.enable_truncation(6, direction="left")
    assert tokenizer.encode("the cat sat", "on the mat").tokens == ["[CLS]", "sat", "[SEP]", "the", "mat", "[SEP]"]


def added():
    tokenizer = load("bpe")
    assert tokenizer.add_tokens([AddedToken("<m>", lstrip=True)]) == tokenizer.add_special_tokens(["<s>"]) == 1
    assert Tokenizer.from_str(tokenizer.to_str()).encode(" <m><s>").ids == [300, 301]
    assert tokenizer.decode([300, 301, 999]) == "<m>" and tokenizer.token_to_id("absent") is None

    stream = DecodeStream(ids=[86, 262])
    assert [stream.step(tokenizer, id) for id in [223, 166, 237, 107]] == [" ", None, None, "猫"]


def main():
    pairs()
    lengths()
    added()
