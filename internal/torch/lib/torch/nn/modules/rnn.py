"""Recurrent layers. A state is a tuple: the hidden values, and for an LSTM the cell values too."""

from __future__ import annotations

import torch
from torch import Tensor
from torch._C import _nn
from torch.nn import functional as F
from torch.nn import init
from torch.nn.modules.module import Module
from torch.nn.modules.utils import describe
from torch.nn.parameter import Parameter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    State = Sequence[Tensor]

_GATES = {"RNN_TANH": 1, "RNN_RELU": 1, "GRU": 3, "LSTM": 4}
_WEIGHTS = ("weight_ih", "weight_hh", "bias_ih", "bias_hh", "weight_hr")


def _step(mode: str, from_input: Tensor, state: State, weight: Tensor, bias: Tensor | None) -> State:
    """Advances a state, given the input's share of each gate."""
    from_state = F.linear(state[0], weight, bias)
    if mode == "LSTM":
        return _nn._lstm_gates(from_input, from_state, state[1])
    if mode == "GRU":
        return (_nn._gru_gates(from_input, from_state, state[0]),)
    total = from_input + from_state
    return (total.tanh() if mode == "RNN_TANH" else total.relu(),)


def _sweep(
    mode: str, sequence: Tensor, batches: list[int] | None, state: State, weights: Sequence[Any], reverse: bool
) -> tuple[Tensor, State]:
    """Runs one layer in one direction. The inputs' share of all the steps is one product."""
    weight_ih, weight_hh, bias_ih, bias_hh, weight_hr = weights
    order = slice(None, None, -1 if reverse else 1)
    shares, outputs = F.linear(sequence, weight_ih, bias_ih), []
    for from_input in (shares.split(batches) if batches else shares.unbind())[order]:
        # In a packed batch, the sequences that have no such step keep their state.
        running = [part[: len(from_input)] for part in state] if batches else state
        running = _step(mode, from_input, running, weight_hh, bias_hh)
        if weight_hr is not None:
            running = F.linear(running[0], weight_hr), running[1]
        outputs.append(running[0])
        state = [torch.cat([new, old[len(new) :]]) for new, old in zip(running, state)] if batches else running
    return (torch.cat if batches else torch.stack)(outputs[order]), state


def _run_layers(
    mode: str, x: Tensor, batches: list[int] | None, first: State, layers: Sequence[Any], dropout: float, training: bool
) -> tuple[Tensor, State]:
    """Each layer has, for each direction, the tensors that _WEIGHTS names or None."""
    last: list[State] = []
    for layer in layers:
        x = F.dropout(x, dropout, training) if last else x
        directions = []
        for direction, weights in enumerate(layer):
            output, state = _sweep(mode, x, batches, [part[len(last)] for part in first], weights, direction == 1)
            directions.append(output)
            last.append(state)
        x = torch.cat(directions, -1)
    return x, [torch.stack(parts) for parts in zip(*last)]


def _plain_mode(nonlinearity: str) -> str:
    if nonlinearity not in ("tanh", "relu"):
        raise ValueError(f"Unknown nonlinearity {nonlinearity!r}. Select from 'tanh' or 'relu'.")
    return "RNN_" + nonlinearity.upper()


