"""Trains for six steps from its last checkpoint, and prints each loss. Its argument names a way to fail at step 3."""

import datetime
import os
import signal
import subprocess
import sys
import time

import torch
import torch.distributed as dist
from torch import nn

fault = sys.argv[1]
dist.init_process_group("gloo", timeout=datetime.timedelta(seconds=3 if fault == "hang" else 120))
rank = dist.get_rank()
torch.manual_seed(rank)
width = 9 if fault == "differ" and rank == 1 else 8
model = nn.parallel.DistributedDataParallel(nn.Sequential(nn.Linear(4, width), nn.Tanh(), nn.Linear(width, 1)))
if fault == "unused":
    model.module[0].register_forward_hook(lambda module, inputs, output: output.detach())
optimizer = torch.optim.Adam(model.parameters(), lr=0.1)


def die(*args):
    os.kill(os.getpid(), signal.SIGKILL)


def die_once_saving():
    """A save writes beside the old file, so a second name shows that it has begun."""
    subprocess.Popen(["sh", "-c", f"while set -- * .[!.]*; [ ! -e \"$2\" ]; do :; done; kill -9 {os.getpid()}"])
    return torch.zeros(50_000_000)


first = 0
if os.path.exists("last.pt"):
    saved = torch.load("last.pt")
    model.load_state_dict(saved["model"])
    optimizer.load_state_dict(saved["optimizer"])
    first = saved["step"] + 1

for step in range(first, 6):
    failing = fault if step == 3 else None
    x = torch.randn(8, 4, generator=torch.Generator().manual_seed(step * 10 + rank))
    if rank == 1 and failing == "step":
        model.module[0].weight.register_hook(die)
    elif rank == 1 and failing == "raise":
        raise KeyError("a fault of rank 1")
    elif rank == 1 and failing == "hang":
        time.sleep(600)
    optimizer.zero_grad()
    loss = (model(x) - x.sum(1, keepdim=True)).square().mean()
    loss.backward()
    optimizer.step()
    if rank == 0:
        state = {"model": model.state_dict(), "optimizer": optimizer.state_dict(), "step": step}
        torch.save(state | {"tail": die_once_saving() if failing == "save" else None}, "last.pt")
        if failing == "save":
            die()  # the watcher was too slow
        print(step, loss.item(), flush=True)
    dist.barrier()
