import os
import sys
import warnings

import torch
from checks import raises
from torch.testing import assert_close

FILES = os.path.join(os.path.dirname(__file__), "files")
sys.path.append(FILES)
from sources import Flow, Picture  # noqa: E402  # under the name that the pickled module has for it


def twin(kind, module):
    model = kind().eval()
    model.load_state_dict(module.state_dict())
    return model


notes = {"note": ""}
traced = torch.jit.load(os.path.join(FILES, "traced.pt"), _extra_files=notes)
assert notes == {"note": "é".encode()}
assert isinstance(traced, torch.jit.ScriptModule) and traced.original_name == "Picture"
assert traced.code.startswith("def forward(self")

# The traced arithmetic on sizes breaks no graph.
picture, pickled = twin(Picture, traced), torch.load(os.path.join(FILES, "pickled.pt"), weights_only=False)
for module in (traced, torch.compile(traced, fullgraph=True), pickled):
    for x in (torch.rand(2, 1, 4, 4), torch.rand(3, 1, 3, 5)):
        assert_close(module(x), picture(x), rtol=1e-5, atol=1e-6)
for module in (traced, picture):
    module(x)[..., 0].sum().backward()
assert_close(traced.rows.weight_hh_l0.grad, picture.rows.weight_hh_l0.grad)

for wrap in (lambda module: module, torch.compile):
    scripted = torch.jit.load(os.path.join(FILES, "scripted.pt"))
    module, flow = wrap(scripted), twin(Flow, scripted)
    for args in ((torch.rand(3, 2),), (torch.rand(1, 2), 5, torch.ones(2))):
        result = module(*args)
        assert_close(result, flow(*args))
        assert not result[1].low.requires_grad
    assert scripted.calls == 2 and scripted.label(7) == "3 OF 7"
    with raises(torch.jit.Error, "builtins.ValueError: expected 2 dimensions, got 1"):
        module(torch.ones(2))

# A hook, a fork and a gradient, checked against a pickled layer.
cell, x = torch.load(os.path.join(FILES, "cell.pt"), weights_only=False), torch.randn(8, 2)
rare, doubled = torch.jit.load(os.path.join(FILES, "rare.pt")), (2 * x).requires_grad_()
assert_close(rare(x), torch.autograd.grad(cell(doubled).sum(), doubled)[0])

with warnings.catch_warnings(record=True) as warned:
    warnings.simplefilter("always")
    assert torch.load(os.path.join(FILES, "rare.pt"), weights_only=False).original_name == "Rare"
assert "torch.jit.load" in str(warned[0].message)
