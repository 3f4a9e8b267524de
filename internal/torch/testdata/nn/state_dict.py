"""State is saved under dotted names, and loading says what does not fit."""

import torch
from checks import raises, same
from torch import nn


def build():
    return nn.Sequential(nn.Linear(2, 2), nn.BatchNorm1d(2))


source, model = build(), build()
state = source.state_dict()
assert list(state) == [
    "0.weight",
    "0.bias",
    "1.weight",
    "1.bias",
    "1.running_mean",
    "1.running_var",
    "1.num_batches_tracked",
]
assert not state["0.weight"].requires_grad and source.state_dict(keep_vars=True)["0.weight"] is source[0].weight

weight = model[0].weight
assert repr(model.load_state_dict(state)) == "<All keys matched successfully>"
assert model[0].weight is weight
same(weight, source[0].weight)
model.load_state_dict(state, assign=True)
assert model[0].weight is not weight and model[0].weight.requires_grad

# A plain dictionary has no version, so it may be older than the count of batches.
model.load_state_dict({key: value for key, value in state.items() if "tracked" not in key})

state["0.extra"], state["2.weight"] = state.pop("0.bias"), weight
assert model.load_state_dict(state, strict=False) == (["0.bias"], ["2.weight", "0.extra"])
with raises(RuntimeError, 'Missing key(s) in state_dict: "0.bias"'):
    model.load_state_dict(state)
with raises(RuntimeError, "size mismatch for 0.weight"):
    model.load_state_dict({"0.weight": torch.ones(3, 2)}, strict=False)


class Counter(nn.Module):
    steps = 0

    def get_extra_state(self):
        return self.steps

    def set_extra_state(self, state):
        self.steps = state


counter = Counter()
counter.register_load_state_dict_pre_hook(lambda module, state, *rest: state.update(_extra_state=state.pop("old")))
counter.load_state_dict({"old": 7})
assert counter.state_dict() == {"_extra_state": 7}
