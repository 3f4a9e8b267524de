"""Times image classifiers from torchvision and timm, and prints a line of JSON for each model and batch size.

It runs unchanged under Magneto and under PyTorch. compare_zoo.py sets the two side by side.
"""

import argparse
import importlib
import json
import time
from collections.abc import Callable
from pathlib import Path

import torch

Model = Callable[[torch.Tensor], torch.Tensor]


def entries(names: list[str]) -> list[str]:
    """Replaces each name of a file by the models that it lists."""
    listed = (Path(name).read_text(encoding="utf-8-sig").split() if Path(name).is_file() else [name] for name in names)
    return [entry for group in listed for entry in group]


def create(entry: str) -> torch.nn.Module:
    match entry.split(":"):
        case ["timm", name]:
            return importlib.import_module("timm").create_model(name)
        case ["torchvision", name]:
            return importlib.import_module("torchvision.models").get_model(name)
        case _:
            raise SystemExit(f"{entry} is not a file, torchvision:NAME or timm:NAME")


def calibrate(model: torch.nn.Module, side: int) -> None:
    """Fresh models have zeroed layers and no statistics, which would hide faults."""
    for parameter in model.parameters():
        if parameter.abs().max() < 1e-3:
            parameter.normal_(0, 0.05)

    norms = [module for module in model.modules() if isinstance(module, torch.nn.BatchNorm2d)]
    for norm in norms:
        norm.train().momentum = 1.0
    if norms:
        model(torch.randn(2, 3, side, side))
    model.eval()


def prepare(entry: str, side: int, folder: Path | None) -> torch.nn.Module:
    """Two runs agree on weights through a folder: a seed will not do, as initialisers change between releases."""
    torch.manual_seed(0)
    model = create(entry).eval()
    saved = folder / f"{entry.replace(':', '-')}.pt" if folder else None
    if saved and saved.exists():
        model.load_state_dict(torch.load(saved))
    else:
        calibrate(model, side)
        if saved:
            torch.save(model.state_dict(), saved)
    return model


def milliseconds(model: Model, images: torch.Tensor) -> float:
    start = time.perf_counter()
    model(images)
    return 1000 * (time.perf_counter() - start)


def measure(model: Model, images: torch.Tensor, seconds: float) -> dict[str, object]:
    first = milliseconds(model, images)
    logits = model(images).flatten()

    times: list[float] = []
    deadline = time.perf_counter() + seconds
    while len(times) < 3 or time.perf_counter() < deadline:
        times.append(milliseconds(model, images))
    times.sort()

    sample = logits[:: logits.numel() // 200 | 1].tolist()
    return {"first_call_ms": first, "call_ms": times[len(times) // 2], "best_ms": times[0], "sample": sample}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+", help="torchvision:NAME, timm:NAME, or a file that lists such names")
    parser.add_argument("--batch", type=int, action="append", help="a batch size, in place of 1 and 16; may repeat")
    parser.add_argument("--mode", choices=["eager", "compile"], default="compile")
    parser.add_argument("--side", type=int, default=224, help="of an image, in pixels")
    parser.add_argument("--seconds", type=float, default=1.0, help="length of each timed loop")
    parser.add_argument("--weights", type=Path, help="a folder from which weights are read, or else to which they go")
    args = parser.parse_args()

    for entry in entries(args.models):
        model = prepare(entry, args.side, args.weights)
        call = torch.compile(model, fullgraph=True, dynamic=False) if args.mode == "compile" else model
        for batch in args.batch or [1, 16]:
            torch.manual_seed(batch)
            result = measure(call, torch.randn(batch, 3, args.side, args.side), args.seconds)
            print(json.dumps({"model": entry, "batch": batch, **result}), flush=True)


if __name__ == "__main__":
    with torch.no_grad():
        main()
