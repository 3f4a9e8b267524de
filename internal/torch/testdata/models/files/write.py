"""Writes the files in this folder. Run it here, with PyTorch."""

import io
import json
import zipfile

import torch
from sources import Encoder, Encoding, Flow, Picture, Rare, Stateful, doubled
from torch import nn
from torch._higher_order_ops import scan
from torch.export import Dim


class Spread(nn.Module):
    """Has guards on the items of *args and **kwargs, a scan, and a check that is an effect."""

    def forward(self, *rows, **named):
        pairs = rows[0].view(-1, 2)
        _, sums = scan(lambda total, row: (total + row, total * 2), named["start"].sum(0), pairs)
        return sums.sin(), torch.linalg.cholesky(named["start"])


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

shapes = {"rows": ({0: Dim.AUTO},), "named": {"start": None}}
program = torch.export.export(Spread(), (torch.ones(8),), {"start": torch.eye(2)}, dynamic_shapes=shapes)
write("spread_core.pt2", lambda f: torch.export.save(program.run_decompositions(), f))

rare = Rare()
write("cell.pt", lambda f: torch.save(rare.cell, f))
rare.register_forward_pre_hook(doubled)
write("rare.pt", lambda f: torch.jit.save(torch.jit.script(rare), f))
