"""Recurrent layers equal their cells run step by step, and a causal transformer does not see ahead."""

import torch
from checks import raises, same
from torch import nn

torch.manual_seed(0)
x = torch.randn(4, 2, 3)

for whole, cell in [(nn.RNN, nn.RNNCell), (nn.GRU, nn.GRUCell), (nn.LSTM, nn.LSTMCell)]:
    layer, step = whole(3, 5, bidirectional=True), cell(3, 5)
    step.load_state_dict({name: getattr(layer, name + "_l0_reverse") for name in step.state_dict()})
    output, state = layer(x)[0], None
    for time in reversed(range(4)):
        state = step(x[time], state)
        same(output[time, :, 5:], state[0] if cell is nn.LSTMCell else state, tolerance=1e-5)

output, (hidden, cell) = nn.LSTM(3, 5, 2, batch_first=True, proj_size=4)(x)
assert (output.shape, hidden.shape, cell.shape) == ((4, 2, 4), (2, 4, 4), (2, 4, 5))
with raises(RuntimeError, "Expected hidden size"):
    nn.GRU(3, 5)(x, torch.zeros(1, 3, 5))

model = nn.Transformer(3, 1, 1, 2, 8).eval()
mask = model.generate_square_subsequent_mask(4)
same(model(x, x, tgt_mask=mask)[:2], model(x, x[:2], tgt_mask=mask[:2, :2]), tolerance=1e-4)
