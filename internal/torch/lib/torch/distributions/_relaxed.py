"""Continuous stand-ins for discrete choices, which have gradients (Maddison, Mnih and Teh, 2017)."""

import math

import torch
from torch import Tensor
from torch.distributions import constraints
from torch.distributions._odds import Trials
from torch.distributions.categorical import Categorical
from torch.distributions.distribution import Distribution, Shape
from torch.distributions.transforms import SigmoidTransform
from torch.distributions.utils import clamp_probs


def _uniform(shape: Shape, like: Tensor) -> Tensor:
    return clamp_probs(torch.rand(shape, dtype=like.dtype))


class RelaxedBernoulli(Trials):
    support = constraints.unit_interval
    has_rsample = True

    def __init__(
        self,
        temperature: Tensor | float,
        probs: Tensor | float | None = None,
        logits: Tensor | float | None = None,
        validate_args: bool | None = None,
    ) -> None:
        super().__init__(probs, logits, validate_args)
        self.temperature = temperature

    def rsample(self, sample_shape: Shape = ()) -> Tensor:
        noise = _uniform(self._extended_shape(sample_shape), self.probs).logit()
        return SigmoidTransform()((noise + clamp_probs(self.probs).logit()) / self.temperature)

    def log_prob(self, value: Tensor) -> Tensor:
        self._validate_sample(value)
        squash = SigmoidTransform()
        odds = squash.inv(value)
        noise = self.logits - odds * self.temperature
        stretch = torch.as_tensor(self.temperature).log() - squash.log_abs_det_jacobian(odds, value)
        return squash.log_abs_det_jacobian(noise, noise) + stretch


class RelaxedOneHotCategorical(Distribution):
    support = constraints.simplex
    has_rsample = True

    def __init__(
        self,
        temperature: Tensor | float,
        probs: Tensor | None = None,
        logits: Tensor | None = None,
        validate_args: bool | None = None,
    ) -> None:
        choice = Categorical(probs, logits, validate_args)
        self.temperature, self.probs, self.logits = temperature, choice.probs, choice.logits
        super().__init__(choice.batch_shape, self.logits.shape[-1:], validate_args)

    def rsample(self, sample_shape: Shape = ()) -> Tensor:
        gumbel = -(-_uniform(self._extended_shape(sample_shape), self.logits).log()).log()
        return ((self.logits + gumbel) / self.temperature).softmax(-1)

    def log_prob(self, value: Tensor) -> Tensor:
        self._validate_sample(value)
        (count,), logs = self.event_shape, value.log()
        constant = math.lgamma(count) + (count - 1) * torch.as_tensor(self.temperature).log()
        return ((self.logits - logs * self.temperature).log_softmax(-1) - logs).sum(-1) + constant
