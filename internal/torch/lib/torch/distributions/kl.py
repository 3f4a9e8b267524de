"""The Kullback-Leibler divergence, for the pairs of distributions that have a formula."""

import math
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.distributions.bernoulli import Bernoulli
from torch.distributions.beta import Beta
from torch.distributions.categorical import Categorical
from torch.distributions.dirichlet import Dirichlet
from torch.distributions.distribution import Distribution
from torch.distributions.gamma import Gamma
from torch.distributions.gumbel import Gumbel
from torch.distributions.independent import Independent
from torch.distributions.laplace import Laplace
from torch.distributions.log_normal import LogNormal
from torch.distributions.multivariate_normal import MultivariateNormal
from torch.distributions.normal import Normal
from torch.distributions.one_hot_categorical import OneHotCategorical
from torch.distributions.poisson import Poisson
from torch.distributions.transformed_distribution import TransformedDistribution
from torch.distributions.uniform import Uniform
from torch.distributions.utils import _sum_rightmost

Formula = Callable[[Any, Any], Tensor]

_formulas: dict[tuple[type, type], Formula] = {}


def register_kl(type_p: type, type_q: type) -> Callable[[Formula], Formula]:
    def register(formula: Formula) -> Formula:
        _formulas[type_p, type_q] = formula
        return formula

    return register


def kl_divergence(p: Distribution, q: Distribution) -> Tensor:
    """Uses the formula of the nearest classes, p's before q's."""
    for first in type(p).__mro__:
        for second in type(q).__mro__:
            if (first, second) in _formulas:
                return _formulas[first, second](p, q)
    raise _no_formula(p, q)


def _no_formula(p: Distribution, q: Distribution) -> NotImplementedError:
    return NotImplementedError(
        f"No KL(p || q) is implemented for p type {type(p).__name__} and q type {type(q).__name__}"
    )


@register_kl(Normal, Normal)
@register_kl(Laplace, Normal)
@register_kl(Gumbel, Normal)
@register_kl(Uniform, Normal)
@register_kl(Gamma, Normal)
@register_kl(Beta, Normal)
def _from_normal(p: Distribution, q: Normal) -> Tensor:
    spread = (p.variance + (p.mean - q.loc) ** 2) / q.variance
    return (spread - 1) / 2 + (q.entropy() - p.entropy())


@register_kl(MultivariateNormal, MultivariateNormal)
def _multivariate_normals(p: MultivariateNormal, q: MultivariateNormal) -> Tensor:
    spread = q._squared_length(p.scale_tril) + q._squared_length((p.loc - q.loc).unsqueeze(-1))
    return (spread - p.event_shape[0]) / 2 + (q.entropy() - p.entropy())


@register_kl(Laplace, Laplace)
def _laplaces(p: Laplace, q: Laplace) -> Tensor:
    gap = (p.loc - q.loc).abs()
    return (gap + p.scale * torch.exp(-gap / p.scale)) / q.scale - 1 + (q.scale / p.scale).log()


@register_kl(Uniform, Uniform)
def _uniforms(p: Uniform, q: Uniform) -> Tensor:
    return (q.entropy() - p.entropy()).where((q.low <= p.low) & (p.high <= q.high), math.inf)


@register_kl(Gamma, Gamma)
def _gammas(p: Gamma, q: Gamma) -> Tensor:
    a, b = p.concentration, q.concentration
    return (a - b) * a.digamma() + b.lgamma() - a.lgamma() + b * (p.rate / q.rate).log() + a * (q.rate / p.rate - 1)


@register_kl(Dirichlet, Dirichlet)
def _dirichlets(p: Dirichlet, q: Dirichlet) -> Tensor:
    return ((p.concentration - q.concentration) * p._mean_log()).sum(-1) + q._log_normalizer() - p._log_normalizer()


@register_kl(Beta, Beta)
def _betas(p: Beta, q: Beta) -> Tensor:
    return kl_divergence(p._shares, q._shares)


@register_kl(Poisson, Poisson)
def _poissons(p: Poisson, q: Poisson) -> Tensor:
    return torch.xlogy(p.rate, p.rate / q.rate) + q.rate - p.rate


@register_kl(Bernoulli, Bernoulli)
def _bernoullis(p: Bernoulli, q: Bernoulli) -> Tensor:
    impossible = (p.mean > 0) & (q.mean == 0) | (p.mean < 1) & (q.mean == 1)
    return (-q._log_chance(p.mean, 1 - p.mean) - p.entropy()).masked_fill(impossible, math.inf)


@register_kl(Categorical, Categorical)
def _categoricals(p: Categorical, q: Categorical) -> Tensor:
    log_ratios = torch.where(q.probs == 0, math.inf, p.logits - q.logits)
    return (log_ratios.masked_fill(p.probs == 0, 0) * p.probs).sum(-1)


@register_kl(OneHotCategorical, OneHotCategorical)
def _one_hots(p: OneHotCategorical, q: OneHotCategorical) -> Tensor:
    return kl_divergence(p._categorical, q._categorical)


@register_kl(Independent, Independent)
def _independents(p: Independent, q: Independent) -> Tensor:
    if p.reinterpreted_batch_ndims != q.reinterpreted_batch_ndims:
        raise _no_formula(p, q)
    return _sum_rightmost(kl_divergence(p.base_dist, q.base_dist), p.reinterpreted_batch_ndims)


@register_kl(LogNormal, LogNormal)
def _log_normals(p: LogNormal, q: LogNormal) -> Tensor:
    return kl_divergence(p.base_dist, q.base_dist)


@register_kl(TransformedDistribution, TransformedDistribution)
def _transformed(p: TransformedDistribution, q: TransformedDistribution) -> Tensor:
    if p.transforms != q.transforms or p.event_shape != q.event_shape:
        raise _no_formula(p, q)
    return kl_divergence(p.base_dist, q.base_dist)
