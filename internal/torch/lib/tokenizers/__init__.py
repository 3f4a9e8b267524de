"""Tokenizers from a tokenizer.json: byte-level BPE and WordPiece."""

import sys

from _unavailable import placeholders

from tokenizers import decoders as decoders
from tokenizers._added import AddedToken as AddedToken
from tokenizers._encoding import Encoding as Encoding
from tokenizers._tokenizer import Tokenizer as Tokenizer

__version__ = "0.23.3"

# The rest imports, so that a program which only mentions it runs, and fails by name when it is used.
for _name in ("implementations", "models", "normalizers", "pre_tokenizers", "processors", "trainers"):
    _module = globals()[_name] = sys.modules[f"{__name__}.{_name}"] = type(sys)(f"{__name__}.{_name}")
    vars(_module)["__getattr__"] = placeholders(_module.__name__, decoders.ONLY_FILES)

__getattr__ = placeholders(__name__, decoders.ONLY_FILES)
