"""A model that is ready for quantization computes in floats until it is quantized."""

import torch
from checks import same
from torch.ao.quantization import DeQuantStub, QuantStub

x, skip = torch.tensor([-1.0, 2.0]), torch.nn.quantized.FloatFunctional()
same(DeQuantStub()(skip.add_relu(QuantStub()(x), skip.mul_scalar(x, 2))), [0.0, 6.0])
