"""Weights come from the cache, and entry points from a folder."""

import os
import sys

import torch
from checks import same

folder = sys.argv[1]
torch.hub.set_dir(folder)
os.makedirs(f"{folder}/checkpoints")
torch.save({"w": torch.ones(1)}, f"{folder}/checkpoints/net-1a.pth")
same(torch.hub.load_state_dict_from_url("file:///absent/net-1a.pth?raw=1")["w"], [1.0])

with open(f"{folder}/hubconf.py", "w") as file:
    file.write("def wide(width):\n    return [0] * width\n")
assert torch.hub.load(folder, "wide", width=2, source="local") == [0, 0]
