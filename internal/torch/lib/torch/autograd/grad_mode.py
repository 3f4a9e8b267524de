"""The switches of gradient recording, under the name that PyTorch gives their module."""

from torch._grad_mode import enable_grad as enable_grad
from torch._grad_mode import inference_mode as inference_mode
from torch._grad_mode import no_grad as no_grad
from torch._grad_mode import set_grad_enabled as set_grad_enabled
