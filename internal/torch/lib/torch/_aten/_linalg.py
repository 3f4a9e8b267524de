"""The factorisations under torch.linalg. A result that only ATen's backward uses is None."""

from __future__ import annotations

from torch import Tensor
from torch._aten import ADAPTERS, adapter
from torch._C import _linalg, _operator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_check_info = _operator("_check_info")


@adapter
def _linalg_svd(A: Tensor, full_matrices: bool = False, compute_uv: bool = True, *, driver: object = None) -> Any:
    return _linalg.svd(A, full_matrices) if compute_uv else (None, _linalg.svdvals(A), None)


@adapter
def _linalg_eigh(A: Tensor, UPLO: str = "L", compute_v: bool = True) -> Any:
    return _linalg.eigh(A, UPLO) if compute_v else (_linalg.eigvalsh(A, UPLO), None)


@adapter
def _linalg_solve_ex(A: Tensor, B: Tensor, **options: bool) -> Any:
    result, info = _linalg.solve_ex(A, B, **options)
    return result, None, None, info


@adapter
def _linalg_check_errors(info: Tensor, api_name: str, *, is_matrix: bool) -> None:
    _check_info(info, api_name + ": the matrix cannot be factorised (info is {})")


@adapter
def _lu_with_info(self: Tensor, pivot: bool = True, check_errors: bool = True) -> Any:
    return _linalg.lu_factor_ex(self, pivot=pivot)


ADAPTERS.update(
    _linalg_det=lambda A: (_linalg.det(A), None, None),
    _linalg_slogdet=lambda A: (*_linalg.slogdet(A), None, None),
    _linalg_eigvals=_linalg.eigvals,
    chain_matmul=_linalg.multi_dot,
)
