"""Any setting may be set here, and has no effect."""

from types import SimpleNamespace

cpp, cuda, trace, triton = (SimpleNamespace() for _ in range(4))

# Those that programs read back.
coordinate_descent_tuning = max_autotune = False
fx_graph_cache = True
triton.cudagraphs = triton.cudagraph_trees = triton.unique_kernel_names = False
