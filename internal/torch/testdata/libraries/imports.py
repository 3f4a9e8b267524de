"""What torchvision and timm do with torch while they are imported."""

import torch
import torch._custom_ops
from torch._dynamo.utils import is_compile_supported
from torch.fx.graph_module import _CodeOnlyModule
from torch.jit.annotations import BroadcastingList2
from torch.onnx import symbolic_opset11
from torch.onnx.symbolic_helper import parse_args
from torch.utils.model_zoo import tqdm


@parse_args("v")
def exported(graph, boxes):
    return symbolic_opset11.unsqueeze(graph, boxes, 0)


@torch.jit._script_if_tracing
def doubled(x, size: BroadcastingList2[int] = 1) -> torch.fx.proxy.Proxy:
    return 2 * x


torch._C._log_api_usage_once("test")
torch.onnx.register_custom_op_symbolic("test::exported", exported, 11)
assert doubled(2) == 4 and is_compile_supported("cpu") and callable(tqdm) and isinstance(_CodeOnlyModule, type)
assert torch.jit.trace(torch.nn.ReLU(), torch.ones(1))(torch.tensor([-1.0])).item() == 0
assert not torch.accelerator.is_available()
