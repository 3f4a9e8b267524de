"""PyTorch's libraries for other devices. None is available, and their switches have no effect."""

import sys
from types import ModuleType, SimpleNamespace


def _absent(name: str, **switches: object) -> ModuleType:
    module = sys.modules[f"{__name__}.{name}"] = ModuleType(f"{__name__}.{name}")
    vars(module).update(switches, is_available=lambda: False, is_built=lambda: False)
    return module


cuda = _absent("cuda", matmul=SimpleNamespace(allow_tf32=False))
cudnn = _absent("cudnn", enabled=True, benchmark=False, deterministic=False, allow_tf32=True, version=lambda: None)
mha = _absent("mha", get_fastpath_enabled=lambda: False, set_fastpath_enabled=lambda value: None)
mkl = _absent("mkl")
mkldnn = _absent("mkldnn", enabled=True)
mps = _absent("mps")
nnpack = _absent("nnpack")
openmp = _absent("openmp")
opt_einsum = _absent("opt_einsum", enabled=False, strategy=None)
quantized = _absent("quantized", engine="none", supported_engines=["none"])
cpu = _absent("cpu", get_cpu_capability=lambda: "DEFAULT")


def _no_effect(*args: object, **kwargs: object) -> object:
    from contextlib import nullcontext

    return nullcontext()


vars(cudnn).update(flags=_no_effect)
vars(cuda).update(sdp_kernel=_no_effect)
vars(cuda).update({f"enable_{kernel}_sdp": _no_effect for kernel in ("cudnn", "flash", "math", "mem_efficient")})
vars(cuda).update({f"{kernel}_sdp_enabled": lambda: True for kernel in ("cudnn", "flash", "math", "mem_efficient")})
