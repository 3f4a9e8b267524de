// Package fourier holds the discrete Fourier transforms. All are made of one: complex, unscaled, along one dimension.
package fourier

import (
	"math"
	"math/bits"
	"math/cmplx"

	"gonum.org/v1/gonum/dsp/fourier"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/ops"
)

func transform(t *ops.Tracer, self ops.Value, inverse bool) ops.Value {
	rows := t.Pack(self, self.DType())
	run := transformRows[complex64]
	if self.DType() == dense.Complex128 {
		run = transformRows[complex128]
	}
	compute := func(in, out []dense.View) { run(in[0], out[0], inverse) }
	return t.Compute("dft", compute, []ops.Value{rows}, ops.Like(rows))[0]
}

func transformRows[T complex64 | complex128](in, out dense.View, inverse bool) {
	if in.Len() == 0 {
		return
	}
	// The inverse is the transform with the parts of each number exchanged, before and after.
	orient := func(z complex128) complex128 {
		if inverse {
			return complex(imag(z), real(z))
		}
		return z
	}
	row := make([]complex128, in.Sizes[len(in.Sizes)-1])
	run := plan(len(row))
	for i := range dense.RowCount(in) {
		for place, z := range dense.Row[T](in, i) {
			row[place] = orient(complex128(z))
		}
		run(row)
		results := dense.Row[T](out, i)
		for place, z := range row {
			results[place] = T(orient(z))
		}
	}
}

// plan gives a function that transforms rows of one length in place.
func plan(length int) func(row []complex128) {
	const largestDirectFactor = 61
	rest := length
	for factor := 2; factor <= largestDirectFactor; factor++ {
		for rest%factor == 0 {
			rest /= factor
		}
	}
	if rest > 1 {
		return chirpPlan(length)
	}
	direct := fourier.NewCmplxFFT(length)
	return func(row []complex128) { direct.Coefficients(row, row) }
}

// chirpPlan is Bluestein's: a length with a large prime factor becomes a convolution of a power of two.
func chirpPlan(length int) func(row []complex128) {
	size := 1 << bits.Len(uint(2*length-1))
	padded := fourier.NewCmplxFFT(size)
	chirp, filter, work := make([]complex128, length), make([]complex128, size), make([]complex128, size)
	for k := range chirp {
		chirp[k] = cmplx.Rect(1, -math.Pi*float64(k*k%(2*length))/float64(length))
		filter[k] = cmplx.Conj(chirp[k]) / complex(float64(size), 0)
		filter[(size-k)%size] = filter[k]
	}
	padded.Coefficients(filter, filter)

	return func(row []complex128) {
		clear(work)
		for k, z := range row {
			work[k] = z * chirp[k]
		}
		for k, z := range padded.Coefficients(work, work) {
			work[k] = z * filter[k]
		}
		for k, z := range padded.Sequence(work, work)[:length] {
			row[k] = z * chirp[k]
		}
	}
}
