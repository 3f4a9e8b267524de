"""A leaf that is frozen and thawed keeps its hooks, and its place in graphs that were made before."""

import torch

weight, heard = torch.ones(2, requires_grad=True), []
weight.register_hook(lambda grad: grad * 10)
weight.register_post_accumulate_grad_hook(lambda leaf: heard.append(leaf.grad.tolist()))
earlier = (weight * 2).sum()

weight.requires_grad_(False)
assert not (weight * 2).requires_grad
weight.requires_grad_(True)
earlier.backward()
weight.sum().backward()
assert heard == [[20, 20], [30, 30]]
