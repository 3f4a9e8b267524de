"""Shows how compiled time grows with threads and with sizes, and how attention's memory grows with the length.

It runs unchanged under Magneto and under PyTorch. The sizes and the numbers of threads take turns, so that whatever
else the machine does slows them alike, and each figure is the median over those rounds.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from pathlib import Path

import torch
import torch.nn.functional as F
from torch import Tensor, nn

Call = Callable[[], object]

WIDTH, HEADS, CHANNELS, SIDE = 384, 6, 128, 28
ROUNDS = 9


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.qkv, self.out = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.mlp = nn.Sequential(
            nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 4 * WIDTH), nn.GELU(), nn.Linear(4 * WIDTH, WIDTH)
        )

    def forward(self, x: Tensor) -> Tensor:
        query, key, value = self.qkv(x).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        x = x + self.out(F.scaled_dot_product_attention(query, key, value).transpose(1, 2).flatten(2))
        return x + self.mlp(x)


def step_of(model: nn.Module, x: Tensor, trains: bool) -> Call:
    compiled = torch.compile(model.train(trains).requires_grad_(trains), dynamic=False)

    def train() -> None:
        model.zero_grad()
        compiled(x).mean().backward()

    return train if trains else lambda: compiled(x)


def transformer(batch: int, length: int, trains: bool = False) -> tuple[Call, int]:
    """Gives a call, and the multiply-adds of its forward pass."""
    work = 2 * batch * length * WIDTH * (12 * WIDTH + 2 * length)
    return step_of(nn.Sequential(Block(), Block()), torch.randn(batch, length, WIDTH), trains), work


def convnet(batch: int, trains: bool = False) -> tuple[Call, int]:
    layers = [
        layer
        for taps in (1, 3, 1, 3, 1, 3)
        for layer in (nn.Conv2d(CHANNELS, CHANNELS, taps, padding=taps // 2), nn.BatchNorm2d(CHANNELS), nn.ReLU())
    ]
    work = 30 * batch * (CHANNELS * SIDE) ** 2
    return step_of(nn.Sequential(*layers), torch.randn(batch, CHANNELS, SIDE, SIDE), trains), work


# Each case takes the factor by which one of its sizes grows.
CASES: dict[str, Callable[[int], tuple[Call, int]]] = {
    "transformer, batch": lambda n: transformer(2 * n, 128),
    "transformer, length": lambda n: transformer(1, 256 * n),
    "transformer training, batch": lambda n: transformer(2 * n, 128, trains=True),
    "transformer training, length": lambda n: transformer(1, 256 * n, trains=True),
    "convnet, batch": lambda n: convnet(2 * n),
    "convnet training, batch": lambda n: convnet(2 * n, trains=True),
}


def milliseconds(call: Call, threads: int, seconds: float = 0.1) -> float:
    torch.set_num_threads(threads)
    call()
    times: list[float] = []
    while sum(times) < seconds:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def show_times() -> None:
    print("| Case | 1 thread, ms | 2 threads, ms | Gain | At 10 times, ms | Time grew | Arithmetic grew |")
    print("|---|---|---|---|---|---|---|")
    for name, build in CASES.items():
        torch.compiler.reset()
        (small, work), (large, more_work) = build(1), build(10)
        rounds = [(milliseconds(small, 1), milliseconds(small, 2), milliseconds(large, 2)) for _ in range(ROUNDS)]
        one, two, grown = map(statistics.median, zip(*rounds, strict=True))
        gain, growth = statistics.median(a / b for a, b, _ in rounds), statistics.median(c / b for _, b, c in rounds)
        sizes = f"{grown:.1f} | {growth:.1f} | {more_work / work:.1f}"
        print(f"| {name} | {one:.1f} | {two:.1f} | {gain:.2f} | {sizes} |", flush=True)


def peak_megabytes() -> int:
    status = Path("/proc/self/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) // 1024


def show_memory(trains: bool) -> None:
    print("| Length | Peak resident memory, MB | One layer's scores would take, MB |")
    print("|---|---|---|")
    for length in (1024, 2048, 4096, 10240):
        transformer(1, length, trains)[0]()
        print(f"| {length} | {peak_megabytes()} | {4 * HEADS * length**2 >> 20} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["time", "memory", "training-memory"], help="memory needs Linux")
    what = parser.parse_args().what
    if what == "time":
        show_times()
    else:
        show_memory(trains=what == "training-memory")


if __name__ == "__main__":
    main()
