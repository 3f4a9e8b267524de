"""Each scheduler gives PyTorch's rates and momentums, and saves the same state."""

import copy
import warnings

import torch
from checks import raises
from recorded import compare
from torch.optim.lr_scheduler import *

CASES = """
LambdaLR(o, [lambda n: 1 / (n + 1), lambda n: n])
MultiplicativeLR(o, lambda n: 0.9)
StepLR(o, 3, 0.5)
MultiStepLR(o, [0, 2, 2, 5])
ConstantLR(o, 0.25, 3)
LinearLR(o, 0.1, 0.8, 4)
ExponentialLR(o, 0.7)
PolynomialLR(o, 6, 2.0)
CosineAnnealingLR(o, 3, 0.01)
CosineAnnealingWarmRestarts(o, 2, 2, 0.01)
CyclicLR(o, 0.1, [1.0, 2.0], 2, 1)
CyclicLR(o, 0.1, 1.0, 2, mode='triangular2')
CyclicLR(o, 0.1, 1.0, 2, mode='exp_range', gamma=0.9, cycle_momentum=False)
CyclicLR(o, 0.1, 1.0, 2, scale_fn=lambda n: 1 / n)
OneCycleLR(o, 1.0, 9)
OneCycleLR(o, [1.0, 2.0], epochs=3, steps_per_epoch=3, anneal_strategy='linear', three_phase=True)
ChainedScheduler([ConstantLR(o, 0.5, 2), ExponentialLR(o, 0.9)])
SequentialLR(o, [LinearLR(o, 0.1, 1, 3), CosineAnnealingLR(o, 4), StepLR(o, 1)], [3, 6])
SequentialLR(o, [ConstantLR(o), CosineAnnealingWarmRestarts(o, 2)], [2])
ReduceLROnPlateau(o, factor=0.5, patience=1, cooldown=1, min_lr=[0.3, 0])
ReduceLROnPlateau(o, 'max', patience=0, threshold=0.6, threshold_mode='abs')
""".strip().splitlines()
METRICS = [5, 4, 4, 4.5, 4, 6, 4, 4, 3]


def start(case, kind=torch.optim.SGD, lr=1.0):
    o = kind([{"params": torch.ones(1)}, {"params": torch.ones(1), "lr": 0.2}], lr)
    return o, eval(case, globals() | {"o": o})


def follow(optimizer, scheduler, metrics):
    seen = []
    for metric in metrics:
        group = optimizer.param_groups[0]
        seen.append([*scheduler.get_last_lr(), group["betas"][0] if "betas" in group else group["momentum"]])
        optimizer.step()
        scheduler.step(metric) if isinstance(scheduler, ReduceLROnPlateau) else scheduler.step()
    return seen


results = {}
for case in CASES:
    optimizer, scheduler = start(case)
    early = follow(optimizer, scheduler, METRICS[:4])
    saved = copy.deepcopy([optimizer.state_dict(), scheduler.state_dict()])
    late = follow(optimizer, scheduler, METRICS[4:])
    results[case] = [early + late, scheduler.state_dict()]

    optimizer, scheduler = start(case)
    optimizer.load_state_dict(saved[0])
    scheduler.load_state_dict(saved[1])
    assert follow(optimizer, scheduler, METRICS[4:]) == late, case

warnings.simplefilter("ignore")
for case in CASES[2:10]:
    optimizer, scheduler = start(case)
    results["jumps " + case] = [scheduler.step(epoch) or scheduler.get_last_lr() for epoch in (7, 2, 2.5)]
results["beta1"] = follow(*start("OneCycleLR(o, 1.0, 9)", torch.optim.Adam), METRICS)

rate = torch.tensor(1.0)
assert [row[0].item() for row in follow(*start("StepLR(o, 1, 0.5)", lr=rate), range(2))] == [1, 0.5] and rate == 0.25
with raises(ValueError, "Tried to step 4 times"):
    follow(*start("OneCycleLR(o, 1.0, 3)"), METRICS)
with raises(KeyError, "initial_lr"):
    start("StepLR(o, 1, last_epoch=3)")
compare(__file__, results)
