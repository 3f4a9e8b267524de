package stream

import (
	"math"

	"github.com/magneto/magneto/internal/python/number"
)

// Log is the logarithm that the C library gives, for any number that is not negative.
func Log(x float64) float64 {
	if x == 0 {
		return math.Inf(-1)
	}
	return number.Log(x)
}

// Positive draws from (0, 1).
func (s *Stream) Positive() float64 {
	for {
		if u := s.Float64(); u > 0 {
			return u
		}
	}
}

// Gamma draws from the gamma distribution of scale 1, by Marsaglia and Tsang's method for a shape above 1.
func (s *Stream) Gamma(shape float64) float64 {
	switch {
	case shape == 1:
		return s.Exponential()
	case shape == 0 || math.IsNaN(shape) || math.IsInf(shape, 0):
		return shape
	case shape < 1:
		return s.smallGamma(shape)
	}
	d := shape - 1.0/3
	for c := 1 / math.Sqrt(9*d); ; {
		x := s.Normal()
		v := 1 + float64(c*x)
		if v <= 0 {
			continue
		}
		v = v * v * v
		if u := s.Float64(); u < 1-0.0331*(x*x)*(x*x) || Log(u) < 0.5*x*x+d*(1-v+Log(v)) {
			return d * v
		}
	}
}

func (s *Stream) smallGamma(shape float64) float64 {
	for {
		u, bound := s.Float64(), s.Exponential()
		if u > 1-shape {
			y := -Log((1 - u) / shape)
			u, bound = 1-shape+float64(shape*y), bound+y
		}
		if x := number.FloatPow(u, 1/shape); x <= bound {
			return x
		}
	}
}

// Beta draws by Jöhnk's method if both shapes are at most 1, and otherwise from two gamma numbers.
func (s *Stream) Beta(a, b float64) float64 {
	if !(a <= 1 && b <= 1) {
		x := s.Gamma(a)
		return x / (x + s.Gamma(b))
	}
	for {
		u, v := s.Float64(), s.Float64()
		x, y := number.FloatPow(u, 1/a), number.FloatPow(v, 1/b)
		switch {
		case x+y > 1 || u+v == 0:
		case x > 0 && y > 0 || s.Legacy && x+y > 0:
			return x / (x + y)
		default: // a power has underflowed, so compare their logarithms
			return 1 / (1 + math.Exp(Log(v)/b-Log(u)/a))
		}
	}
}

// Triangular draws by inverting the distribution.
func (s *Stream) Triangular(left, mode, right float64) float64 {
	u, base := s.Float64(), right-left
	if u <= (mode-left)/base {
		return left + math.Sqrt(u*((mode-left)*base))
	}
	return right - math.Sqrt((1-u)*((right-mode)*base))
}

// Laplace draws from the standard Laplace distribution.
func (s *Stream) Laplace() float64 {
	u := s.Positive()
	if u >= 0.5 {
		return -Log(2 - u - u)
	}
	return Log(u + u)
}
