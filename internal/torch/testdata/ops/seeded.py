"""A seed gives the numbers that it gives in PyTorch. The draws form one stream, so each also checks the last."""

import torch
from checks import raises, same

torch.manual_seed(11)
same(torch.rand(3), [0.1490417, 0.4865531, 0.9856615], tolerance=1e-6)
same(torch.rand(3, dtype=torch.float64), [0.3472116, 0.5487937, 0.0275023], tolerance=1e-6)
same(torch.rand(3, dtype=torch.bfloat16), [0.9257812, 0.2695312, 0.78125], tolerance=1e-6)
same(torch.randn(3), [0.2461847, 0.4839253, 0.4504178], tolerance=1e-6)
same(torch.randn(21)[-3:], [0.1458629, -0.6388277, 1.3265953], tolerance=1e-6)
same(torch.randn(21, dtype=torch.float64)[-3:], [-2.2000087, -1.0966042, -1.3001699], tolerance=1e-6)
same(torch.randn(21, dtype=torch.float16)[-3:], [-0.3212891, -0.7929688, 0.2246094], tolerance=1e-6)
same(torch.empty(3, 6).t().normal_(1, 2)[0], [-0.9136668, 1.9306736, 1.0796976], tolerance=1e-6)
same(torch.empty(3).exponential_(2), [0.0025958, 0.3928318, 0.0460018], tolerance=1e-6)
same(torch.empty(8).bernoulli_(0.4), [0, 0, 1, 1, 0, 0, 1, 1])
same(torch.bernoulli(torch.full((8,), 0.4)), [0, 1, 1, 0, 1, 1, 0, 0])
same(torch.randint(-5, 1000, (3,)), [106, 788, 364])
same(torch.randint(2**40, (2,)), [187678911198, 1038442051064])
same(torch.randperm(6), [1, 0, 2, 4, 3, 5])
same(torch.multinomial(torch.arange(9.0), 1), [8])
same(torch.multinomial(torch.arange(9.0), 4), [6, 8, 3, 7])
same(torch.multinomial(torch.arange(9.0), 4, replacement=True), [3, 5, 6, 4])

state = torch.get_rng_state()
assert (len(state), state.sum().item()) == (5056, 324599)
own = torch.Generator()
own.set_state(state)
same(torch.randn(3, generator=own), torch.randn(3))

with raises(RuntimeError):
    own.set_state(state[1:].clone())
with raises(RuntimeError, "probability tensor contains"):
    torch.multinomial(torch.tensor([1.0, -1.0]), 1)
with raises(RuntimeError, "less than 'to'"):
    torch.randint(3, 3, (1,))
with raises(RuntimeError, "std >= 0"):
    torch.empty(2).normal_(0, -1)
