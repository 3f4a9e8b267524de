"""An event file ends with the bytes that PyTorch's writer gives. Under PyTorch this needs the tensorboard package."""

import sys
from pathlib import Path

import torch
from torch.utils.tensorboard import SummaryWriter

with SummaryWriter(sys.argv[1]) as writer:
    writer.add_scalar("loss/é", torch.tensor(0.25), 300, walltime=2.0)
    writer.add_text("note", "hi", 1, walltime=3.0)
    writer.add_scalars("rate/all", {"train": 1, "test": 2}, 1)

(events,) = Path(sys.argv[1]).glob("events.out.tfevents.*")
assert b"brain.Event:2" in events.read_bytes()
scalar = "1e00000000000000d9dc123209000000000000004010ac022a100a0e0a076c6f73732fc3a9150000803ea015f680"
text = (
    "3a000000000000001295eae209000000000000084010012a2d0a2b0a116e6f74652f746578745f73756d6d617279"
    "420c0807120412020801420268694a080a060a0474657874204f05c9"
)
assert events.read_bytes().hex().endswith(scalar + text)
assert sorted(path.parent.name for path in Path(sys.argv[1]).glob("*/events.*")) == ["rate_all_test", "rate_all_train"]
