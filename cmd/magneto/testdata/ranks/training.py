"""Ranks that each take a share of a batch get the gradients of one that takes it all."""

import copy
import sys

import torch
import torch.distributed as dist
from torch import nn
from torch.distributed.optim import ZeroRedundancyOptimizer
from torch.nn.parallel import DistributedDataParallel as DDP
from torch.testing import assert_close
from torch.utils.checkpoint import checkpoint

dist.init_process_group("gloo")
rank, size = dist.get_rank(), dist.get_world_size()
torch.manual_seed(0)
batch = torch.randn(size * 4, 6)
share = batch[rank * 4 :][:4]


def network(seed, *middle):
    torch.manual_seed(seed)
    return nn.Sequential(nn.Linear(6, 8), *middle, nn.Tanh(), nn.Linear(8, 8), nn.Tanh(), nn.Linear(8, 2))


def backward(model, inputs):
    model(inputs).square().mean().backward()


def same_gradients(model, whole):
    assert_close([p.grad for p in model.parameters()], [p.grad for p in whole.parameters()])


for prepare in (lambda model: model, torch.compile) if "--eager" not in sys.argv else [lambda model: model]:
    # Buckets, weights from the first rank, and accumulation.
    whole, wrapped = network(0), DDP(network(rank), bucket_cap_mb=0.0001)
    model = prepare(wrapped)
    for _ in range(2):
        with wrapped.no_sync():
            backward(model, share + 1)
        backward(model, share)
        backward(whole, batch + 1)
        backward(whole, batch)
        same_gradients(model, whole)

    # Buffers come from the first rank before each call.
    wrapped = DDP(network(0, nn.BatchNorm1d(8)))
    wrapped.module[1].running_var.fill_(rank + 2)
    prepare(wrapped.eval())(share)
    assert wrapped.module[1].running_var.eq(2).all()

    # A parameter that one rank uses, and one that none does.
    class Branching(nn.Module):
        def __init__(self):
            super().__init__()
            self.always, self.once, self.never = (nn.Parameter(torch.ones(6)) for _ in range(3))

        def forward(self, x):
            return (x * self.always).sum() + (self.once.sum() if rank == 1 else 0)

    branching = Branching()
    prepare(DDP(branching, find_unused_parameters=True))(share).backward()
    assert_close([branching.always.grad, branching.once.grad], [batch.sum(0) / size, torch.ones(6) / size])
    assert branching.never.grad is None

    # A model that was frozen for a while, as a GAN's critic is, is still averaged.
    whole, wrapped = network(0), DDP(network(0))
    wrapped.requires_grad_(False).requires_grad_(True)
    backward(prepare(wrapped), share)
    backward(whole, batch)
    same_gradients(wrapped, whole)


class Twice(nn.Module):
    """Gives its layer two gradients in each backward pass."""

    def __init__(self):
        super().__init__()
        self.first, self.layer = network(0), nn.Linear(2, 2)

    def forward(self, x):
        return checkpoint(self.layer, checkpoint(self.layer, self.first(x), use_reentrant=True), use_reentrant=True)


whole, model = Twice(), DDP(Twice(), static_graph=True, bucket_cap_mb=0.00001)
backward(model, share)
backward(whole, batch)
same_gradients(model, whole)

# A sharded optimizer takes the steps of a whole one, and either resumes from the other's state.
whole, model = network(0), DDP(network(0))
plain = torch.optim.AdamW(whole.parameters(), lr=0.1)
for _ in range(2):
    sharded = ZeroRedundancyOptimizer(model.parameters(), torch.optim.AdamW, lr=0.5)
    sharded.load_state_dict(copy.deepcopy(plain.state_dict()))
    for _ in range(2):
        for optimizer, trained, inputs in ((plain, whole, batch), (sharded, model, share)):
            optimizer.param_groups[0]["lr"] *= 0.5
            optimizer.zero_grad()
            backward(trained, inputs)
            optimizer.step()
    assert_close(list(model.parameters()), list(whole.parameters()))
    assert 0 < len(sharded.optim.state) < len(plain.state)
sharded.consolidate_state_dict()
if rank == 0:
    assert_close(sharded.state_dict()["state"], plain.state_dict()["state"])
dist.destroy_process_group()
