"""Runs zoo.py under Magneto and under eager PyTorch in turn, checks that they agree, and prints the speed-ups.

Run it with a Python that has torch, torchvision and timm. Magneto reads the models' source from the same place.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from zoo import entries

# The largest difference allowed, as a share of the largest logit.
TOLERANCE = 2e-3


def run(command: list[str], arguments: list[str], **environment: str) -> list[dict[str, Any]]:
    script = str(Path(__file__).with_name("zoo.py"))
    environment = {**os.environ, "PYTHONWARNINGS": "ignore", **environment}
    output = subprocess.check_output([*command, script, *arguments], env=environment, text=True)
    return [json.loads(line) for line in output.splitlines()]


def agree(actual: list[float], expected: list[float]) -> bool:
    bound = TOLERANCE * max(map(abs, expected))
    return bound > 0 and all(abs(a - b) <= bound for a, b in zip(actual, expected, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to zoo.py, as in --batch=4.")
    parser.add_argument("magneto", help="the binary")
    parser.add_argument("models", nargs="+", help="torchvision:NAME, timm:NAME, or a file that lists such names")
    parser.add_argument("--mode", choices=["eager", "compile"], default="compile", help="Magneto's")
    args, options = parser.parse_known_args()

    print("| Model | Batch | PyTorch eager, ms | Magneto, ms | Speed-up | First call, ms |")
    print("|---|---|---|---|---|---|")
    ratios, wrong, packages = [], [], sysconfig.get_path("purelib")
    for entry in entries(args.models):
        with tempfile.TemporaryDirectory() as folder:
            common = [entry, f"--weights={folder}", *options]
            theirs = run([sys.executable], [*common, "--mode=eager"])
            ours = run([args.magneto, "run"], [*common, f"--mode={args.mode}"], PYTHONPATH=packages)
        for peer, own in zip(theirs, ours, strict=True):
            ratios.append(peer["call_ms"] / own["call_ms"])
            times = f"{peer['call_ms']:.1f} | {own['call_ms']:.1f} | {ratios[-1]:.2f} | {own['first_call_ms']:.0f}"
            print(f"| {entry} | {own['batch']} | {times} |", flush=True)
            if not agree(own["sample"], peer["sample"]):
                wrong.append(f"{entry} at batch {own['batch']}")

    print(f"\nGeometric mean {statistics.geometric_mean(ratios):.2f}, least {min(ratios):.2f}.")
    if wrong:
        sys.exit(f"The results differ for {', '.join(wrong)}.")


if __name__ == "__main__":
    main()
