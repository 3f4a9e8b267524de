package dense

import "math"

// To match PyTorch on AVX2 bit for bit, the float32 transform uses the polynomials of the Cephes library and
// rounds where that build does. Explicit conversions keep Go from fusing anything else.
// Each step runs over all lanes before the next, so that the lanes' latencies overlap.

type lanes [normalBlock / 2]float32

var (
	logTerms = []float32{
		7.0376836292e-2, -1.1514610310e-1, 1.1676998740e-1, -1.2420140846e-1, 1.4249322787e-1,
		-1.6668057665e-1, 2.0000714765e-1, -2.4999993993e-1, 3.3333331174e-1,
	}
	sinTerms = []float32{-1.9515295891e-4, 8.3321608736e-3, -1.6666654611e-1}
	cosTerms = []float32{2.443315711809948e-5, -1.388731625493765e-3, 4.166664568298827e-2}
)

// fma32 is a fused multiply-add, but for a second rounding that matters about once in 2^29 times.
func fma32(a, b, c float32) float32 { return float32(float64(a)*float64(b) + float64(c)) }

func boxMuller32(block []float32, mean, deviation float32) {
	first, second := (*lanes)(block), (*lanes)(block[normalBlock/2:])
	radii := first.radii()
	sines, cosines := second.turns()
	for i, radius := range radii {
		first[i], second[i] = fma32(radius*cosines[i], deviation, mean), fma32(radius*sines[i], deviation, mean)
	}
}

func (x *lanes) polynomial(terms []float32) (y lanes) {
	for i := range y {
		y[i] = fma32(terms[0], x[i], terms[1])
	}
	for _, term := range terms[2:] {
		for i := range y {
			y[i] = fma32(y[i], x[i], term)
		}
	}
	return y
}

// radii gives sqrt(-2 log(1 - x)).
func (x *lanes) radii() (radii lanes) {
	var reduced, exponents lanes
	for i, u := range x {
		// Splits off the power of two that leaves a factor between sqrt(1/2) and sqrt(2).
		bits := math.Float32bits(1 - u)
		exponent := int32(bits-math.Float32bits(math.Sqrt2/2)) >> 23
		reduced[i], exponents[i] = math.Float32frombits(bits-uint32(exponent)<<23)-1, float32(exponent)
	}
	for i, y := range reduced.polynomial(logTerms) {
		r, e := reduced[i], exponents[i]
		square := float32(r * r)
		rest := fma32(y*r, square, e*-2.12194440e-4) - square*0.5
		radii[i] = float32(math.Sqrt(float64(-2 * (r + rest + e*0.693359375))))
	}
	return radii
}

// turns gives the sine and cosine of 2 pi x.
func (x *lanes) turns() (sines, cosines lanes) {
	var reduced, squares lanes
	var quadrants [len(x)]uint32
	for i, u := range x {
		angle := float32(2 * math.Pi * u)
		quadrants[i] = uint32(int32(angle*(4/math.Pi))+1) / 2
		eighths := float32(int32(2 * quadrants[i]))
		reduced[i] = fma32(eighths, -3.77489497744594108e-8, angle-eighths*0.78515625-eighths*2.4187564849853515625e-4)
		squares[i] = reduced[i] * reduced[i]
	}
	odd, even := squares.polynomial(sinTerms), squares.polynomial(cosTerms)
	for i, square := range squares {
		sin := fma32(odd[i]*square, reduced[i], reduced[i])
		cos := fma32(even[i]*square, square, -0.5*square) + 1
		cycle := [4]float32{sin, cos, -sin, -cos}
		sines[i], cosines[i] = cycle[quadrants[i]%4], cycle[(quadrants[i]+1)%4]
	}
	return sines, cosines
}
