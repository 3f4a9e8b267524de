"""A sentence encoder: BERT, then the mean of its tokens. The attributes have the names that the checkpoint uses."""

import json

import torch
import torch.nn.functional as F
from torch import Tensor, nn
from torch.nn.utils import skip_init  # the weights are about to be loaded


class Embeddings(nn.Module):
    position_ids: Tensor

    def __init__(self, config: dict) -> None:
        super().__init__()
        width, positions = config["hidden_size"], config["max_position_embeddings"]
        self.word_embeddings = skip_init(nn.Embedding, config["vocab_size"], width)
        self.position_embeddings = skip_init(nn.Embedding, positions, width)
        self.token_type_embeddings = skip_init(nn.Embedding, config["type_vocab_size"], width)
        self.LayerNorm = nn.LayerNorm(width, config["layer_norm_eps"])
        self.register_buffer("position_ids", torch.arange(positions)[None])

    def forward(self, ids: Tensor) -> Tensor:
        positions = self.position_embeddings(self.position_ids[:, : ids.size(1)])
        return self.LayerNorm(self.word_embeddings(ids) + self.token_type_embeddings.weight[0] + positions)


class Attention(nn.Module):
    def __init__(self, config: dict) -> None:
        super().__init__()
        width, self.heads = config["hidden_size"], config["num_attention_heads"]
        self.query, self.key, self.value = (skip_init(nn.Linear, width, width) for _ in range(3))

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        parts = self.query, self.key, self.value
        q, k, v = (part(x).unflatten(2, (self.heads, -1)).transpose(1, 2) for part in parts)
        return F.scaled_dot_product_attention(q, k, v, mask[:, None, None]).transpose(1, 2).flatten(2)


class Output(nn.Module):
    def __init__(self, inputs: int, config: dict) -> None:
        super().__init__()
        self.dense = skip_init(nn.Linear, inputs, config["hidden_size"])
        self.LayerNorm = nn.LayerNorm(config["hidden_size"], config["layer_norm_eps"])

    def forward(self, x: Tensor, residual: Tensor) -> Tensor:
        return self.LayerNorm(self.dense(x) + residual)


class Layer(nn.Module):
    def __init__(self, config: dict) -> None:
        super().__init__()
        width, inner = config["hidden_size"], config["intermediate_size"]
        self.attention = nn.ModuleDict({"self": Attention(config), "output": Output(width, config)})
        self.intermediate = nn.ModuleDict({"dense": skip_init(nn.Linear, width, inner)})
        self.output = Output(inner, config)

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        x = self.attention.output(self.attention.self(x, mask), x)
        return self.output(F.gelu(self.intermediate.dense(x)), x)


class SentenceEncoder(nn.Module):
    def __init__(self, config_json: bytes) -> None:
        super().__init__()
        config = json.loads(config_json)
        width, layers = config["hidden_size"], config["num_hidden_layers"]
        self.embeddings = Embeddings(config)
        self.encoder = nn.ModuleDict({"layer": nn.ModuleList(Layer(config) for _ in range(layers))})
        self.pooler = nn.ModuleDict({"dense": skip_init(nn.Linear, width, width)})  # in the checkpoint, and not used

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        """Gives a vector of length one for each row of ids. The mask is 0 for padding."""
        x, mask = self.embeddings(ids), mask.bool()
        for layer in self.encoder.layer:
            x = layer(x, mask)
        return F.normalize((x * mask[..., None]).sum(1), dim=1)
