"""torch.load(mmap=True) reads the file itself, and never writes to it."""

import gc
import io
import os
import sys

import torch
from checks import raises, same

path = os.path.join(sys.argv[1], "mapped.pt")
base = torch.arange(6.0)
mark = torch.tensor([0x5A5A5A5A])
torch.save({"base": base, "view": base[2:].view(2, 2).t(), "none": torch.empty(0), "mark": mark}, path)

state = torch.load(path, mmap=True)
if os.name == "posix":
    with open(path, "r+b") as file:
        file.seek(file.read().index(b"ZZZZ"))
        file.write(b"\1\0\0\0")
    assert state["mark"].item() == 1

view = state["view"]
state["base"].mul_(2)
del state
gc.collect()
same(view, [[4.0, 8.0], [6.0, 10.0]])
same(torch.load(path, mmap=True)["base"], base)

with raises(ValueError, "must be a file path"):
    torch.load(io.BytesIO(), mmap=True)
torch.save(base, path + ".old", _use_new_zipfile_serialization=False)
with raises(RuntimeError, "mmap can only be used"):
    torch.load(path + ".old", mmap=True)
