"""The multivariate normal distribution."""

import math

import torch
from torch import Tensor
from torch.distributions import constraints
from torch.distributions.distribution import Distribution, Shape
from torch.distributions.utils import lazy_property


class MultivariateNormal(Distribution):
    arg_constraints = {
        "loc": constraints.real_vector,
        "covariance_matrix": constraints.positive_definite,
        "precision_matrix": constraints.positive_definite,
        "scale_tril": constraints.lower_cholesky,
    }
    support = constraints.real_vector
    has_rsample = True

    def __init__(
        self,
        loc: Tensor,
        covariance_matrix: Tensor | None = None,
        precision_matrix: Tensor | None = None,
        scale_tril: Tensor | None = None,
        validate_args: bool | None = None,
    ) -> None:
        forms = {"covariance_matrix": covariance_matrix, "precision_matrix": precision_matrix, "scale_tril": scale_tril}
        given = [(name, matrix) for name, matrix in forms.items() if matrix is not None]
        if len(given) != 1:
            raise ValueError("Exactly one of covariance_matrix or precision_matrix or scale_tril may be specified.")
        name, matrix = given[0]
        if loc.dim() < 1 or matrix.dim() < 2:
            raise ValueError(f"loc must be at least one-dimensional, and {name} at least two-dimensional")

        batch = torch.broadcast_shapes(loc.shape[:-1], matrix.shape[:-2])
        self.loc = loc.expand(*batch, -1)
        setattr(self, name, matrix.expand(*batch, -1, -1))
        super().__init__(batch, loc.shape[-1:], validate_args)
        if precision_matrix is not None:
            matrix = torch.cholesky_inverse(torch.linalg.cholesky(matrix))
        self.scale_tril: Tensor = (torch.linalg.cholesky(matrix) if scale_tril is None else matrix).expand(
            *batch, -1, -1
        )

    @lazy_property
    def covariance_matrix(self) -> Tensor:
        return self.scale_tril @ self.scale_tril.mT

    @lazy_property
    def precision_matrix(self) -> Tensor:
        return torch.cholesky_inverse(self.scale_tril)

    @property
    def mean(self) -> Tensor:
        return self.loc

    @property
    def mode(self) -> Tensor:
        return self.loc

    @property
    def variance(self) -> Tensor:
        return (self.scale_tril**2).sum(-1)

    def rsample(self, sample_shape: Shape = ()) -> Tensor:
        noise = torch.randn(self._extended_shape(sample_shape), dtype=self.loc.dtype)
        return self.loc + (self.scale_tril @ noise.unsqueeze(-1)).squeeze(-1)

    def log_prob(self, value: Tensor) -> Tensor:
        self._validate_sample(value)
        return (self._squared_length((value - self.loc).unsqueeze(-1)) - self._event_shape[0]) / -2 - self.entropy()

    def entropy(self) -> Tensor:
        log_volume = self.scale_tril.diagonal(0, -2, -1).log().sum(-1)
        return log_volume + self._event_shape[0] * math.log(2 * math.pi * math.e) / 2

    def _squared_length(self, columns: Tensor) -> Tensor:
        """The sum of the columns' squared Mahalanobis lengths. One inverse serves all samples."""
        identity = torch.eye(self._event_shape[0], dtype=self.loc.dtype)
        whitening = torch.linalg.solve_triangular(self.scale_tril, identity, upper=False)
        return torch.matmul(whitening, columns).square().sum((-2, -1))
