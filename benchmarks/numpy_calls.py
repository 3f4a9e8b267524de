"""Times, on the processor, the NumPy calls that data code makes. Run it under Magneto and under CPython."""

import time
import timeit

import numpy as np

SETUP = {"np": np, "a": np.arange(16.0), "large": np.arange(1e6), "s": np.float64(2), "items": list(range(16))}
CALLS = [
    "a[3]",
    "s * 2",
    "np.sqrt(2.0)",
    "a[2:9]",
    "a + a",
    "a * 2",
    "a.mean()",
    "a.astype(np.int64)",
    "np.array(items)",
    "np.stack([a, a])",
    "np.random.rand()",
    "np.random.randint(9)",
    "large * 2",
    "large.sum()",
    "np.random.randn(100000)",
]

for call in CALLS:
    timer = timeit.Timer(call, timer=time.process_time, globals=SETUP)
    count = 5 if "large" in call or "randn" in call else 10000
    print(f"{call:26}{min(timer.repeat(3, count)) / count * 1e6:10.2f} us")
