package linalg

import (
	"slices"

	"gonum.org/v1/gonum/lapack/lapack64"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// luFactor gives both triangles in one matrix, the row that each row was exchanged with, and the first zero pivot.
// Rows count from 1.
func luFactor(t *ops.Tracer, a ops.Value) (lu, pivots, info ops.Value) {
	requireReal("lu_factor", a)
	results := eachMatrix(t, "lu_factor", []ops.Value{a}, []shape{sidesOf(a), {shorterSide(a)}, {}}, runLU)
	return t.Pack(results[0], a.DType()), t.Pack(results[1], dense.Int32), t.Pack(results[2], dense.Int32)
}

func runLU(in, out []matrix) bool {
	lu, pivots := out[0], make([]int, out[1].Cols)
	copy(lu.Data, in[0].Data)
	lapack64.Getrf(lu, pivots)
	for row, pivot := range slices.Backward(pivots) {
		if out[1].Data[row] = float64(pivot + 1); lu.Data[row*lu.Stride+row] == 0 {
			out[2].Data[0] = float64(row + 1)
		}
	}
	return true
}

// rowOrder gives a column that names, for each row of the factors, the row of the matrix that it stands for.
func rowOrder(t *ops.Tracer, pivots ops.Value, rows graph.Int) ops.Value {
	require(pivots.DType() == dense.Int32, "LU pivots should be a Tensor of scalar type torch.int32")
	pivots = pivots.Checked(pivots.Ge(1).LogicalAnd(pivots.Le(rows)), "LU pivots must lie between 1 and LU.size(-2).")
	run := func(in, out []matrix) bool {
		order := out[0].Data
		for row := range order {
			order[row] = float64(row)
		}
		for row, pivot := range in[0].Data {
			order[row], order[int(pivot)-1] = order[int(pivot)-1], order[row]
		}
		return true
	}
	order := eachMatrix(t, "lu_unpack", []ops.Value{pivots.Unsqueeze(-2)}, []shape{{rows, graph.N(1)}}, run)[0]
	return t.Pack(order, dense.Int64)
}

func pickRows(a, order ops.Value) ops.Value {
	a, order = sameBatch(a, order)
	return a.TakeAlongDim(order, -2)
}

func permuted(a, pivots ops.Value) ops.Value { return pickRows(a, pivots.RowOrder(a.Size(-2))) }

func unpermuted(a, pivots ops.Value) ops.Value {
	return pickRows(a, pivots.RowOrder(a.Size(-2)).Argsort(-2))
}

// squareFactors extends the triangles with parts of the identity, so that one formula serves every shape.
func squareFactors(lu ops.Value) (l, u ops.Value) {
	rows, columns, none := lu.Size(-2), lu.Size(-1), graph.N(0)
	l = lu.Tril(-1).ConstantPadNd(shape{none, rows.Sub(columns)}).Add(identity(lu, rows, rows))
	added := ops.Arange(lu.Builder(), columns).Ge(rows).Cast(lu.DType()).DiagEmbed()
	return l, lu.Triu().ConstantPadNd(shape{none, none, none, columns.Sub(rows)}).Add(added)
}

func luBackward(grad, lu, pivots ops.Value) ops.Value {
	l, u := squareFactors(lu)
	middle := tr(l).Matmul(grad).Tril(-1).Add(grad.Matmul(tr(u)).Triu())
	return unpermuted(overRight(tr(l).SolveByTriangle(middle, true), tr(u), false), pivots)
}

func luTangent(tangent, lu, pivots ops.Value) ops.Value {
	l, u := squareFactors(lu)
	middle := overRight(l.SolveByTriangle(permuted(tangent, pivots), false), u, true)
	return l.Matmul(middle.Tril(-1)).Add(middle.Triu().Matmul(u))
}

func luWithInfo(a ops.Value, pivoting, checks bool) (lu, pivots, info ops.Value) {
	require(pivoting, "linalg.lu_factor: LU without pivoting is not implemented on the CPU")
	if lu, pivots, info = a.LuFactor(); checks {
		info.CheckInfo("torch.linalg.lu_factor: the diagonal element {} of U is zero, and using it on lu_solve would " +
			"result in a division by zero.")
	}
	return lu, pivots, info
}

func luPacked(a ops.Value, pivoting bool) (lu, pivots ops.Value) {
	lu, pivots, _ = luWithInfo(a, pivoting, true)
	return lu, pivots
}

func luUnpacked(a ops.Value, pivoting bool) (p, l, u ops.Value) {
	lu, pivots, _ := luWithInfo(a, pivoting, false)
	return lu.LuUnpack(pivots)
}

func requirePivots(name string, lu, pivots ops.Value) {
	wanted := append(slices.Clone(batchOf(lu)), shorterSide(lu))
	require(graph.Equal(pivots.Sizes(), wanted), "linalg.%s: Expected pivots of shape %s, but got %s",
		name, ops.FormatSizes(wanted), pivots.Shape())
}

func luUnpack(lu, pivots ops.Value, withTriangles, withPermutation bool) (p, l, u ops.Value) {
	requireMatrix("lu_unpack", lu)
	p, l, u = lu.NewEmpty(0), lu.NewEmpty(0), lu.NewEmpty(0)
	if withPermutation {
		requirePivots("lu_unpack", lu, pivots)
		p = unpermuted(identity(lu, lu.Size(-2), lu.Size(-2)), pivots)
	}
	if withTriangles {
		l = lu.Narrow(-1, 0, shorterSide(lu))
		l, u = l.Tril(-1).Add(identityLike(l)), lu.Narrow(-2, 0, shorterSide(lu)).Triu()
	}
	return p, l, u
}

func luSolve(lu, pivots, b ops.Value, left, adjoint bool) ops.Value {
	requireReal("lu_solve", lu)
	requireSystem("lu_solve", lu, b, left)
	requirePivots("lu_solve", lu, pivots)
	if b = transposedIf(!left, b); adjoint == left {
		b = unpermuted(tr(lu).SolveByTriangle(tr(lu).SolveByTriangle(b, false), true, true), pivots)
	} else {
		b = lu.SolveByTriangle(lu.SolveByTriangle(permuted(b, pivots), false, true), true)
	}
	return transposedIf(!left, b)
}

func luSolveOperandFirst(b, lu, pivots ops.Value) ops.Value { return lu.LinalgLuSolve(pivots, b) }
