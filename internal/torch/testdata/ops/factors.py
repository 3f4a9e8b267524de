"""Factorisations multiply back, systems are solved, and failures have their own error."""

import torch
from checks import raises, same
from torch import linalg

torch.set_default_dtype(torch.float64)
torch.manual_seed(0)
t, eye = torch.tensor, torch.eye


def near(actual, expected):
    same(actual, expected.expand_as(actual) if isinstance(expected, torch.Tensor) else expected, tolerance=1e-9)


for rows, columns in [(4, 4), (5, 3), (2, 5), (3, 0)]:
    a, rank = torch.randn(2, rows, columns), min(rows, columns)
    p, l, u = linalg.lu(a)
    near(p @ l @ u, a)
    for mode in ["reduced", "complete"]:
        q, r = linalg.qr(a, mode)
        near(q @ r.triu(), a)
        near(q.mT @ q, eye(q.shape[-1]))
    u, s, vh = linalg.svd(a)
    near(u[..., :rank] * s[:, None] @ vh[:, :rank], a)
    near(u @ u.mT, eye(rows))
    near(vh @ vh.mT, eye(columns))
    near(a @ linalg.pinv(a) @ a, a)
    same(linalg.matrix_rank(a), [rank, rank])

a, b = torch.randn(2, 3, 3), torch.randn(3, 2)
gram = a @ a.mT + eye(3)
near(a @ linalg.solve(a, b), b)
near(linalg.solve(a, b.T[:1], left=False) @ a, b.T[:1])
near(a.mT @ linalg.lu_solve(*linalg.lu_factor(a), b, adjoint=True), b)
near(a.triu() @ linalg.solve_triangular(a, b, upper=True), b)
near(gram @ torch.cholesky_solve(b, linalg.cholesky(gram)), b)
near(linalg.matrix_power(a, -3) @ a @ a @ a, eye(3))
near(linalg.matrix_power(linalg.matrix_sqrth(gram), 2), gram)
near(linalg.householder_product(*torch.geqrf(a)), linalg.qr(a).Q)
near(linalg.multi_dot([b[:, 0], a[0], b, b.T]), b[:, 0] @ a[0] @ b @ b.T)
near(a.matrix_exp().logdet(), a.diagonal(0, 1, 2).sum(1))

values, vectors = linalg.eigh(gram.tril())
near(vectors * values[:, None] @ vectors.mT, gram)
values, vectors = linalg.eig(a)
near(vectors * values[:, None] @ vectors.inverse(), a.cdouble())

fit = linalg.lstsq(t([[1.0, 0], [1, 1], [1, 2]]), t([0.0, 2, 1]), driver="gelsd")
near(fit.solution, [0.5, 0.5])
near(fit.residuals, [1.5])
near(torch.det(t([[0.0, 2], [3, 1]])), -6)
near(linalg.cond(t([[2.0, 0], [0, 0.5]]), 1), 4)
same(linalg.cross(t([1, 0, 0]), t([0, 1, 0])), [0, 0, 1])
same(torch.vander(t([2, 3]), 3), [[4, 2, 1], [9, 3, 1]])

singular, indefinite = t([[1.0, 2], [2, 4]]), t([[1.0, 2], [2, 1]])
same(linalg.inv_ex(singular).info, 2)
same(linalg.cholesky_ex(indefinite).info, 2)
for mode in [lambda function: function, lambda function: torch.compile(function, backend="eager")]:
    with raises(linalg.LinAlgError, "singular"):
        mode(lambda x: linalg.inv(x))(singular)
    with raises(linalg.LinAlgError, "order 2"):
        mode(lambda x: linalg.cholesky(x))(indefinite)
with raises(linalg.LinAlgError, "non-finite"):
    linalg.svd(singular * torch.nan)
with raises(RuntimeError, "square"):
    linalg.inv(b)
with raises(RuntimeError):
    linalg.lu_solve(singular, t([1, 9], dtype=torch.int32), singular)
