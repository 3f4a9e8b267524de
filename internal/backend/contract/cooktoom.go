package contract

import (
	"math"
	"slices"
)

// cookToom correlates three taps with a run of inputs by interpolation: it evaluates both as polynomials at a few
// points, multiplies there, and interpolates. The points are zero, each of these with both signs, and infinity.
type cookToom []float64

// The points of the larger scheme lie around 1 in size, which keeps its rounding error small, and have short binary
// fractions, which keeps its input transform's coefficients exact.
var schemes = []cookToom{{1}, {0.625, 1.5}}

func (c cookToom) outputs() int { return 2 * len(c) }

func (c cookToom) points() int { return 2*len(c) + 2 }

// vanishing is the monic polynomial in x^2, from the constant term up, whose roots are all pairs of points but one.
func (c cookToom) vanishing(except int) []float64 {
	product := []float64{1}
	for i, point := range c {
		if i != except {
			product = slices.Insert(product, 0, 0)
			for k := range len(product) - 1 {
				product[k] -= point * point * product[k+1]
			}
		}
	}
	return product
}

// combine is the sum of weights[i] * terms[i*step].
func (e *emitter) combine(weights []float64, terms []value, step int) value {
	last := len(weights) - 1
	sum := terms[last*step]
	if weights[last] != 1 {
		sum = e.Mul(sum, e.Like(sum, weights[last]))
	}
	for i, weight := range weights[:last] {
		sum = e.addScaled(sum, weight, terms[i*step])
	}
	return sum
}

func (e *emitter) addScaled(sum value, weight float64, x value) value {
	switch {
	case weight == 1:
		return e.Add(sum, x)
	case weight == -1:
		return e.Sub(sum, x)
	case weight < 0:
		return e.FNMA(x, e.Like(x, -weight), sum) // so that both signs share one constant
	default:
		return e.FMA(x, e.Like(x, weight), sum)
	}
}

// input gives a run of inputs' share of the product at each point.
func (c cookToom) input(e *emitter, run []value) []value {
	all := c.vanishing(-1)
	shares := []value{e.combine(all, run, 2)}
	for i, point := range c {
		even, odd := e.combine(c.vanishing(i), run[2:], 2), e.combine(c.vanishing(i), run[1:], 2)
		shares = append(shares, e.addScaled(even, point, odd), e.addScaled(even, -point, odd))
	}
	return append(shares, e.combine(all, run[1:], 2))
}

// divisor is the product of the i-th point's distances from all the others.
func (c cookToom) divisor(i int) (product float64) {
	for k, coefficient := range c.vanishing(i) {
		product += 2 * coefficient * math.Pow(c[i], float64(2*k+2))
	}
	return product
}

// filter gives the taps' share, which carries all the divisions.
func (c cookToom) filter(e *emitter, taps []value) []value {
	shares := []value{e.combine([]float64{1 / c.vanishing(-1)[0]}, taps, 1)}
	for i, point := range c {
		divisor := c.divisor(i)
		even := e.combine([]float64{1 / divisor, point * point / divisor}, taps, 2)
		shares = append(shares, e.addScaled(even, point/divisor, taps[1]), e.addScaled(even, -point/divisor, taps[1]))
	}
	return append(shares, taps[2])
}

// output turns the products at the points into results.
func (c cookToom) output(e *emitter, products []value) []value {
	return c.moments(e, products, c.outputs(), 1, func(int) float64 { return 1 })
}

// outputAdjoint is the transpose of output: it takes the results' gradient to the points.
func (c cookToom) outputAdjoint(e *emitter, run []value) []value {
	shares := []value{run[0]}
	for _, point := range c {
		powers := collect(len(c), func(k int) float64 { return math.Pow(point, float64(2*k)) })
		even, odd := e.combine(powers, run, 2), e.combine(powers, run[1:], 2)
		shares = append(shares, e.addScaled(even, point, odd), e.addScaled(even, -point, odd))
	}
	return append(shares, run[len(run)-1])
}

// filterAdjoint is the transpose of filter: it turns products at the points into the taps' gradient.
func (c cookToom) filterAdjoint(e *emitter, products []value) []value {
	return c.moments(e, products, winogradTaps, 1/c.vanishing(-1)[0], func(i int) float64 { return 1 / c.divisor(i) })
}

// moments gives, for each k below count, the sum over the points of weight * point^k * product.
func (c cookToom) moments(e *emitter, products []value, count int, atZero float64, weight func(int) float64) []value {
	sums := collect(count, func(k int) value {
		pair := [...]func(x, y value) value{e.Add, e.Sub}[k%2]
		terms := collect(len(c), func(i int) value { return pair(products[1+2*i], products[2+2*i]) })
		weights := collect(len(c), func(i int) float64 { return weight(i) * math.Pow(c[i], float64(k)) })
		return e.combine(weights, terms, 1)
	})
	sums[0] = e.addScaled(sums[0], atZero, products[0])
	sums[count-1] = e.Add(sums[count-1], products[len(products)-1])
	return sums
}

// transform is one of a scheme's linear maps.
type transform func(*emitter, []value) []value

// transformSquare applies a transform down the columns of a square and then along its rows.
func (e *emitter) transformSquare(side int, apply transform, get func(y, x int) value, put func(y, x int, v value)) {
	columns := collect(side, func(x int) []value {
		return apply(e, collect(side, func(y int) value { return get(y, x) }))
	})
	for y := range columns[0] {
		for x, v := range apply(e, collect(side, func(x int) value { return columns[x][y] })) {
			put(y, x, v)
		}
	}
}
