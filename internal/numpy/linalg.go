package numpy

import (
	"cmp"
	"errors"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

// matrices gives the tensor of a stack of matrices, as floats.
func (a array) matrices() ops.Value {
	if a.rank() < 2 {
		fail(linAlgError, "%d-dimensional array given. Array must be at least two-dimensional", a.rank())
	}
	if a.dtype.elem == dense.Float16 {
		fail(object.TypeError, "array type float16 is unsupported in linalg")
	}
	return a.inexact().operand()
}

func (a array) squares() ops.Value {
	v := a.matrices()
	if !v.Size(-1).Eq(v.Size(-2)) {
		fail(linAlgError, "Last 2 dimensions of the array must be square")
	}
	return v
}

// failingAs gives NumPy's words to a factorisation's failure.
func failingAs(message string, compute func() array) (result array) {
	err := diag.Try(func() { result = compute() })
	if failure, ok := errors.AsType[*diag.Error](err); ok && failure.Kind == diag.LinAlg {
		fail(linAlgError, "%s", message)
	}
	pytensor.Check(err)
	return result
}

func inverse(a array) array {
	return failingAs("Singular matrix", func() array { return wrap(a.t, a.squares().LinalgInv()) })
}

func solve(a, b array) array {
	if b.rank() == 1 {
		return solve(a, b.expand(1)).at(object.Ellipsis, 0)
	}
	// With one rank, torch cannot take a matrix for a stack of vectors.
	both := unify(a.inexact(), b.inexact().atLeast(a.rank()))
	return failingAs(
		"Singular matrix",
		func() array { return wrap(a.t, both[0].squares().LinalgSolve(both[1].matrices())) },
	)
}

func leastSquares(a, b array, cutoff value) (solution, residuals, rank, singular array) {
	both := unify(a.inexact(), b.inexact().asColumn())
	if a.rank() != 2 || b.rank() == 0 || b.size(0) != a.size(0) {
		fail(linAlgError, "Incompatible dimensions")
	}
	var ratio any
	if cutoff != object.None && toFloat(a.t, cutoff) >= 0 {
		ratio = toFloat(a.t, cutoff)
	}
	x, _, r, s := both[0].matrices().LinalgLstsq(both[1].matrices(), ratio, "gelsd")
	solution, rank, singular = wrap(a.t, x), wrap(a.t, r).cast(numeric(dense.Int32)), wrap(a.t, s)
	residuals = matmul(both[0], solution).sub(both[1]).abs().do("square").sum(0)
	if rank.ints()[0] < a.size(1) || a.size(0) <= a.size(1) {
		residuals = residuals.at(span(0, 0))
	}
	if b.rank() == 1 {
		solution = solution.ravel()
	}
	return solution, residuals, rank, singular
}

func norm(a array, order value, list axes, keepDims bool) array {
	a = a.inexact()
	if order == object.None || (len(list.wrapped(a.rank())) == 1 && must(object.Equal(a.t, order, object.Int(2)))) {
		if a.dtype.kind == 'c' {
			a = a.abs()
		}
		return a.do("square").reduceBy("add", list, keepDims).do("sqrt")
	}
	list = list.wrapped(a.rank())
	require(len(list) == 1 || len(list) == 2, "Improper number of dimensions to norm.")
	if name, ok := object.As[*object.Str](order); ok {
		return wrap(a.t, a.operand().LinalgNormOrdStr(name.String(), []int(list), keepDims))
	}
	return wrap(a.t, a.operand().LinalgNorm(toFloat(a.t, order), []int(list), keepDims))
}

// named gives one of the named tuples that factorisations return.
func named(t *thread, class string, parts ...ops.Value) value {
	return callPython(t, "numpy._results", class, ops.Map(parts, func(v ops.Value) value { return wrap(t, v).result() })...)
}

func svd(a array, whole, withVectors bool) value {
	if !withVectors {
		return wrap(a.t, a.matrices().LinalgSvdvals()).NDArray
	}
	u, s, vh := a.matrices().LinalgSvd(whole)
	return named(a.t, "SVDResult", u, s, vh)
}

func qr(a array, mode string) value {
	q, r := a.matrices().LinalgQr(mode)
	if mode == "r" {
		return wrap(a.t, r).NDArray
	}
	return named(a.t, "QRResult", q, r)
}

func pseudoInverse(a array, cutoff value, hermitian bool, tolerance value) array {
	ratio := cmp.Or(noneAsNil(cutoff), noneAsNil(tolerance), value(object.Float(1e-15)))
	return wrap(a.t, a.matrices().LinalgPinvRcondTensor(convertTo(a.t, ratio, float64s).value(), hermitian))
}

func matrixRank(a, tolerance array) array {
	if a = a.atLeast(2); tolerance.given() {
		return wrap(a.t, a.matrices().LinalgMatrixRankTolTensor(tolerance.cast(float64s).value()))
	}
	return wrap(a.t, a.matrices().LinalgMatrixRank())
}

func matrixPower(a array, n int) array {
	if a.squares(); n < 0 {
		a, n = inverse(a), -n
	}
	return product(func(x []ops.Value) ops.Value { return x[0].LinalgMatrixPower(n) }, a)
}

func init() {
	later(func() {
		onSquares := func(op func(ops.Value) ops.Value) func(array) array {
			return func(a array) array { return wrap(a.t, op(a.squares())) }
		}
		defineIn("numpy.linalg", 0, table{
			"inv(a)":                  inverse,
			"solve(a, b)":             solve,
			"lstsq(a, b, rcond=None)": leastSquares,
			"det(a)":                  onSquares(ops.Value.LinalgDet),
			"eigvals(a)":              onSquares(ops.Value.LinalgEigvals),
			"norm(x, ord=None, axis=None, keepdims=False)":            norm,
			"svd(a, full_matrices=True, compute_uv=True, ~hermitian)": svd,
			"svdvals(x)":            func(a array) value { return svd(a, false, false) },
			"qr(a, mode='reduced')": qr,
			"pinv(a, rcond=None, hermitian=False, *, rtol=None)": pseudoInverse,
			"matrix_rank(A, tol=None, ~hermitian)":               matrixRank,
			"matrix_power(a, n)":                                 matrixPower,
			"multi_dot(arrays, *, out)": func(t *thread, arrays []array) array {
				require(len(arrays) > 1, "Expecting at least two arrays.")
				return product(func(x []ops.Value) ops.Value { return ops.LinalgMultiDot(builder(t), x) }, arrays...)
			},
			"cond(x, p=2)": func(a array, order value) array {
				if order == object.None || order == object.Int(2) {
					return wrap(a.t, a.matrices().LinalgCond())
				}
				return norm(a, order, axes{-2, -1}, false).mul(norm(inverse(a), order, axes{-2, -1}, false))
			},
			"cholesky(a, *, upper=False)": func(a array, upper bool) array {
				return failingAs(
					"Matrix is not positive definite",
					func() array { return wrap(a.t, a.squares().LinalgCholesky(upper)) },
				)
			},
			"slogdet(a)": func(a array) value {
				sign, logarithm := a.squares().LinalgSlogdet()
				return named(a.t, "SlogdetResult", sign, logarithm)
			},
			"eig(a)": func(a array) value {
				values, vectors := a.squares().LinalgEig()
				return named(a.t, "EigResult", values, vectors)
			},
			"eigh(a, UPLO='L')": func(a array, triangle string) value {
				values, vectors := a.squares().LinalgEigh(triangle)
				return named(a.t, "EighResult", values, vectors)
			},
			"eigvalsh(a, UPLO='L')": func(a array, triangle string) array {
				return wrap(a.t, a.squares().LinalgEigvalsh(triangle))
			},
		})
	})
}
