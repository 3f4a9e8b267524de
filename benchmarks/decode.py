"""Times one decoding step of a Llama with 135 million parameters, for each precision of its weights.

The precisions take turns, so that whatever else the machine does slows them alike. It prints the median of each.
"""

import argparse
import copy
import statistics
import time
from collections.abc import Callable

import torch
import torch.nn.functional as F
from torch import Tensor, nn

VOCABULARY, WIDTH, HIDDEN, LAYERS = 49152, 576, 1536, 30
HEADS, SHARED_HEADS, HEAD_WIDTH = 9, 3, 64
CONTEXT, POSITION = 256, 200


def turn(x: Tensor, cos: Tensor, sin: Tensor) -> Tensor:
    """Applies the rotary embedding."""
    front, back = x[..., : HEAD_WIDTH // 2], x[..., HEAD_WIDTH // 2 :]
    return x * cos + torch.cat([-back, front], -1) * sin


class Layer(nn.Module):
    def __init__(self, batch: int) -> None:
        super().__init__()
        self.before_attention, self.before_mlp = nn.RMSNorm(WIDTH, 1e-5), nn.RMSNorm(WIDTH, 1e-5)
        self.query = nn.Linear(WIDTH, HEADS * HEAD_WIDTH, bias=False)
        self.key = nn.Linear(WIDTH, SHARED_HEADS * HEAD_WIDTH, bias=False)
        self.value = nn.Linear(WIDTH, SHARED_HEADS * HEAD_WIDTH, bias=False)
        self.merge = nn.Linear(HEADS * HEAD_WIDTH, WIDTH, bias=False)
        self.gate = nn.Linear(WIDTH, HIDDEN, bias=False)
        self.widen = nn.Linear(WIDTH, HIDDEN, bias=False)
        self.narrow = nn.Linear(HIDDEN, WIDTH, bias=False)
        self.past_keys = nn.Buffer(torch.randn(batch, SHARED_HEADS, CONTEXT, HEAD_WIDTH))
        self.past_values = nn.Buffer(torch.randn(batch, SHARED_HEADS, CONTEXT, HEAD_WIDTH))

    def attend(self, x: Tensor, position: Tensor, cos: Tensor, sin: Tensor, visible: Tensor) -> Tensor:
        heads = len(x), -1, 1, HEAD_WIDTH
        query, key, value = self.query(x).view(heads), self.key(x).view(heads), self.value(x).view(heads)
        self.past_keys.index_copy_(2, position, turn(key, cos, sin))
        self.past_values.index_copy_(2, position, value)
        mixed = F.scaled_dot_product_attention(
            turn(query, cos, sin), self.past_keys, self.past_values, visible, enable_gqa=True
        )
        return self.merge(mixed.flatten(1))

    def forward(self, x: Tensor, position: Tensor, cos: Tensor, sin: Tensor, visible: Tensor) -> Tensor:
        x = x + self.attend(self.before_attention(x), position, cos, sin, visible)
        normal = self.before_mlp(x)
        return x + self.narrow(F.silu(self.gate(normal)) * self.widen(normal))


class Llama(nn.Module):
    """Takes one token of each sequence, and gives the scores of the next."""

    def __init__(self, batch: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(VOCABULARY, WIDTH)
        self.layers = nn.ModuleList(Layer(batch) for _ in range(LAYERS))
        self.last_norm = nn.RMSNorm(WIDTH, 1e-5)
        self.scores = nn.Linear(WIDTH, VOCABULARY, bias=False)
        self.embedding.weight = self.scores.weight

        angles = torch.outer(torch.arange(CONTEXT), torch.logspace(0, -4, HEAD_WIDTH // 2)).repeat(1, 2)
        self.cos, self.sin = nn.Buffer(angles.cos()), nn.Buffer(angles.sin())

    def forward(self, tokens: Tensor, position: Tensor) -> Tensor:
        visible = (torch.arange(CONTEXT) <= position).unsqueeze(0)
        x, cos, sin = self.embedding(tokens), self.cos[position], self.sin[position]
        for layer in self.layers:
            x = layer(x, position, cos, sin, visible)
        return self.scores(self.last_norm(x))


def to_int8(model: nn.Module) -> nn.Module:
    from torchao.quantization import Int8WeightOnlyConfig, quantize_

    quantize_(model, Int8WeightOnlyConfig(), lambda layer, _: isinstance(layer, nn.Linear | nn.Embedding))
    return model


PRECISIONS: dict[str, Callable[[nn.Module], nn.Module]] = {
    "float32": nn.Module.float,
    "bfloat16": nn.Module.bfloat16,
    "float16": nn.Module.half,
    "int8": to_int8,
}


def milliseconds(step: Callable[..., Tensor], *inputs: Tensor) -> float:
    start = time.perf_counter()
    step(*inputs)
    return 1000 * (time.perf_counter() - start)


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("precisions", nargs="*", choices=list(PRECISIONS), help="by default, all")
    parser.add_argument("--batch", type=int, default=1, help="sequences that are decoded together")
    parser.add_argument("--seconds", type=float, default=5.0, help="length of the timed loop")
    parser.add_argument("--eager", action="store_true", help="do not compile")
    options = parser.parse_args()

    torch.manual_seed(0)
    original = Llama(options.batch).eval()
    inputs = torch.randint(VOCABULARY, (options.batch,)), torch.tensor([POSITION])
    expected = original(*inputs)

    steps, errors = {}, {}
    for name in options.precisions or PRECISIONS:
        model = PRECISIONS[name](copy.deepcopy(original))
        steps[name] = model if options.eager else torch.compile(model, fullgraph=True)
        errors[name] = float((steps[name](*inputs) - expected).norm() / expected.norm())
    del original

    times: dict[str, list[float]] = {name: [] for name in steps}
    deadline = time.perf_counter() + options.seconds
    while time.perf_counter() < deadline:
        for name, step in steps.items():
            times[name] += [milliseconds(step, *inputs) for _ in range(8)]

    medians = {name: statistics.median(taken) for name, taken in times.items()}
    first = next(iter(medians.values()))
    print(f"{'weights':10}{'ms/step':>9}{'tokens/s':>10}{'speed':>8}{'error':>9}")
    for name, median in medians.items():
        rate = 1000 * options.batch / median
        print(f"{name:10}{median:9.2f}{rate:10.1f}{first / median:8.2f}{errors[name]:9.1e}")


if __name__ == "__main__":
    main()
