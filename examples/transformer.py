"""Compile a small transformer, check it against eager mode, and time both."""

import time
from collections.abc import Callable

import torch
import torch.nn.functional as F
from torch import Tensor, nn


class Block(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.attention_norm = nn.LayerNorm(width)
        self.qkv = nn.Linear(width, 3 * width)
        self.mix = nn.Linear(width, width)
        self.mlp = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 4 * width), nn.GELU(), nn.Linear(4 * width, width)
        )

    def forward(self, x: Tensor) -> Tensor:
        q, k, v = self.qkv(self.attention_norm(x)).unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        attended = F.scaled_dot_product_attention(q, k, v, is_causal=True)
        x = x + self.mix(attended.transpose(1, 2).flatten(2))
        return x + self.mlp(x)


def milliseconds(model: Callable[[Tensor], Tensor], tokens: Tensor) -> float:
    start = time.perf_counter()
    model(tokens)
    return 1000 * (time.perf_counter() - start)


def main() -> None:
    torch.manual_seed(0)
    model = nn.Sequential(nn.Embedding(1000, 128), *(Block(128, 4) for _ in range(4)), nn.Linear(128, 1000)).eval()
    compiled = torch.compile(model, fullgraph=True)
    tokens = torch.randint(1000, (1, 32))

    with torch.no_grad():
        print(f"first call, with compilation: {milliseconds(compiled, tokens):.1f} ms")
        print(f"compiled: {min(milliseconds(compiled, tokens) for _ in range(50)):.2f} ms")
        print(f"eager: {min(milliseconds(model, tokens) for _ in range(50)):.2f} ms")
        print("results agree:", torch.allclose(compiled(tokens), model(tokens), atol=1e-4))
        print("next token:", compiled(tokens)[0, -1].argmax().item())


if __name__ == "__main__":
    main()
