import argparse
import collections
import copy
import io
import os
import pathlib
import pickle
import sys

import torch
from checks import raises, same

folder = pathlib.Path(sys.argv[1])
base = torch.arange(12.0)
tagged = torch.ones(1)
tagged.note = "kept"
model = torch.nn.Sequential(torch.nn.Linear(2, 2), torch.nn.BatchNorm1d(2))
tensors = {
    "base": base, "window": base[5:8], "transposed": base[2:8].view(2, 3).t(), "expanded": base[1:3].expand(2, 2),
    "empty": torch.zeros(0, 3), "scalar": torch.tensor(2**40), "leaf": torch.ones(2, requires_grad=True),
    "parameter": model[0].weight, "tagged": tagged,
    **{str(dtype): torch.tensor([1, 0]).to(dtype) for dtype in (torch.bool, torch.bfloat16, torch.cfloat)},
}
plain = [None, -(2**70), "naïve", b"\xff", bytearray(b"a"), {1}, 1j, torch.int8, base.shape, base.device, base.layout]


def check(loaded):
    for name, original in tensors.items():
        value = loaded["tensors"][name]
        same(value, original)
        for read in type, torch.Tensor.stride, torch.Tensor.storage_offset, lambda x: x.requires_grad:
            assert read(value) == read(original), name
    assert loaded["plain"] == plain and loaded["tensors"]["tagged"].note == "kept"
    assert isinstance(loaded["state"], collections.OrderedDict) and list(loaded["state"]) == list(model.state_dict())
    model.load_state_dict(loaded["state"])


def check_sharing(loaded):
    check(loaded)
    loaded["tensors"]["base"].add_(100)
    same(loaded["tensors"]["window"], [105, 106, 107])
    assert base[5] == 5


payload = {"tensors": tensors, "plain": plain, "state": model.state_dict()}
for zipped in True, False:
    torch.save(payload, folder / "mój plik.pt", _use_new_zipfile_serialization=zipped)
    check_sharing(torch.load(str(folder / "mój plik.pt"), map_location="cpu"))
    with open(folder / "stream.pt", "wb") as file:
        torch.save(payload, file, _use_new_zipfile_serialization=zipped)
    with open(folder / "stream.pt", "rb") as file:
        check(torch.load(file, map_location=lambda storage, location: storage))
assert sorted(os.listdir(folder)) == ["mój plik.pt", "stream.pt"]
same(pickle.loads(pickle.dumps(tensors["transposed"])), tensors["transposed"])
check_sharing(copy.deepcopy(payload))
with raises(RuntimeError, "graph leaves"):
    copy.deepcopy(tensors["leaf"] * 2)

# The older format leaves a stream where the next thing starts.
stream = io.BytesIO()
for n in range(3):
    torch.save(torch.tensor(n), stream, _use_new_zipfile_serialization=False)
stream.seek(0)
assert [torch.load(stream).item() for _ in range(3)] == [0, 1, 2]


def saved(value):
    stream = io.BytesIO()
    torch.save(value, stream)
    return io.BytesIO(stream.getvalue())


same(torch.load(saved(torch.tensor([7], dtype=torch.uint16))), [7], torch.uint16)


class MakesFolder:
    def __reduce__(self):
        return os.mkdir, (str(folder / "made"),)


with raises(pickle.UnpicklingError, "Weights only load failed"):
    torch.load(saved(MakesFolder()))
assert not (folder / "made").exists()
with raises(pickle.UnpicklingError, "argparse.Namespace"):
    torch.load(saved(argparse.Namespace(a=1)))
with torch.serialization.safe_globals([argparse.Namespace]):
    assert torch.load(saved(argparse.Namespace(a=1))).a == 1
whole = torch.load(saved(model.eval()), weights_only=False)
same(whole(torch.ones(1, 2)), model(torch.ones(1, 2)))

with raises(RuntimeError, "different types"):
    saved([base, base.view(torch.int32)])
with raises(FileNotFoundError):
    torch.load(folder / "absent.pt")
with raises(EOFError):
    torch.load(io.BytesIO())
with raises(RuntimeError, "zip archive"):
    torch.load(io.BytesIO(saved(base).getvalue()[:-100]))
with raises((RuntimeError, AssertionError)):
    torch.load(saved(base), map_location="cuda")
