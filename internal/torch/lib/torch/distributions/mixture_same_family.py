"""Mixtures."""

from torch import Tensor
from torch.distributions.categorical import Categorical
from torch.distributions.distribution import Distribution, Shape


class MixtureSameFamily(Distribution):
    """Picks, by a categorical distribution, along the last dimension of the components' batch."""

    def __init__(
        self, mixture_distribution: Categorical, component_distribution: Distribution, validate_args: bool | None = None
    ) -> None:
        batch = component_distribution.batch_shape
        if batch[-1:] != mixture_distribution.param_shape[-1:]:
            raise ValueError(
                f"there are {mixture_distribution.param_shape[-1]} weights for components of shape {batch}"
            )
        self.mixture_distribution, self.component_distribution = mixture_distribution, component_distribution
        self._axis = -1 - len(component_distribution.event_shape)
        super().__init__(batch[:-1], component_distribution.event_shape, validate_args)

    @property
    def mean(self) -> Tensor:
        return self._average(self.component_distribution.mean)

    @property
    def variance(self) -> Tensor:
        components = self.component_distribution
        return self._average(components.variance + (components.mean - self.mean.unsqueeze(self._axis)) ** 2)

    def sample(self, sample_shape: Shape = ()) -> Tensor:
        picks = self.mixture_distribution.expand(self._batch_shape).sample(sample_shape)
        picks = picks.reshape(picks.shape + (1,) * -self._axis)
        return self.component_distribution.sample(sample_shape).take_along_dim(picks, self._axis).squeeze(self._axis)

    def log_prob(self, value: Tensor) -> Tensor:
        each = self.component_distribution.log_prob(value.unsqueeze(self._axis))
        return (each + self.mixture_distribution.logits).logsumexp(-1)

    def cdf(self, value: Tensor) -> Tensor:
        return self._average(self.component_distribution.cdf(value.unsqueeze(-1)))

    def _average(self, values: Tensor) -> Tensor:
        weights = self.mixture_distribution.probs
        return (values * weights.reshape(weights.shape + (1,) * len(self._event_shape))).sum(self._axis)
