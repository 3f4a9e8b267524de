"""The names in torch that wait for their first use, so that a program pays only for what it needs."""

import sys

_HOMES = {
    "torch._checks": "_assert _assert_async _check _check_index _check_is_size _check_type _check_value _check_with",
    "torch._constants": "__version__ e inf nan newaxis pi",
    "torch._contractions": "einsum tensordot",
    "torch._control_flow": "cond while_loop",
    "torch._distinct": "unique unique_consecutive",
    "torch._functional": (
        "_shape_as_tensor broadcast_shapes chain_matmul get_device_module is_inference is_storage lu norm_except_dim "
        "typename"
    ),
    "torch._lowrank": "pca_lowrank svd_lowrank",
    "torch._legacy": (
        "BFloat16Tensor BoolTensor ByteTensor CharTensor DoubleTensor FloatTensor HalfTensor IntTensor LongTensor "
        "ShortTensor set_default_tensor_type"
    ),
    "torch._settings": (
        "are_deterministic_algorithms_enabled get_default_device get_float32_matmul_precision "
        "get_num_interop_threads is_deterministic_algorithms_warn_only_enabled set_default_device "
        "set_float32_matmul_precision set_flush_denormal set_num_interop_threads use_deterministic_algorithms"
    ),
    "torch.amp.autocast_mode": (
        "autocast clear_autocast_cache get_autocast_cpu_dtype get_autocast_dtype get_autocast_gpu_dtype "
        "is_autocast_cache_enabled is_autocast_cpu_enabled is_autocast_enabled"
    ),
    "torch._numbers": "sym_float sym_int sym_ite sym_max sym_min sym_not sym_sum",
    "torch._ops": "ops",
    "torch.amp.grad_scaler": "GradScaler",
    "torch.autograd.anomaly_mode": "is_anomaly_enabled",
    "torch.compiler": "compile",
    "torch.func": "vmap",
    "torch.random": "get_rng_state initial_seed manual_seed seed set_rng_state",
    "torch.serialization": "load save",
    "torch.sparse": "sparse_bsc_tensor sparse_bsr_tensor sparse_coo_tensor sparse_csc_tensor sparse_csr_tensor",
    "torch.storage": (
        "BFloat16Storage BoolStorage ByteStorage CharStorage ComplexDoubleStorage ComplexFloatStorage DoubleStorage "
        "FloatStorage HalfStorage IntStorage LongStorage ShortStorage TypedStorage"
    ),
}


def _module(name: str) -> object:
    __import__(name)
    return sys.modules[name]


def load(name: str, namespace: dict[str, object]) -> object:
    """Gives a name's value, and keeps it in the namespace."""
    value = namespace[name] = _find(name)
    return value


def _find(name: str) -> object:
    """Gives a name that is listed above, or else the submodule that has it."""
    for home, names in _HOMES.items():
        if name in names.split():
            return getattr(_module(home), name)
    if not name.startswith("__"):
        try:
            return _module("torch." + name)
        except ModuleNotFoundError as error:
            if error.name != "torch." + name:
                raise
    raise AttributeError(f"module 'torch' has no attribute '{name}'")
