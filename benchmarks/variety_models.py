"""Small models of many kinds and odd sizes, each with its inputs."""

import math
from collections.abc import Callable

import torch
import torch.nn.functional as F
from torch import Tensor, nn

Case = tuple[nn.Module, tuple[Tensor, ...]]


class Function(nn.Module):
    """A function of some layers and the inputs."""

    def __init__(self, function: Callable[..., Tensor], *layers: nn.Module) -> None:
        super().__init__()
        self.function, self.layers = function, nn.ModuleList(layers)

    def forward(self, *inputs: Tensor) -> Tensor:
        return self.function(*self.layers, *inputs)


def conv(inputs: int, outputs: int, taps: int, stride: int = 1, groups: int = 1, dilation: int = 1) -> nn.Module:
    layer = nn.Conv2d(inputs, outputs, taps, stride, taps // 2 * dilation, dilation, groups, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU())


def stack(shape: tuple[int, ...], *layers: nn.Module) -> Case:
    return nn.Sequential(*layers), (torch.randn(shape),)


def mlp(rows: int, width: int, hidden: int) -> Case:
    layers = [layer for _ in range(4) for layer in (nn.Linear(width, hidden), nn.GELU(), nn.Linear(hidden, width))]
    return stack((rows, width), *layers)


def encoder(batch: int, length: int, width: int, heads: int) -> Case:
    layer = nn.TransformerEncoderLayer(width, heads, 4 * width, dropout=0, batch_first=True)
    return stack((batch, length, width), nn.TransformerEncoder(layer, 2, enable_nested_tensor=False))


def spelled_attention(batch: int, length: int, width: int, heads: int) -> Case:
    def attend(qkv: nn.Module, out: nn.Module, x: Tensor, visible: Tensor) -> Tensor:
        query, key, value = qkv(x).unflatten(2, (3, heads, -1)).permute(2, 0, 3, 1, 4)
        scores = query @ key.transpose(2, 3) / math.sqrt(width // heads)
        weights = scores.masked_fill(visible == 0, -math.inf).softmax(-1)
        return out((weights @ value).transpose(1, 2).flatten(2))

    model = Function(attend, nn.Linear(width, 3 * width), nn.Linear(width, width))
    return model, (torch.randn(batch, length, width), torch.ones(length, length).tril())


def window_attention() -> Case:
    def attend(qkv: nn.Module, bias: nn.Module, x: Tensor, places: Tensor) -> Tensor:
        query, key, value = qkv(x).unflatten(2, (3, 3, 32)).permute(2, 0, 3, 1, 4)
        scores = (query * 0.18) @ key.transpose(2, 3) + bias(places).permute(2, 0, 1)
        return (scores.softmax(-1) @ value).transpose(1, 2).flatten(2)

    model = Function(attend, nn.Linear(96, 288), nn.Embedding(169, 3))
    return model, (torch.randn(128, 49, 96), torch.randint(169, (49, 49)))


def recurrent(layer: nn.Module, batch: int, steps: int, width: int) -> Case:
    return Function(lambda cell, x: cell(x)[0], layer), (torch.randn(steps, batch, width),)


def unet() -> Case:
    def run(top: nn.Module, bottom: nn.Module, up: nn.Module, merge: nn.Module, x: Tensor) -> Tensor:
        skip = top(x)
        return merge(torch.cat([skip, up(bottom(F.max_pool2d(skip, 2)))], 1))

    layers = conv(3, 32, 3), conv(32, 64, 3), nn.ConvTranspose2d(64, 32, 2, 2), conv(64, 32, 3)
    return Function(run, *layers), (torch.randn(1, 3, 128, 160),)


def generator() -> Case:
    widths = [(256, 128), (128, 64), (64, 3)]
    layers = [nn.Sequential(nn.ConvTranspose2d(a, b, 4, 2, 1), nn.BatchNorm2d(b), nn.ReLU()) for a, b in widths]
    return stack((8, 256, 8, 8), *layers)


def diffusion() -> Case:
    def block() -> nn.Module:
        return nn.Sequential(nn.GroupNorm(32, 128), nn.SiLU(), nn.Conv2d(128, 128, 3, padding=1))

    return stack((2, 128, 24, 24), block(), block(), nn.Upsample(scale_factor=2), block())


def inverted_residuals(batch: int, taps: int) -> Case:
    def block(stride: int) -> nn.Module:
        return nn.Sequential(conv(24, 144, 1), conv(144, 144, taps, stride, 144), conv(144, 24, 1))

    return stack((batch, 24, 60, 60), block(1), block(2), block(1))


def bags() -> Case:
    model = nn.Sequential(nn.EmbeddingBag(50_000, 64), nn.Linear(64, 256), nn.ReLU(), nn.Linear(256, 1))
    return model, (torch.randint(50_000, (512, 30)),)


def graph_network() -> Case:
    def run(first: nn.Module, second: nn.Module, x: Tensor, edges: Tensor) -> Tensor:
        for layer in (first, second):
            x = torch.zeros_like(x).index_add(0, edges[0], layer(x)[edges[1]]).relu()
        return x

    model = Function(run, nn.Linear(64, 64), nn.Linear(64, 64))
    return model, (torch.randn(5000, 64), torch.randint(5000, (2, 40_000)))


def vocabulary() -> Case:
    model = Function(lambda head, x, labels: F.cross_entropy(head(x), labels), nn.Linear(128, 10_001))
    return model, (torch.randn(256, 128), torch.randint(10_001, (256,)))


def search() -> Case:
    def nearest(queries: Tensor, items: Tensor) -> Tensor:
        return (F.normalize(queries) @ F.normalize(items).T).topk(10).values

    return Function(nearest), (torch.randn(16, 128), torch.randn(30_000, 128))


def sampling() -> Case:
    def nucleus(logits: Tensor) -> Tensor:
        return (logits / 0.8).softmax(-1).sort(descending=True).values.cumsum(-1)

    return Function(nucleus), (torch.randn(4, 50_257),)


INFERENCE: dict[str, Callable[[], Case]] = {
    "mlp_2": lambda: mlp(2, 768, 3072),
    "mlp_8": lambda: mlp(8, 768, 3072),
    "mlp_32": lambda: mlp(32, 768, 3072),
    "mlp_odd": lambda: mlp(77, 333, 1001),
    "mlp_narrow": lambda: mlp(4096, 20, 50),
    "search": search,
    "sampling": sampling,
}

TRAINABLE: dict[str, Callable[[], Case]] = {
    "encoder_short": lambda: encoder(16, 19, 256, 8),
    "encoder_long": lambda: encoder(1, 1000, 192, 3),
    "spelled_attention": lambda: spelled_attention(2, 512, 256, 8),
    "window_attention": window_attention,
    "lstm": lambda: recurrent(nn.LSTM(200, 200, 2), 20, 35, 200),
    "gru": lambda: recurrent(nn.GRU(80, 256, bidirectional=True), 1, 100, 80),
    "unet": unet,
    "generator": generator,
    "diffusion": diffusion,
    "grouped": lambda: stack((2, 128, 28, 28), *(conv(128, 128, 3, groups=32) for _ in range(3))),
    "dilated": lambda: stack((1, 96, 33, 33), *(conv(96, 96, 3, dilation=d) for d in (2, 4, 6))),
    "inverted_3": lambda: inverted_residuals(2, 3),
    "inverted_5": lambda: inverted_residuals(2, 5),
    "stem": lambda: stack((4, 3, 128, 128), conv(3, 64, 7, 2), nn.MaxPool2d(3, 2, 1), conv(64, 128, 3, 2)),
    "speech": lambda: stack(
        (1, 80, 1000), nn.Conv1d(80, 256, 3, padding=1), nn.GELU(), nn.Conv1d(256, 256, 3, 2, 1), nn.GELU()
    ),
    "video": lambda: stack(
        (1, 16, 8, 28, 28), nn.Conv3d(16, 32, 3, padding=1), nn.ReLU(), nn.Conv3d(32, 32, 3, padding=1), nn.AvgPool3d(2)
    ),
    "resize": lambda: stack(
        (1, 32, 64, 64), conv(32, 21, 1), nn.Upsample(scale_factor=4, mode="bilinear"), nn.LogSoftmax(1)
    ),
    "style": lambda: stack(
        (1, 32, 96, 96), nn.ReflectionPad2d(1), nn.Conv2d(32, 32, 3), nn.InstanceNorm2d(32), nn.PixelShuffle(2)
    ),
    "bags": bags,
    "graph_network": graph_network,
    "vocabulary": vocabulary,
}
