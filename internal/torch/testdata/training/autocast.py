"""Autocast narrows products, widens losses, and leaves alone what PyTorch computes in one kernel."""

import torch
import torch.nn.functional as F

wide = torch.rand(2, 2, requires_grad=True)
narrow, index = wide.detach().bfloat16(), torch.arange(2)
RESULTS = {
    torch.bfloat16: """
        wide @ wide; F.linear(narrow, wide, wide[0]); F.conv1d(wide, wide[..., None]); narrow.softmax(0)
        torch.einsum('ij,jk', wide, narrow); torch.tensordot(wide, wide, 1); F.pad(narrow, (1, 1))
        F.scaled_dot_product_attention(wide, wide, narrow); narrow.index_copy(0, index, narrow)""",
    torch.float32: """
        F.cross_entropy(narrow, index); F.mse_loss(narrow, wide); narrow.prod(); F.pad(narrow, (1, 1), 'reflect')
        F.bilinear(wide, wide, wide[None]); wide.mv(wide[0]); wide.detach().clone().addmm_(wide, wide)
        narrow.index_copy(0, index, wide); torch.cat([narrow, wide]); torch.linalg.svdvals(narrow)""",
    torch.float64: "wide.double() @ wide.double()",
}
with torch.autocast("cpu"):
    for dtype, calls in RESULTS.items():
        for call in calls.strip().replace("\n", ";").split(";"):
            assert eval(call.strip()).dtype == dtype, call
    loss = F.mse_loss(wide @ wide, wide)
loss.backward()
assert wide.grad.dtype == torch.float32

with torch.autocast("cpu", torch.float16):
    assert torch.compile(lambda x: x @ x, backend="eager")(wide).dtype == torch.float16
