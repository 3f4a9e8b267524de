package stream

import (
	"math"

	"github.com/magneto/magneto/internal/python/number"
)

// Poisson multiplies uniform numbers for a small mean, and uses Hörmann's transformed rejection for a large one.
func (s *Stream) Poisson(mean float64) (count float64) {
	if mean == 0 {
		return 0
	}
	if mean < 10 {
		floor := number.Exp(-mean)
		for product := s.Float64(); product > floor; product *= s.Float64() {
			count++
		}
		return count
	}

	b := 0.931 + 2.53*math.Sqrt(mean)
	a, scale, sure := -0.059+0.02483*b, 1.1239+1.1328/(b-3.4), 0.9277-3.6224/(b-2)
	for {
		u, v := s.Float64()-0.5, s.Float64()
		margin := 0.5 - math.Abs(u)
		count = math.Floor((2*a/margin+b)*u + mean + 0.43)
		if margin >= 0.07 && v <= sure {
			return count
		}
		factorial, _ := math.Lgamma(count + 1)
		if count >= 0 && (margin >= 0.013 || v <= margin) &&
			math.Log(v*scale/(a/(margin*margin)+b)) <= count*math.Log(mean)-mean-factorial {
			return count
		}
	}
}

// Geometric counts the trials up to the first success.
func (s *Stream) Geometric(p float64) float64 {
	switch {
	case p < 1.0/3 && s.Legacy:
		return math.Ceil(math.Log1p(-s.Float64()) / Log(1-p))
	case p < 1.0/3:
		return math.Ceil(-s.Exponential() / math.Log1p(-p))
	}
	trials := 1.0
	for u, term, sum := s.Float64(), p, p; u > sum; sum += term {
		term *= 1 - p
		trials++
	}
	return trials
}

// Binomial counts the successes among n trials.
func (s *Stream) Binomial(n, p float64) float64 {
	switch {
	case !s.Legacy && (n == 0 || p == 0):
		return 0
	case p > 0.5:
		return n - s.fewSuccesses(n, 1-p)
	}
	return s.fewSuccesses(n, p)
}

func (s *Stream) fewSuccesses(n, p float64) float64 {
	if n*p > 30 {
		return s.manyTrials(n, p)
	}
	q := 1 - p
	none, most := number.Exp(n*Log(q)), math.Floor(min(n, n*p+10*math.Sqrt(n*p*q+1)))
	for {
		count, chance, u := 0.0, none, s.Float64()
		for u > chance && count <= most {
			count++
			u, chance = u-chance, (n-count+1)*p*chance/(count*q)
		}
		if count <= most {
			return count
		}
	}
}

// manyTrials is Kachitvichyanukul and Schmeiser's BTPE: a triangle, two parallelograms and two tails cover the masses.
func (s *Stream) manyTrials(n, p float64) float64 {
	q, peak := 1-p, n*p+p
	mode := math.Floor(peak)
	triangle := math.Floor(2.195*math.Sqrt(n*p*q)-4.6*q) + 0.5
	middle, height := mode+0.5, 0.134+20.5/(15.3+mode)
	left, right := middle-triangle, middle+triangle
	rate := func(a float64) float64 { return a * (1 + a/2) }
	leftRate, rightRate := rate((peak-left)/(peak-left*p)), rate((right-peak)/(right*q))
	body := triangle * (1 + 2*height)
	leftTail := body + height/leftRate

	for all := leftTail + height/rightRate; ; {
		u, v := s.Float64()*all, s.Float64()
		var count float64
		switch {
		case u <= triangle:
			return math.Floor(middle - triangle*v + u)
		case u <= body:
			x := left + (u-triangle)/height
			count, v = math.Floor(x), v*height+1-math.Abs(middle-x)/triangle
		case u <= leftTail:
			count, v = math.Floor(left+math.Log(v)/leftRate), v*(u-body)*leftRate
		default:
			count, v = math.Floor(right-math.Log(v)/rightRate), v*(u-leftTail)*rightRate
		}
		if count >= 0 && count <= n && v <= 1 && !(math.Log(v) > logMass(n, p, count)-logMass(n, p, mode)) {
			return count
		}
	}
}

// logMass is the logarithm of a binomial probability, less a term that depends on n alone.
func logMass(n, p, count float64) float64 {
	successes, _ := math.Lgamma(count + 1)
	failures, _ := math.Lgamma(n - count + 1)
	return count*math.Log(p/(1-p)) - successes - failures
}
