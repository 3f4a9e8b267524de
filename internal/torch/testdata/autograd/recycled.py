"""What a compiled graph saves is reused by later calls only once no backward pass can want it."""

import torch


def loss(x, w):
    return ((x @ w).tanh() @ w).sin().sum()


torch.manual_seed(0)
w = (torch.randn(64, 64) / 8).requires_grad_()
batches = [torch.randn(300, 64) for _ in range(3)]
expected = [torch.autograd.grad(loss(x, w), w)[0] for x in batches]
compiled = torch.compile(loss, fullgraph=True)

kept = compiled(batches[0], w)
for _ in range(3):
    assert torch.allclose(torch.autograd.grad(kept, w, retain_graph=True)[0], expected[0], atol=1e-3)
    pending = [compiled(x, w) for x in batches]
    for result, want in zip(pending, expected):
        assert torch.allclose(torch.autograd.grad(result, w)[0], want, atol=1e-3)
