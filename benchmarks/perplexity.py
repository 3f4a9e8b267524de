"""Gives GPT-2's perplexity on a text, for each precision of its weights. It downloads the model on its first run."""

import argparse
import copy
import math
from collections.abc import Callable
from pathlib import Path

import torch
import torch.nn.functional as F
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.ao.quantization import quantize_weights

REPOSITORY = "openai-community/gpt2"
VOCABULARY, CONTEXT, WIDTH, HEADS, LAYERS = 50257, 1024, 768, 12, 12


def linears(**sizes: tuple[int, int]) -> nn.ModuleDict:
    return nn.ModuleDict({name: nn.Linear(*size) for name, size in sizes.items()})


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.ln_1, self.ln_2 = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.attn = linears(c_attn=(WIDTH, 3 * WIDTH), c_proj=(WIDTH, WIDTH))
        self.mlp = linears(c_fc=(WIDTH, 4 * WIDTH), c_proj=(4 * WIDTH, WIDTH))

    def forward(self, x: Tensor) -> Tensor:
        query, key, value = self.attn.c_attn(self.ln_1(x)).view(1, len(x), 3, HEADS, -1).permute(2, 0, 3, 1, 4)
        mixed = F.scaled_dot_product_attention(query, key, value, is_causal=True)
        x = x + self.attn.c_proj(mixed[0].transpose(0, 1).flatten(1))
        return x + self.mlp.c_proj(F.gelu(self.mlp.c_fc(self.ln_2(x)), approximate="tanh"))


class GPT2(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.wte, self.wpe = nn.Embedding(VOCABULARY, WIDTH), nn.Embedding(CONTEXT, WIDTH)
        self.h = nn.Sequential(*(Block() for _ in range(LAYERS)))
        self.ln_f = nn.LayerNorm(WIDTH)

    def forward(self, tokens: Tensor) -> Tensor:
        """Gives the sum of the surprise at each token but the first."""
        x = self.wte(tokens[:-1]) + self.wpe(torch.arange(len(tokens) - 1))
        scores = F.linear(self.ln_f(self.h(x)), self.wte.weight)
        return F.cross_entropy(scores.float(), tokens[1:], reduction="sum")


def pretrained() -> GPT2:
    model, saved = GPT2(), load_file(hf_hub_download(REPOSITORY, "model.safetensors"))
    # The checkpoint has each layer's matrix transposed.
    model.load_state_dict({name: saved[name].t() if ".c_" in name else saved[name] for name in model.state_dict()})
    return model.eval()


PRECISIONS: dict[str, Callable[[nn.Module], nn.Module]] = {
    "float32": nn.Module.float,
    "bfloat16": nn.Module.bfloat16,
    "float16": nn.Module.half,
    "int8": quantize_weights,
}


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="a file of UTF-8 text")
    parser.add_argument("precisions", nargs="*", choices=list(PRECISIONS), help="by default, float32 and int8")
    parser.add_argument("--tokens", type=int, default=8192, help="the most to predict")
    options = parser.parse_args()

    tokenizer = Tokenizer.from_file(hf_hub_download(REPOSITORY, "tokenizer.json"))
    tokens = torch.tensor(tokenizer.encode(options.text.read_text("utf-8-sig")).ids[: options.tokens + 1])
    predicted = len(tokens) - 1
    if predicted < 1:
        parser.error(f"{options.text} has too little text")

    original, first = pretrained(), None
    print(f"{predicted} tokens\n{'weights':10}{'perplexity':>11}{'change':>9}")
    for name in options.precisions or ["float32", "int8"]:
        model = torch.compile(PRECISIONS[name](copy.deepcopy(original)))
        surprise = sum(float(model(tokens[start : start + CONTEXT + 1])) for start in range(0, predicted, CONTEXT))
        perplexity = math.exp(surprise / predicted)
        first = first or perplexity
        print(f"{name:10}{perplexity:11.3f}{perplexity / first - 1:+9.2%}")


if __name__ == "__main__":
    main()
