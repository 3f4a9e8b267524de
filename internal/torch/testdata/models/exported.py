import copy
import os

import torch
from checks import raises
from files.sources import Encoder, Stateful
from torch.testing import assert_close


def load(name, **options):
    return torch.export.load(os.path.join(os.path.dirname(__file__), "files", name), **options)


def twin(kind, program):
    model = kind().eval()
    model.load_state_dict(program.state_dict)
    return model


def text(length):
    return torch.arange(2 * length).view(2, length) % 9, torch.arange(length) >= torch.tensor([[length], [2]])


for name in ("encoder.pt2", "encoder_core.pt2"):
    program = load(name)
    module, model = program.module(), twin(Encoder, program)
    assert list(module.state_dict()) == list(model.state_dict())
    assert (3, 16) in [(bounds.lower, bounds.upper) for bounds in program.range_constraints.values()]
    assert program.example_inputs[1]["mask"].shape == (2, 5)

    # The declared sizes are dynamic from the first call on.
    torch.compiler.reset()
    compiled = torch.compile(module, fullgraph=True)
    for length in (5, 3, 16):
        ids, mask = text(length)
        with torch.no_grad(), torch.compiler.set_stance("default" if length == 5 else "fail_on_recompile"):
            results = module(ids, mask=mask), compiled(ids, mask=mask)
        expected = model(ids, mask=mask)
        for result in results:
            assert type(result).__name__ == "Encoding"
            assert_close((result.hidden, result["pooled"], result[1]), (expected.hidden, *[expected.pooled] * 2))

    for run in (module, model):
        run(ids, mask=mask).hidden[..., 0].sum().backward()
    assert_close(module.words.weight.grad, model.words.weight.grad)

    for run in (module, torch.compile(module)):
        with raises(AssertionError, "ids.size()[1] <= 16"):
            run(*text(17))
        with raises(AssertionError, "mask.size()[1] == "):
            run(text(4)[0], text(5)[1])
    with raises(TypeError, "ids must be a tensor"):
        module([1, 2], mask)
    with raises(NotImplementedError, "exported in evaluation mode"):
        module.eval().train()

for name in ("stateful.pt2", "stateful_core.pt2"):
    for wrap in (lambda module: module, lambda module: torch.compile(module, fullgraph=True)):
        program = load(name)
        module, model = wrap(program.module()), twin(Stateful, program)
        assert module.first.weight.data_ptr() == module.second.weight.data_ptr()
        for rows, sign in ((3, 1), (8, -1)):
            batch = {"y": [torch.rand(rows + 1, 2)], "x": sign * torch.rand(rows, 2)}
            same = copy.deepcopy(batch)
            result = module(batch, 2)
            assert_close((result, batch, module.calls), (model(same, 2), same, model.calls))

    module = program.module()
    with raises(AssertionError, "factor == 2"):
        module(batch, 3)
    with raises(AssertionError, "batch['y'][0].size()[0] == "):
        module({"x": batch["x"], "y": [batch["x"]]}, 2)
    with raises(ValueError, "batch must be a dict with the keys ['x', 'y']"):
        module({"x": batch["x"]}, 2)

spread, x = load("spread_core.pt2").module(), torch.rand(6, 2)
expected = (2 * (1 + x.cumsum(0) - x)).sin(), torch.eye(2)
for run in (spread, torch.compile(spread, fullgraph=True)):
    assert_close(run(x.flatten(), start=torch.eye(2)), expected)
    with raises(AssertionError, "rows_0.size()[0] % 2"):
        run(torch.ones(9), start=torch.eye(2))
    with raises(torch.linalg.LinAlgError, "linalg.cholesky"):
        run(x.flatten(), start=-torch.eye(2))

notes = {}
load("encoder.pt2", extra_files=notes)
assert notes == {"note": "é"}
