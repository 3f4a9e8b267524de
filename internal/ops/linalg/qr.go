package linalg

import (
	"slices"

	"gonum.org/v1/gonum/lapack/lapack64"

	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

func findReflectors(a matrix, scales []float64) {
	if len(a.Data) > 0 {
		withWorkspace(func(work []float64, length int) { lapack64.Geqrf(a, scales, work, length) })
	}
}

func reflectors(t *ops.Tracer, a ops.Value) (packed, scales ops.Value) {
	requireReal("geqrf", a)
	run := func(in, out []matrix) bool {
		copy(out[0].Data, in[0].Data)
		findReflectors(out[0], out[1].Data)
		return true
	}
	results := eachMatrix(t, "geqrf", []ops.Value{a}, []shape{sidesOf(a), {shorterSide(a)}}, run)
	return t.Pack(results[0], a.DType()), t.Pack(results[1], a.DType())
}

// tallQR factorises a matrix that is not wide. If complete, q is square.
func tallQR(t *ops.Tracer, a ops.Value, complete bool) (q, r ops.Value) {
	shapes := []shape{sidesOf(a), {a.Size(-1), a.Size(-1)}}
	if complete {
		shapes[0] = shape{a.Size(-2), a.Size(-2)}
	}
	results := eachMatrix(t, "qr", []ops.Value{a}, shapes, runQR)
	return t.Pack(results[0], a.DType()), t.Pack(results[1].Triu(), a.DType())
}

func runQR(in, out []matrix) bool {
	a, q, scales := in[0], out[0], make([]float64, in[0].Cols)
	findReflectors(a, scales)
	copy(out[1].Data, a.Data)
	for row := range a.Rows {
		copy(q.Data[row*q.Cols:], a.Data[row*a.Cols:][:a.Cols])
	}
	if len(q.Data) > 0 {
		withWorkspace(func(work []float64, length int) { lapack64.Orgqr(q, scales, work, length) })
	}
	return true
}

func qrBackward(gradQ, gradR, q, r ops.Value) ops.Value {
	middle := symmetric(lowerHalf(r.Matmul(tr(gradR)).Sub(tr(gradQ).Matmul(q))))
	return overRight(gradQ.Add(q.Matmul(middle), 2), tr(r), false)
}

func qrTangents(tangent, q, r ops.Value) (_, _ ops.Value) {
	moved := overRight(tangent, r, true)
	upper := tr(lowerHalf(symmetric(tr(q).Matmul(moved)))).Mul(2)
	return moved.Sub(q.Matmul(upper)), upper.Matmul(r)
}

// completed extends columns to an orthonormal basis. The added ones are not unique, and have no gradient.
func completed(columns, spanning ops.Value) ops.Value {
	if columns.Size(-1).Eq(columns.Size(-2)) {
		return columns
	}
	basis, _ := spanning.Detach().TallQr(true)
	return join(-1, columns, basis.Slice(-1, columns.Size(-1)))
}

func qr(a ops.Value, mode string) (q, r ops.Value) {
	requireReal("qr", a)
	require(mode == "reduced" || mode == "complete" || mode == "r",
		"qr received unrecognized mode '%s' but expected one of 'reduced' (default), 'r', or 'complete'", mode)
	if q, r = a.Narrow(-1, 0, shorterSide(a)).TallQr(); isWide(a) {
		r = join(-1, r, tr(q).Matmul(a.Slice(-1, a.Size(-2))))
	}
	switch mode {
	case "r":
		return a.NewEmpty(0), r
	case "complete":
		none := graph.N(0)
		return completed(q, a), r.ConstantPadNd(shape{none, none, none, a.Size(-2).Sub(r.Size(-2))})
	}
	return q, r
}

// applyReflectors multiplies other from the left by the product of Householder reflectors, or by its transpose.
func applyReflectors(packed, scales, other ops.Value, transposes bool) ops.Value {
	require(scales.Rank() == packed.Rank()-1 && graph.Equal(scales.Sizes()[:scales.Rank()-1], batchOf(packed)) &&
		scales.Size(-1).Le(shorterSide(packed)) && scales.DType() == packed.DType(),
		"Expected tau to have the dtype and the batch of input, and no more elements than input has rows and columns, "+
			"but got shapes %s and %s", scales.Shape(), packed.Shape())
	vectors, order := packed.Tril(-1).Add(identityLike(packed)), ops.Span(0, scales.Size(-1).Value())
	if !transposes {
		slices.Reverse(order)
	}
	other = other.Clone()
	for _, i := range order {
		vector := vectors.Narrow(-1, i, 1)
		other = other.Sub(vector.Mul(perMatrix(scales.Select(-1, i))).Mul(tr(vector).Matmul(other)))
	}
	return other
}

func householderProduct(packed, scales ops.Value) ops.Value {
	requireReal("householder_product", packed)
	require(!isWide(packed),
		"torch.linalg.householder_product: input.shape[-2] must be greater than or equal to input.shape[-1]")
	return applyReflectors(packed, scales, identityLike(packed), false)
}

func multiplyByQ(packed, scales, other ops.Value, left, transposes bool) ops.Value {
	requireReal("ormqr", packed)
	requireReal("ormqr", other)
	other = transposedIf(!left, other)
	require(other.Size(-2).Eq(packed.Size(-2)), "torch.ormqr: other must have %d elements along the side that is "+
		"multiplied, but has %d", packed.Size(-2).Hint(), other.Size(-2).Hint())
	return transposedIf(!left, applyReflectors(packed, scales, other, transposes == left))
}
