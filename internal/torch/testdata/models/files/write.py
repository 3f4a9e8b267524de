"""Writes the files in this folder. Run it here, with PyTorch."""

import io
import json
import zipfile

import torch
from sources import Encoder, Encoding, Flow, Picture, Stateful
from torch.export import Dim


def without_notes(value):
    return {key: {} if key == "metadata" else item for key, item in value.items()}


def write(name, save):
    """Keeps a file small, and free of this machine's paths."""
    whole = io.BytesIO()
    save(whole)
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as target:
        for record in source.namelist():
            data = source.read(record)
            if record.endswith("models/model.json"):
                data = json.dumps(json.loads(data, object_hook=without_notes))
            if not record.endswith(".debug_pkl"):
                target.writestr(record, data)


def export(name, program):
    write(name + ".pt2", lambda f: torch.export.save(program, f, extra_files={"note": "é"}))
    write(name + "_core.pt2", lambda f: torch.export.save(program.run_decompositions(), f))


torch.manual_seed(0)
torch.export.register_dataclass(Encoding, serialized_type_name="library.Encoding")
ids, sizes = torch.zeros(2, 5, dtype=torch.int64), {0: Dim.AUTO, 1: Dim("length", min=3, max=16)}
shapes = {"ids": sizes, "mask": sizes}
export("encoder", torch.export.export(Encoder().eval(), (ids,), {"mask": ids > 0}, dynamic_shapes=shapes))

batch, rows = {"x": torch.ones(3, 2), "y": [torch.ones(4, 2)]}, Dim("rows", max=8)
shapes = {"x": {0: rows}, "y": [{0: rows + 1}]}, None
export("stateful", torch.export.export(Stateful(), (batch, 2), dynamic_shapes=shapes))

picture = Picture().eval()
write("traced.pt", lambda f: torch.jit.save(torch.jit.trace(picture, torch.ones(2, 1, 4, 4)), f, {"note": "é"}))
write("scripted.pt", lambda f: torch.jit.save(torch.jit.script(Flow()), f))
write("pickled.pt", lambda f: torch.save(picture, f))
