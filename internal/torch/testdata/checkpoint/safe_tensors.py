import json
import pathlib
import sys

import torch
from checks import raises, same
from safetensors import SafetensorError, safe_open
from safetensors.torch import load, load_file, load_model, save, save_file, save_model

path = pathlib.Path(sys.argv[1]) / "mój plik.safetensors"
tensors = {
    "a<é>": torch.tensor([1, 2, 3], dtype=torch.int8), "b": torch.arange(12.0).reshape(4, 3)[2:],
    "c": torch.tensor(1.5, dtype=torch.bfloat16), "d": torch.zeros(0, 2, dtype=torch.long), "e": torch.tensor([True]),
}
save_file(tensors, path, metadata={"format": "pt"})
for loaded in load_file(path), load_file(str(path), device="cpu"), load(save(tensors)):
    assert loaded.keys() == tensors.keys()
    for name in tensors:
        same(loaded[name], tensors[name])

with safe_open(path, framework="pt") as file:
    assert file.keys() == sorted(tensors) and file.metadata() == {"format": "pt"}
    part = file.get_slice("b")
    assert (part.get_shape(), part.get_dtype()) == ([2, 3], "F32")
    same(part[1:, :2], [[9, 10]])
    with raises(SafetensorError, "does not contain tensor absent"):
        file.get_tensor("absent")

# Data that starts at an odd byte.
header = json.dumps({"x": {"dtype": "F32", "shape": [1], "data_offsets": [0, 4]}}).encode().ljust(71)
same(load(len(header).to_bytes(8, "little") + header + b"\x00\x00\xc0\x3f")["x"] * 2, [3])

for damaged in b"", path.read_bytes()[:-1], path.read_bytes()[:20], b"version https://git-lfs.github.com/spec/v1\n":
    with raises(SafetensorError):
        load(damaged)
with raises(FileNotFoundError):
    load_file(path.with_name("absent"))
with raises(ValueError, "non contiguous"):
    save({"x": torch.ones(2, 2).t()})
with raises(ValueError, "expected torch.Tensor"):
    save({"x": 1})


def tied():
    model = torch.nn.Sequential(torch.nn.Linear(2, 2), torch.nn.Linear(2, 2))
    model[1].weight = model[0].weight
    return model


first, second = tied(), tied()
with raises(RuntimeError, "share memory"):
    save(first.state_dict())
save_model(first, str(path))
assert sorted(load_file(path)) == ["0.bias", "0.weight", "1.bias"]
assert not any(load_model(second, path))
same(second[1].weight, first[1].weight)
with raises(RuntimeError, 'Missing key(s) in state_dict: "bias", "weight"'):
    load_model(torch.nn.Linear(2, 2), path)
