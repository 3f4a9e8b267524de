"""Rarer optimizers, averaging, pruning and distributions, against PyTorch's numbers, which --record prints."""

import json
import sys
from pathlib import Path

import torch
from torch import distributions as d
from torch import nn, optim
from torch.nn.utils import prune
from torch.optim import swa_utils


def cases():
    x = torch.randn(6, 4)
    for name, options in {
        "ASGD": {"t0": 2, "weight_decay": 0.1},
        "Rprop": {"lr": 0.3},
        "Adafactor": {"weight_decay": 0.1, "maximize": True},
        "Muon": {"lr": 0.001},
    }.items():
        layer = nn.Linear(4, 5, bias=name != "Muon")
        optimizer = getattr(optim, name)(layer.parameters(), **options)
        for _ in range(5):
            optimizer.zero_grad()
            layer(x).square().mean().backward()
            optimizer.step()
        yield name, layer(x)

    model = nn.Sequential(nn.Linear(4, 3), nn.BatchNorm1d(3))
    optimizer = optim.SGD(model.parameters(), 0.5)
    schedule = swa_utils.SWALR(optimizer, 0.1, 3)
    averages = [swa_utils.AveragedModel(model, multi_avg_fn=f) for f in (None, swa_utils.get_ema_multi_avg_fn(0.7))]
    for _ in range(5):
        model(x).sin().mean().backward()
        optimizer.step()
        schedule.step()
        for average in averages:
            average.update_parameters(model)
    swa_utils.update_bn([(x,), (x + 1,)], averages[0])
    yield "averages", torch.stack([average.eval()(x) for average in averages])

    first, second = nn.Linear(4, 6), nn.Linear(6, 5)
    prune.random_unstructured(first, "weight", 0.2)
    prune.ln_structured(first, "weight", 1, n=2, dim=0)
    prune.l1_unstructured(first, "weight", amount=3)
    prune.global_unstructured([(first, "weight"), (second, "weight")], prune.L1Unstructured, amount=0.3)
    prune.remove(second, "weight")
    assert prune.is_pruned(first) and not prune.is_pruned(second)
    assert list(first.state_dict()) == ["bias", "weight_orig", "weight_mask"]
    yield "pruned", second(first(x))

    a, b = torch.tensor([2.5, 3.0]), torch.tensor([3.5, 4.0])
    for family in (
        d.HalfNormal(a), d.HalfCauchy(a), d.Pareto(a, b), d.Weibull(a, b), d.Kumaraswamy(a, b), d.InverseGamma(b, a),
        d.NegativeBinomial(a, 1 / b), d.RelaxedBernoulli(a[0], 1 / b), d.RelaxedOneHotCategorical(a[0], b),
    ):  # fmt: skip
        name = type(family).__name__
        torch.manual_seed(0)
        yield name, torch.cat([(sample := family.sample((3,))).flatten(), family.log_prob(sample).flatten()])
        if not name.startswith(("Relaxed", "HalfCauchy")):
            yield name + " moments", torch.cat([family.mean, family.variance])

    image, weight, grad = torch.randn(1, 2, 6, 6), torch.randn(3, 2, 3, 3), torch.randn(1, 3, 2, 2)
    yield "conv_input", nn.grad.conv2d_input(image.shape, weight, grad, 2)
    yield "conv_weight", nn.grad.conv2d_weight(image, weight.shape, grad, stride=2)
    yield "lowrank", torch.cat([torch.svd_lowrank(x.T, 2)[1], torch.pca_lowrank(x)[1]])
    yield "apply", x.clone().apply_(abs).map_(x[0], max) * torch.norm_except_dim(x)
    copy = torch.zeros_like(x)
    copy.untyped_storage().copy_(x.untyped_storage())
    yield "storage", copy


torch.manual_seed(0)
found = {name: [float(f"{n:.6g}") for n in value.flatten()[-8:].tolist()] for name, value in cases()}
if "--record" in sys.argv:
    print(json.dumps(found).replace("], ", "],\n "))
else:
    expected = json.loads(Path(__file__).with_suffix(".json").read_text())
    wrong = {
        name: found[name]
        for name, numbers in expected.items()
        if not torch.allclose(torch.tensor(found[name]), torch.tensor(numbers), 1e-4, 1e-4)
    }
    assert not wrong, wrong