class _Recurrent(Module):
    mode: str
    # The settings that are printed when they differ from these.
    _defaults: dict[str, Any]

    def __init__(self, input_size: int, hidden_size: int, bias: bool) -> None:
        super().__init__()
        self.input_size, self.hidden_size, self.bias = input_size, hidden_size, bias

    def _add_weights(self, suffix: str, gates: int, inputs: int, projected: int, **factory: Any) -> None:
        rows = gates * self.hidden_size
        shapes: dict[str, Any] = {"weight_ih": (rows, inputs), "weight_hh": (rows, projected or self.hidden_size)}
        if self.bias:
            shapes.update(bias_ih=(rows,), bias_hh=(rows,))
        if projected:
            shapes.update(weight_hr=(projected, self.hidden_size))
        for name, shape in shapes.items():
            self.register_parameter(name + suffix, Parameter(torch.empty(shape, **factory)))

    def reset_parameters(self) -> None:
        bound = self.hidden_size**-0.5 if self.hidden_size else 0
        for parameter in self.parameters():
            init.uniform_(parameter, -bound, bound)

    def _check_input(self, input: Tensor, unbatched_rank: int) -> None:
        if input.dim() - unbatched_rank not in (0, 1):
            ranks = f"{unbatched_rank}D or {unbatched_rank + 1}D"
            raise ValueError(f"{self._get_name()}: Expected input to be {ranks}, got {input.dim()}D instead")
        if input.size(-1) != self.input_size:
            raise RuntimeError(
                f"input.size(-1) must be equal to input_size. Expected {self.input_size}, got {input.size(-1)}"
            )

    def _first_state(self, given: Any, input: Tensor, leading: Sequence[int], projected: int = 0) -> State:
        widths = [projected or self.hidden_size, self.hidden_size][: 2 if self.mode == "LSTM" else 1]
        shapes = [(*leading, width) for width in widths]
        if given is None:
            return [input.new_zeros(shape) for shape in shapes]
        state: State = given if self.mode == "LSTM" else (given,)
        if [tuple(part.shape) for part in state] != shapes:
            raise RuntimeError(f"Expected hidden size {shapes}, got {[list(part.shape) for part in state]}")
        return state

    def _as_result(self, state: State) -> Any:
        return tuple(state) if self.mode == "LSTM" else state[0]

    def extra_repr(self) -> str:
        changed = [
            describe(self, [name]) for name, usual in self._defaults.items() if getattr(self, name, usual) != usual
        ]
        return ", ".join([str(self.input_size), str(self.hidden_size), *changed])


class RNNBase(_Recurrent):
    _defaults = dict(proj_size=0, num_layers=1, bias=True, batch_first=False, dropout=0, bidirectional=False)

    def __init__(
        self,
        mode: str,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        bias: bool = True,
        batch_first: bool = False,
        dropout: float = 0.0,
        bidirectional: bool = False,
        proj_size: int = 0,
        device: Any = None,
        dtype: torch.dtype | None = None,
    ) -> None:
        if mode not in _GATES:
            raise ValueError(f"Unrecognized RNN mode: {mode}")
        if hidden_size <= 0 or num_layers <= 0 or not 0 <= dropout <= 1:
            raise ValueError("hidden_size and num_layers must be greater than zero, and dropout in [0, 1]")
        if not 0 <= proj_size < (hidden_size if mode == "LSTM" else 1):
            raise ValueError("proj_size is for LSTM only, and has to be smaller than hidden_size")
        super().__init__(input_size, hidden_size, bias)
        self.mode, self.num_layers, self.batch_first = mode, num_layers, batch_first
        self.dropout, self.bidirectional, self.proj_size = float(dropout), bidirectional, proj_size

        self._all_weights: list[list[str]] = []
        for layer in range(num_layers):
            inputs = (proj_size or hidden_size) * (1 + bidirectional) if layer else input_size
            for suffix in self._suffixes(layer):
                self._add_weights(suffix, _GATES[mode], inputs, proj_size, device=device, dtype=dtype)
                self._all_weights.append([name for name in self._parameters if name.endswith(suffix)])
        self.reset_parameters()

    def __getstate__(self) -> dict[str, Any]:
        """Has the flat lists that PyTorch expects in a layer that it unpickles."""
        names = [name for names in self._all_weights for name in names]
        weights = [self._parameters.get(name) for name in names]
        return super().__getstate__() | {"_flat_weights_names": names, "_flat_weights": weights}

    def _suffixes(self, layer: int) -> list[str]:
        return [f"_l{layer}", f"_l{layer}_reverse"][: 1 + self.bidirectional]

    def flatten_parameters(self) -> None:
        """Only cuDNN needs the weights in one block."""

    @property
    def all_weights(self) -> list[list[Tensor]]:
        return [[getattr(self, name) for name in names] for names in self._all_weights]

    def _run_layers(self, x: Tensor, batches: list[int] | None, first: State) -> tuple[Tensor, State]:
        layers = [
            [[getattr(self, name + suffix, None) for name in _WEIGHTS] for suffix in self._suffixes(layer)]
            for layer in range(self.num_layers)
        ]
        return _run_layers(self.mode, x, batches, first, layers, self.dropout, self.training)

    def _initial(self, hx: Any, x: Tensor, batch: Sequence[int]) -> State:
        self._check_input(x, 2)
        return self._first_state(hx, x, (self.num_layers * (1 + self.bidirectional), *batch), self.proj_size)

    def _forward_packed(self, input: Any, hx: Any) -> tuple[Any, Any]:
        def reordered(state: State, order: Tensor | None) -> State:
            return state if order is None else [part.index_select(1, order) for part in state]

        batches = input.batch_sizes.tolist()
        first = reordered(self._initial(hx, input.data, batches[:1]), input.sorted_indices)
        output, last = self._run_layers(input.data, batches, first)
        return input._replace(data=output), self._as_result(reordered(last, input.unsorted_indices))

    def forward(self, input: Any, hx: Any = None) -> tuple[Any, Any]:
        if isinstance(input, tuple):
            return self._forward_packed(input, hx)
        swap = self.batch_first and input.dim() == 3
        x = input.transpose(0, 1) if swap else input
        first = self._initial(hx, x, x.shape[1:-1])
        if x.size(0) == 0:
            raise RuntimeError("Expected sequence length to be larger than 0 in RNN")
        output, last = self._run_layers(x, None, first)
        return output.transpose(0, 1) if swap else output, self._as_result(last)


