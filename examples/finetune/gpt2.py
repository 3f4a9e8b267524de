"""GPT-2, without dropout. The attributes have the names that the checkpoint uses."""

import json

import torch
import torch.nn.functional as F
from torch import Tensor, nn
from torch.nn.utils import skip_init  # the weights are about to be loaded


class Projection(nn.Module):
    """A linear layer with its weight transposed."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.weight, self.bias = nn.Parameter(torch.empty(inputs, outputs)), nn.Parameter(torch.empty(outputs))

    def forward(self, x: Tensor) -> Tensor:
        return x @ self.weight + self.bias


class Attention(nn.Module):
    def __init__(self, config: dict) -> None:
        super().__init__()
        width, context, self.heads = config["n_embd"], config["n_positions"], config["n_head"]
        self.c_attn, self.c_proj = Projection(width, 3 * width), Projection(width, width)
        self.register_buffer("bias", torch.empty(1, 1, context, context))  # the checkpoint has the causal mask

    def forward(self, x: Tensor) -> Tensor:
        q, k, v = (part.unflatten(2, (self.heads, -1)).transpose(1, 2) for part in self.c_attn(x).chunk(3, dim=2))
        return self.c_proj(F.scaled_dot_product_attention(q, k, v, is_causal=True).transpose(1, 2).flatten(2))


class Block(nn.Module):
    def __init__(self, config: dict) -> None:
        super().__init__()
        width = config["n_embd"]
        self.ln_1, self.ln_2 = nn.LayerNorm(width), nn.LayerNorm(width)
        self.attn = Attention(config)
        self.mlp = nn.ModuleDict({"c_fc": Projection(width, 4 * width), "c_proj": Projection(4 * width, width)})

    def forward(self, x: Tensor) -> Tensor:
        x = x + self.attn(self.ln_1(x))
        return x + self.mlp.c_proj(F.gelu(self.mlp.c_fc(self.ln_2(x)), approximate="tanh"))


class GPT2(nn.Module):
    def __init__(self, config_json: bytes) -> None:
        super().__init__()
        config = json.loads(config_json)
        self.wte = skip_init(nn.Embedding, config["vocab_size"], config["n_embd"])
        self.wpe = skip_init(nn.Embedding, config["n_positions"], config["n_embd"])
        self.h = nn.Sequential(*(Block(config) for _ in range(config["n_layer"])))
        self.ln_f = nn.LayerNorm(config["n_embd"])

    def forward(self, ids: Tensor) -> Tensor:
        x = self.wte(ids) + self.wpe(torch.arange(ids.size(1)))
        return F.linear(self.ln_f(self.h(x)), self.wte.weight)


def loss(model: GPT2, ids: Tensor) -> Tensor:
    """How badly the model foresees each token from those before it."""
    return F.cross_entropy(model(ids[:, :-1]).flatten(0, 1), ids[:, 1:].flatten())
