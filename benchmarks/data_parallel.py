"""Times a training step of a small GPT, with a batch of 12 on each rank. Launch it under Magneto or torchrun.

The first rank alone and all ranks together take turns, so that whatever else the machine does slows both alike.
"""

import argparse
import statistics
import time

import torch
import torch.distributed as dist
import torch.nn.functional as F
from torch import Tensor, nn

VOCABULARY, WIDTH, DEPTH, HEADS, LENGTH, BATCH = 256, 128, 4, 4, 64, 12
STEPS_IN_TURN = 4


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 3 * WIDTH))
        self.mix = nn.Linear(WIDTH, WIDTH)
        self.think = nn.Sequential(
            nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 4 * WIDTH), nn.GELU("tanh"), nn.Linear(4 * WIDTH, WIDTH)
        )

    def forward(self, x: Tensor) -> Tensor:
        q, k, v = (part.unflatten(2, (HEADS, -1)).transpose(1, 2) for part in self.project(x).chunk(3, 2))
        x = x + self.mix(F.scaled_dot_product_attention(q, k, v, is_causal=True).transpose(1, 2).flatten(2))
        return x + self.think(x)


class GPT(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.tokens, self.places = nn.Embedding(VOCABULARY, WIDTH), nn.Embedding(LENGTH, WIDTH)
        layers = [Layer() for _ in range(DEPTH)]
        self.body = nn.Sequential(*layers, nn.LayerNorm(WIDTH), nn.Linear(WIDTH, VOCABULARY, bias=False))

    def forward(self, ids: Tensor, targets: Tensor) -> Tensor:
        logits = self.body(self.tokens(ids) + self.places(torch.arange(LENGTH)))
        return F.cross_entropy(logits.flatten(0, 1), targets.flatten())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--eager", action="store_true", help="do not compile the model")
    parser.add_argument("--turns", type=int, default=20)
    parser.add_argument("--trace", help="write a Chrome trace of one more step on rank 0")
    options = parser.parse_args()

    torch.set_num_threads(1)
    dist.init_process_group("gloo")
    torch.manual_seed(dist.get_rank())
    wrapped = nn.parallel.DistributedDataParallel(GPT(), bucket_cap_mb=1)
    model = wrapped if options.eager else torch.compile(wrapped)
    optimizer = torch.optim.AdamW(wrapped.parameters(), lr=1e-3)

    def step() -> float:
        ids, targets = torch.randint(VOCABULARY, (2, BATCH, LENGTH)).clone().unbind()
        start = time.perf_counter()
        optimizer.zero_grad()
        model(ids, targets).backward()
        optimizer.step()
        return time.perf_counter() - start

    alone: list[float] = []
    together: list[float] = []
    for _ in range(options.turns):
        with wrapped.no_sync():
            alone += [step() for _ in range(STEPS_IN_TURN) if dist.get_rank() == 0]
        dist.barrier()
        together += [step() for _ in range(STEPS_IN_TURN)]
    if options.trace:
        with torch.profiler.profile() as profile:
            step()
        if dist.get_rank() == 0:
            profile.export_chrome_trace(options.trace)
    if dist.get_rank() == 0:
        one, many = statistics.median(alone) * 1000, statistics.median(together) * 1000
        print(f"one rank: {one:.1f} ms; {dist.get_world_size()} ranks: {many:.1f} ms; {one / many:.0%} of linear")
    dist.destroy_process_group()


if __name__ == "__main__":
    main()