class RNN(RNNBase):
    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        nonlinearity: str = "tanh",
        *args: Any,
        **kwargs: Any,
    ) -> None:
        super().__init__(_plain_mode(nonlinearity), input_size, hidden_size, num_layers, *args, **kwargs)
        self.nonlinearity = nonlinearity


class LSTM(RNNBase):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__("LSTM", *args, **kwargs)


class GRU(RNNBase):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__("GRU", *args, **kwargs)


class RNNCellBase(_Recurrent):
    _defaults = dict(bias=True, nonlinearity="tanh")

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        bias: bool,
        num_chunks: int,
        device: Any = None,
        dtype: torch.dtype | None = None,
    ) -> None:
        super().__init__(input_size, hidden_size, bias)
        self._add_weights("", num_chunks, input_size, 0, device=device, dtype=dtype)
        for name in () if bias else ("bias_ih", "bias_hh"):
            self.register_parameter(name, None)
        self.reset_parameters()

    def forward(self, input: Tensor, hx: Any = None) -> Any:
        self._check_input(input, 1)
        state = self._first_state(hx, input, input.shape[:-1])
        from_input = F.linear(input, self.weight_ih, self.bias_ih)
        return self._as_result(_step(self.mode, from_input, state, self.weight_hh, self.bias_hh))


class RNNCell(RNNCellBase):
    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        bias: bool = True,
        nonlinearity: str = "tanh",
        *args: Any,
        **kwargs: Any,
    ) -> None:
        super().__init__(input_size, hidden_size, bias, 1, *args, **kwargs)
        self.mode, self.nonlinearity = _plain_mode(nonlinearity), nonlinearity

    def __setstate__(self, state: dict[str, Any]) -> None:
        """PyTorch's cell has no mode."""
        super().__setstate__(state)
        self.mode = _plain_mode(self.nonlinearity)


class _GatedCell(RNNCellBase):
    def __init__(self, input_size: int, hidden_size: int, bias: bool = True, *args: Any, **kwargs: Any) -> None:
        super().__init__(input_size, hidden_size, bias, _GATES[self.mode], *args, **kwargs)


class LSTMCell(_GatedCell):
    mode = "LSTM"


class GRUCell(_GatedCell):
    mode = "GRU"
