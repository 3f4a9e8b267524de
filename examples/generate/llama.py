"""Llama, as SmolLM2 is built. The attributes have the names that the checkpoint uses."""

import json

import torch
import torch.nn.functional as F
from torch import Tensor, nn
from torch.nn.utils import skip_init  # the weights are about to be loaded

Memory = tuple[Tensor, Tensor]  # a layer's keys and values, with a place for each position


def linear(inputs: int, outputs: int) -> nn.Linear:
    return skip_init(nn.Linear, inputs, outputs, bias=False)


def rotate(x: Tensor, angles: Tensor) -> Tensor:
    low, high = x.chunk(2, dim=-1)
    cos, sin = angles.cos(), angles.sin()
    return torch.cat((low * cos - high * sin, high * cos + low * sin), dim=-1)


class Attention(nn.Module):
    def __init__(self, config: dict) -> None:
        super().__init__()
        width = config["hidden_size"]
        self.head_width = width // config["num_attention_heads"]
        shared = config["num_key_value_heads"] * self.head_width
        self.q_proj, self.k_proj, self.v_proj = linear(width, width), linear(width, shared), linear(width, shared)
        self.o_proj = linear(width, width)

    def forward(self, x: Tensor, positions: Tensor, angles: Tensor, mask: Tensor, memory: Memory) -> Tensor:
        parts = self.q_proj, self.k_proj, self.v_proj
        q, k, v = (part(x).unflatten(2, (-1, self.head_width)).transpose(1, 2) for part in parts)
        keys, values = memory
        keys[:, :, positions], values[:, :, positions] = rotate(k, angles), v
        mixed = F.scaled_dot_product_attention(rotate(q, angles), keys, values, mask, enable_gqa=True)
        return self.o_proj(mixed.transpose(1, 2).flatten(2))


class FeedForward(nn.Module):
    def __init__(self, width: int, inner: int) -> None:
        super().__init__()
        self.gate_proj, self.up_proj, self.down_proj = linear(width, inner), linear(width, inner), linear(inner, width)

    def forward(self, x: Tensor) -> Tensor:
        return self.down_proj(F.silu(self.gate_proj(x)) * self.up_proj(x))


class Layer(nn.Module):
    def __init__(self, config: dict) -> None:
        super().__init__()
        width = config["hidden_size"]
        self.input_layernorm = nn.RMSNorm(width, config["rms_norm_eps"])
        self.self_attn = Attention(config)
        self.post_attention_layernorm = nn.RMSNorm(width, config["rms_norm_eps"])
        self.mlp = FeedForward(width, config["intermediate_size"])

    def forward(self, x: Tensor, positions: Tensor, angles: Tensor, mask: Tensor, memory: Memory) -> Tensor:
        x = x + self.self_attn(self.input_layernorm(x), positions, angles, mask, memory)
        return x + self.mlp(self.post_attention_layernorm(x))


class Llama(nn.Module):
    frequencies: Tensor

    def __init__(self, config_json: bytes) -> None:
        super().__init__()
        config = json.loads(config_json)
        if config.get("rope_scaling"):
            raise NotImplementedError("this example has no rope_scaling")
        width, head_width = config["hidden_size"], config["hidden_size"] // config["num_attention_heads"]
        self.end, self.context = config["eos_token_id"], config["max_position_embeddings"]
        self.shared_heads, self.head_width = config["num_key_value_heads"], head_width

        self.embed_tokens = skip_init(nn.Embedding, config["vocab_size"], width)
        self.layers = nn.ModuleList(Layer(config) for _ in range(config["num_hidden_layers"]))
        self.norm = nn.RMSNorm(width, config["rms_norm_eps"])
        frequencies = 1 / config["rope_theta"] ** (torch.arange(0, head_width, 2) / head_width)
        self.register_buffer("frequencies", frequencies, persistent=False)

    def new_memory(self, length: int) -> list[Memory]:
        """Gives the state of one text. The model has none of its own, so it can write several at once."""
        if length > self.context:
            raise ValueError(f"{length} tokens are more than the model's context of {self.context}")
        shape = 1, self.shared_heads, length, self.head_width
        return [(torch.zeros(shape), torch.zeros(shape)) for _ in self.layers]

    def forward(self, ids: Tensor, positions: Tensor, memories: list[Memory]) -> Tensor:
        """Reads more tokens of a text, and gives the scores of the one after them."""
        angles = positions[:, None] * self.frequencies
        mask = torch.arange(memories[0][0].size(2)) <= positions[:, None]
        x = self.embed_tokens(ids[None])
        for layer, memory in zip(self.layers, memories):
            x = layer(x, positions, angles, mask, memory)
        return F.linear(self.norm(x[0, -1]), self.embed_tokens.weight)
