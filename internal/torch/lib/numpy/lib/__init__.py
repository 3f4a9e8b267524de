def __getattr__(name: str) -> object:
    if name not in ("format", "npyio", "stride_tricks"):
        raise AttributeError(f"module 'numpy.lib' has no attribute '{name}'")
    return __import__("numpy.lib." + name, fromlist=["__name__"])
