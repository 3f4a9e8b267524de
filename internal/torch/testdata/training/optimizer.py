"""Groups, hooks and refusals of the base class."""

import copy

import torch
from checks import raises, same
from torch import nn, optim

model = nn.Linear(2, 1)
for error, text, params in [
    (TypeError, "iterable of Tensors or dicts", model.weight),
    (ValueError, "empty parameter list", []),
    (TypeError, "can only optimize Tensors", [1.0]),
    (ValueError, "non-leaf", [model.weight * 2]),
    (TypeError, "ordered collections", [{"params": {model.weight}}]),
    (ValueError, "more than one parameter group", [{"params": model.bias}, {"params": model.parameters()}]),
    (ValueError, "with/without names", [("weight", model.weight), model.bias]),
]:
    with raises(error, text):
        optim.SGD(params)
for kind, options, text in [
    (optim.SGD, dict(lr=-1), "Invalid learning rate: -1"),
    (optim.SGD, dict(nesterov=True), "Nesterov"),
    (optim.Adam, dict(betas=(0.9, 1.0)), "index 1"),
    (optim.AdamW, dict(eps=float("nan")), "epsilon"),
    (optim.Adadelta, dict(rho=2), "rho"),
]:
    with raises(ValueError, text):
        kind(model.parameters(), **options)

named = optim.Adam(model.named_parameters())
assert named.state_dict()["param_groups"][0]["param_names"] == ["weight", "bias"]
assert repr(named).startswith("Adam (\nParameter Group 0\n    amsgrad: False\n    betas: (0.9, 0.999)\n")
with raises(ValueError, "doesn't match the size"):
    named.load_state_dict(optim.Adam([model.bias]).state_dict())


class Sign(optim.Optimizer):
    def __init__(self, params):
        super().__init__(params, {"lr": 0.5})

    @torch.no_grad()
    def step(self, closure=None):
        for group in self.param_groups:
            for param in group["params"]:
                param -= group["lr"] * param.grad.sign()
        return closure


x = torch.ones(2, requires_grad=True)
x.grad = torch.tensor([3.0, -1.0])
sign, events = Sign([x]), []
with sign.register_step_pre_hook(lambda _, args, kwargs: (args, {"closure": "given"})):
    sign.register_step_post_hook(lambda *_: events.append(x.tolist()))
    assert sign.step() == "given"
assert sign.step() is None and events == [[0.5, 1.5], [0.0, 2.0]]

sign.register_state_dict_post_hook(lambda _, state: state | {"order": state["order"] + "b"})
sign.register_state_dict_post_hook(lambda _, state: state | {"order": "a"}, prepend=True)
sign.register_load_state_dict_pre_hook(lambda _, state: events.append(state.pop("order")))
saved = sign.state_dict()
sign.load_state_dict(saved)
assert events[-1] == saved["order"] == "ab"

grad = x.grad
sign.zero_grad(set_to_none=False)
assert x.grad is grad and not grad.any()
sign.zero_grad()
assert x.grad is None

# A copy owns other parameters, and loaded state takes its parameter's dtype.
x.grad = torch.ones(2)
adam = optim.Adam([x], 1.0)
twin = copy.deepcopy(adam)
adam.step()
same(twin.param_groups[0]["params"][0], [0.0, 2.0])
narrow = torch.ones(2, dtype=torch.bfloat16, requires_grad=True)
other = optim.Adam([narrow])
other.load_state_dict(adam.state_dict())
assert [value.dtype for value in other.state[narrow].values()] == [torch.float32, torch.bfloat16, torch.bfloat16]

# A step is a write that a pending backward pass notices.
loss = (x * x).sum()
adam.step()
with raises(RuntimeError, "inplace operation"):
    loss.backward()
