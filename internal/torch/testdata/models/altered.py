import io
import os
import sys
import zipfile

import torch
from checks import raises
from torch import _one_file


def path(name):
    return os.path.join(os.path.dirname(__file__), "files", name)


def edited(name, record, change):
    """Gives a copy of a file in which one record is changed, or left out for None."""
    copy = io.BytesIO()
    with zipfile.ZipFile(path(name)) as source, zipfile.ZipFile(copy, "w") as target:
        for each in source.namelist():
            data = change(source.read(each)) if each.endswith(record) else source.read(each)
            if data is not None:
                target.writestr(each, data)
    copy.seek(0)
    return copy


def replacing(old, new):
    return lambda data: data.replace(old, new)


readers = {"encoder.pt2": "torch.export.load", "traced.pt": "torch.jit.load", "pickled.pt": "torch.load"}
for name, right in readers.items():
    for wrong in set(readers.values()) - {right}:
        with raises(RuntimeError, "use " + right):
            eval(wrong)(path(name))

    cut = os.path.join(sys.argv[1], "cut é " + name)
    with open(path(name), "rb") as source, open(cut, "wb") as target:
        target.write(source.read()[:-100])
    with raises(RuntimeError, f"cannot load '{cut}': the zip archive is truncated"):
        eval(right)(cut)

assert _one_file.load(path("traced.pt")).original_name == "Picture"
with open(path("encoder.pt2"), "rb") as file:
    assert _one_file.load(file).words.weight.shape == (9, 4)

for kind, message, record, change in [
    (RuntimeError, "tensor 'words.weight' does not fit", "weight_0", lambda data: data[:-4]),
    (RuntimeError, "no record data/weights/weight_1", "weight_1", lambda data: None),
    (RuntimeError, "models/model.json is not valid", "model.json", lambda data: data[:-9]),
    (NotImplementedError, "version 9 of the schema", "model.json", replacing(b'"major": 8', b'"major": 9')),
    (NotImplementedError, "torch.ops.mine.tanh.default", "model.json", replacing(b"aten.tanh", b"mine.tanh")),
    (NotImplementedError, "float8", "weights_config.json", replacing(b'"dtype": 7', b'"dtype": 29')),
    (
        NotImplementedError,
        "not implemented: open",
        "model.json",
        replacing(b'"guards_code": [', b'"guards_code": ["open(1)", '),
    ),
]:
    with raises(kind, message):
        torch.export.load(edited("encoder.pt2", record, change))

for message, record, change in [
    ("is not TorchScript", "sources.py", lambda data: data + b"def f() -> int:\n  import os\n"),
    ("sources.py is not valid", "sources.py", lambda data: data + b"("),
    ("data.pkl is not valid", "data.pkl", lambda data: data[:-30]),
    ("os.system", "data.pkl", replacing(b"collections\nOrderedDict", b"os\nsystem")),
    ("record data/0 has 4 bytes", "data/0", lambda data: data[:4]),
]:
    with raises(RuntimeError, message):
        torch.jit.load(edited("scripted.pt", record, change))

# An operator that is missing matters only if it is reached.
module = torch.jit.load(edited("scripted.pt", "sources.py", replacing(b"torch.upper", b"torch.unheard_of")))
module(torch.ones(1, 2))
with raises(NotImplementedError, "aten::unheard_of"):
    module.label(1)

# Operators keep the meaning that they had in the file's version.
for version, quotient, filled in ((b"2", -3, torch.float32), (b"10", -3.5, torch.int64)):
    half, full = torch.jit.load(edited("rare.pt", "version", lambda _, new=version: new)).halves(torch.tensor(-7))
    assert (half.item(), full.dtype) == (quotient, filled)
