"""Each exchange, at once and in the background, on any number of ranks above one."""

import os

import torch
import torch.distributed as dist

dist.init_process_group("gloo")
rank, size = dist.get_rank(), dist.get_world_size()
assert [int(os.environ[name]) for name in ("RANK", "LOCAL_RANK", "WORLD_SIZE")] == [rank, rank, size]
ranks, total = torch.arange(size), size * (size - 1) // 2


def exchanges(call):
    for dtype in (torch.float, torch.double, torch.bfloat16, torch.half, torch.long, torch.int8, torch.cfloat):
        x = torch.full((2, 3), rank).to(dtype).t()
        call(dist.all_reduce, x)
        assert x.eq(total).all() and x.dtype == dtype

    for op, expected in {"MAX": size, "MIN": 1, "PRODUCT": int((ranks + 1).prod()), "BAND": 0}.items():
        call(dist.all_reduce, x := torch.tensor(rank + 1), getattr(dist.ReduceOp, op))
        assert x == expected
    call(dist.all_reduce, x := torch.tensor([float(rank)]), dist.ReduceOp.AVG)
    assert x == total / size
    call(dist.all_reduce, x := torch.tensor([True, rank == 1, False]))
    assert x.tolist() == [True, True, False]
    call(dist.all_reduce, torch.empty(0))

    call(dist.reduce, x := torch.tensor([rank]), 1)
    assert x == total or rank != 1
    call(dist.broadcast, x := torch.full((300_000,), rank, dtype=torch.bfloat16), 1)
    assert x.eq(1).all()

    call(dist.all_gather, parts := [torch.empty(2) for _ in ranks], torch.full((2,), float(rank)))
    assert torch.stack(parts)[:, 1].equal(ranks.float())
    call(dist.all_gather_into_tensor, x := torch.empty_like(ranks), torch.tensor([rank]))
    assert x.equal(ranks)
    parts = [torch.tensor(0) for _ in ranks] if rank == 1 else None
    call(dist.gather, torch.tensor(rank), parts, 1)
    assert rank != 1 or torch.stack(parts).equal(ranks)
    call(dist.scatter, x := torch.tensor(0), list(ranks * 2) if rank == 0 else None)
    assert x == 2 * rank
    call(dist.reduce_scatter, x := torch.tensor([0]), list((ranks + rank).split(1)))
    assert x == rank * size + total
    call(dist.reduce_scatter_tensor, x, ranks)
    assert x == rank * size

    call(dist.all_to_all_single, x := torch.empty_like(ranks), ranks + 10 * rank)
    assert x.equal(rank + 10 * ranks)
    x, rows = torch.empty(total + size, 2), torch.full((size * (rank + 1), 2), float(rank))
    call(dist.all_to_all_single, x, rows, (ranks + 1).tolist(), [rank + 1] * size)
    assert x[:, 0].equal(ranks.repeat_interleave(ranks + 1).float())
    call(dist.barrier)


exchanges(lambda collective, *args: collective(*args))
exchanges(lambda collective, *args: collective(*args, async_op=True).wait())
exchanges(lambda collective, *args: collective(*args, async_op=True).get_future().then(lambda f: f.value()).wait())

# Work that no one waits for is done by the time that a later collective is.
dist.all_reduce(forgotten := torch.ones(100_000), dist.reduce_op.SUM, async_op=True)
dist.all_reduce(torch.ones(1))
assert forgotten.eq(size).all()

before, after, x = (rank - 1) % size, (rank + 1) % size, torch.zeros(2)
for work in dist.batch_isend_irecv([dist.P2POp(dist.isend, x + rank, after), dist.P2POp(dist.irecv, x, before)]):
    work.wait()
assert x.eq(before).all()

# Many exchanges that are under way at once keep their order.
sums, messages = [torch.tensor([float(turn)]) for turn in range(20)], torch.zeros(20, 1)
works = [dist.irecv(message, before) for message in messages]
works += [dist.isend(torch.tensor([float(turn)]), after) for turn in range(20)]
works += [dist.all_reduce(each, async_op=True) for each in sums]
for work in reversed(works):
    work.wait()
assert messages.flatten().equal(torch.arange(20.0)) and torch.cat(sums).equal(torch.arange(20.0) * size)

if rank == 1:
    dist.send(torch.ones(2), 0, tag=7)
    dist.send_object_list(["text", {1: 2}], 0)
elif rank == 0:
    assert dist.recv(x, tag=7) == 1 and x.eq(1).all()
    assert dist.recv_object_list(objects := [None, None], 1) == 1 and objects == ["text", {1: 2}]

dist.all_gather_object(objects := [None] * size, {"é" * rank: torch.tensor(rank)})
assert objects == [{"é" * other: other} for other in range(size)]
dist.broadcast_object_list(objects := [rank, None], src=1)
assert objects == [1, None]
dist.gather_object(str(rank), objects := [None] * size if rank == 0 else None)
assert rank or objects == [str(other) for other in range(size)]
dist.scatter_object_list(objects := [None], [[other] for other in range(size)])
assert objects == [[rank]]

last_two, first = dist.new_group([size - 2, size - 1]), dist.new_group([0])
assert dist.get_rank(last_two) == max(rank - size + 2, -1) and dist.get_world_size(first) == (-1 if rank else 1)
if rank >= size - 2:
    dist.broadcast(x := torch.tensor(rank), size - 1, last_two)
    assert x == size - 1
dist.monitored_barrier()
dist.destroy_process_group()
