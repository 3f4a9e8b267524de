package fourier

import (
	"math"
	"math/bits"
	"math/cmplx"

	"github.com/magneto/magneto/internal/ops"
)

// The transform is Stockham's, which needs no reordering. It is written here because gonum's is several times slower.

// largestRadix is the prime up to which a butterfly costs less than a convolution does.
const largestRadix = 31

// plan gives a function that transforms rows of one length in place.
func plan(length int) func(row []complex128) {
	var radices []int
	rest := length
	for _, radix := range append([]int{4}, ops.Span(2, largestRadix+1)...) {
		for ; rest%radix == 0; rest /= radix {
			radices = append(radices, radix)
		}
	}
	if rest > 1 {
		return chirpPlan(length)
	}

	roots, spare := rootsOfUnity(length), make([]complex128, length)
	return func(row []complex128) {
		p := pass{from: row, to: spare, roots: roots, stride: 1}
		for _, radix := range radices {
			if radix == 4 {
				p.byFours()
			} else {
				p.byPrime(radix)
			}
			p.from, p.to, p.stride = p.to, p.from, p.stride*radix
		}
		copy(row, p.from)
	}
}

// rootsOfUnity goes clockwise, and is exact at the quarters.
func rootsOfUnity(count int) []complex128 {
	roots, quarters := make([]complex128, count), [...]complex128{1, -1i, -1, 1i}
	for k := range roots {
		roots[k] = quarters[4*k/count] * cmplx.Rect(1, -math.Pi/2*float64(4*k%count)/float64(count))
	}
	return roots
}

// pass splits each of stride interleaved transforms into shorter ones.
type pass struct {
	from, to, roots []complex128
	stride          int
}

func (p *pass) byFours() {
	part, stride, from := len(p.from)/4, p.stride, p.from
	for start := 0; start < part; start += stride {
		first, second, third := p.roots[start], p.roots[2*start], p.roots[3*start]
		to := p.to[4*start:]
		for i := range stride {
			a, b, c, d := from[start+i], from[start+i+part], from[start+i+2*part], from[start+i+3*part]
			turned := clockwise(b - d)
			to[i] = (a + c) + (b + d)
			to[i+stride] = (a - c + turned) * first
			to[i+2*stride] = ((a + c) - (b + d)) * second
			to[i+3*stride] = (a - c - turned) * third
		}
	}
}

// byPrime pairs the inputs j and radix-j, and the outputs likewise, since their roots are conjugate.
func (p *pass) byPrime(radix int) {
	part, stride, half := len(p.from)/radix, p.stride, (radix-1)/2
	var sums, gaps [largestRadix/2 + 1]complex128
	for start := 0; start < part; start += stride {
		for i := range stride {
			from, to := p.from[start+i:], p.to[radix*start+i:]
			if radix == 2 {
				to[0], to[stride] = from[0]+from[part], (from[0]-from[part])*p.roots[start]
				continue
			}
			to[0] = from[0]
			for j := 1; j <= half; j++ {
				a, b := from[j*part], from[(radix-j)*part]
				sums[j], gaps[j] = a+b, clockwise(b-a)
				to[0] += sums[j]
			}
			for k := 1; k <= half; k++ {
				even, odd := p.weigh(sums[1:half+1], gaps[1:half+1], k*part)
				to[k*stride] = (from[0] + even + odd) * p.roots[k*start]
				to[(radix-k)*stride] = (from[0] + even - odd) * p.roots[(radix-k)*start]
			}
		}
	}
}

// weigh adds up sums by the cosines, and gaps by the sines, of the multiples of one root.
func (p *pass) weigh(sums, gaps []complex128, step int) (even, odd complex128) {
	at := 0
	for j, sum := range sums {
		if at += step; at >= len(p.roots) {
			at -= len(p.roots)
		}
		cos, sin := real(p.roots[at]), imag(p.roots[at])
		even += complex(real(sum)*cos, imag(sum)*cos)
		odd += complex(real(gaps[j])*sin, imag(gaps[j])*sin)
	}
	return even, odd
}

func clockwise(z complex128) complex128 { return complex(imag(z), -real(z)) }

// chirpPlan is Bluestein's: a length with a large prime factor becomes a convolution of a power of two.
func chirpPlan(length int) func(row []complex128) {
	size := 1 << bits.Len(uint(2*length-1))
	padded := plan(size)
	chirp, filter, work := make([]complex128, length), make([]complex128, size), make([]complex128, size)
	for k := range chirp {
		chirp[k] = cmplx.Rect(1, -math.Pi*float64(k*k%(2*length))/float64(length))
		filter[k] = cmplx.Conj(chirp[k]) / complex(float64(size), 0)
		filter[(size-k)%size] = filter[k]
	}
	padded(filter)

	return func(row []complex128) {
		clear(work)
		for k, z := range row {
			work[k] = z * chirp[k]
		}
		padded(work)
		for k := range work {
			work[k] *= filter[k]
		}
		// A second transform is the inverse, read backwards.
		padded(work)
		for k := range row {
			row[k] = work[(size-k)%size] * chirp[k]
		}
	}
}
