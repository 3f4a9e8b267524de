"""Randomized decompositions (Halko, Martinsson and Tropp, 2011)."""

import torch
from torch import Tensor


def svd_lowrank(A: Tensor, q: int | None = 6, niter: int | None = 2, M: Tensor | None = None) -> tuple[Tensor, ...]:
    centred = A if M is None else A - M
    if A.shape[-2] < A.shape[-1]:
        return svd_lowrank(centred.mH, q, niter)[::-1]
    basis = torch.linalg.qr(centred @ torch.randn(A.shape[-1], 6 if q is None else q, dtype=A.dtype)).Q
    for _ in range(2 if niter is None else niter):
        basis = torch.linalg.qr(centred @ torch.linalg.qr(centred.mH @ basis).Q).Q
    left, values, right = torch.linalg.svd(basis.mH @ centred, full_matrices=False)
    return basis @ left, values, right.mH


def pca_lowrank(A: Tensor, q: int | None = None, center: bool = True, niter: int = 2) -> tuple[Tensor, ...]:
    rank = min(A.shape[-2:])
    if q is not None and not 0 <= q <= rank:
        raise ValueError(f"q(={q}) must be non-negative integer and not greater than min(m, n)={rank}")
    return svd_lowrank(A, min(6, rank) if q is None else q, niter, A.mean(-2, keepdim=True) if center else None)
