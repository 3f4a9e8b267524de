"""Times models of many kinds, in inference and in training. It runs unchanged under Magneto and under PyTorch.

Save PyTorch's results with --save, and pass that file to Magneto's run with --against.
"""

import argparse
import json
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypedDict

import torch
from torch import Tensor
from variety_models import INFERENCE, TRAINABLE

TRAINING = "+backward"
NAMES = [*INFERENCE, *TRAINABLE, *(name + TRAINING for name in TRAINABLE)]
# The largest difference allowed, as a share of the largest value.
TOLERANCE = 5e-3


class Result(TypedDict):
    milliseconds: float
    sample: list[float]


def step_of(name: str, compiles: bool) -> Callable[[], Tensor]:
    """Gives a call that returns the model's result, or in training the gradient of its first parameter."""
    torch.manual_seed(0)
    torch.compiler.reset()
    trains = name.endswith(TRAINING)
    model, inputs = (INFERENCE | TRAINABLE)[name.removesuffix(TRAINING)]()
    model.train(trains).requires_grad_(trains)
    run = torch.compile(model) if compiles else model
    if not trains:
        return lambda: run(*inputs)

    gradient, first = torch.randn(model(*inputs).shape), next(model.parameters())

    def train() -> Tensor:
        model.zero_grad()
        run(*inputs).backward(gradient)
        return first.grad

    return train


def measure(step: Callable[[], Tensor], seconds: float) -> Result:
    step()
    values = step().flatten()
    times: list[float] = []
    while len(times) < 5 or sum(times) < seconds:
        start = time.perf_counter()
        step()
        times.append(time.perf_counter() - start)
    return {"milliseconds": 1000 * statistics.median(times), "sample": values[:: len(values) // 64 | 1].tolist()}


def agree(actual: list[float], expected: list[float]) -> bool:
    bound = TOLERANCE * max(map(abs, expected))
    return all(abs(a - b) <= bound for a, b in zip(actual, expected, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", choices=NAMES, help="by default, all")
    parser.add_argument("--eager", action="store_true", help="do not compile")
    parser.add_argument("--seconds", type=float, default=0.4, help="length of each timed loop")
    parser.add_argument("--save", type=Path, metavar="FILE")
    parser.add_argument("--against", type=Path, metavar="FILE")
    options = parser.parse_args()

    peer: dict[str, Result] = json.loads(options.against.read_text()) if options.against else {}
    results, ratios, wrong = {}, [], []
    for name in options.names or NAMES:
        own = results[name] = measure(step_of(name, not options.eager), options.seconds)
        line = f"{name:28}{own['milliseconds']:9.2f} ms"
        if name in peer:
            ratios.append(peer[name]["milliseconds"] / own["milliseconds"])
            line += f" against {peer[name]['milliseconds']:8.2f}{ratios[-1]:7.2f}"
            if not agree(own["sample"], peer[name]["sample"]):
                wrong.append(name)
        print(line, flush=True)

    if options.save:
        options.save.write_text(json.dumps(results))
    if ratios:
        print(f"Geometric mean {statistics.geometric_mean(ratios):.2f}, least {min(ratios):.2f}.")
    if wrong:
        sys.exit(f"The results differ for {', '.join(wrong)}.")


if __name__ == "__main__":
    main()
