package special

import (
	"math"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/ops"
)

// polynomial is a family of orthogonal ones. That of degree 0 is 1.
type polynomial struct {
	// first gives the one of degree 1, and next that of degree n+1 from those of degrees n and n-1.
	first func(x float64) float64
	next  func(n, x, latest, previous float64) float64
}

// chebyshev gives the family whose first degree is slope*x + offset.
func chebyshev(slope, offset float64) polynomial {
	return polynomial{
		func(x float64) float64 { return slope*x + offset },
		func(_, x, latest, previous float64) float64 { return 2*x*latest - previous },
	}
}

// hermite gives the physicists' family for a scale of 2, and the probabilists' for 1.
func hermite(scale float64) polynomial {
	return polynomial{
		func(x float64) float64 { return scale * x },
		func(n, x, latest, previous float64) float64 { return scale * (x*latest - n*previous) },
	}
}

var (
	laguerre = polynomial{
		func(x float64) float64 { return 1 - x },
		func(n, x, latest, previous float64) float64 { return ((2*n+1-x)*latest - n*previous) / (n + 1) },
	}
	legendre = polynomial{
		func(x float64) float64 { return x },
		func(n, x, latest, previous float64) float64 { return ((2*n+1)*x*latest - n*previous) / (n + 1) },
	}
)

// shifted moves a family from [-1, 1] to [0, 1].
func (p polynomial) shifted() polynomial {
	return polynomial{
		func(x float64) float64 { return p.first(2*x - 1) },
		func(n, x, latest, previous float64) float64 { return p.next(n, 2*x-1, latest, previous) },
	}
}

// highestDegree bounds the work for one element.
const highestDegree = 1 << 20

func (p polynomial) lower(t *ops.Tracer, x, degree ops.Value) ops.Value {
	asked := t.Cast(degree, dense.Float64)
	t.Check(asked, asked.Gt(highestDegree).LogicalNot(), diag.Runtime,
		"the degree of a polynomial may be at most %d", highestDegree)
	return binary("polynomial", p.at)(t, x, degree)
}

func (p polynomial) at(x, degree float64) float64 {
	switch degree = math.Trunc(degree); {
	case !(degree >= 0):
		return 0
	case degree == 0:
		return 1
	}
	latest, previous := p.first(x), 1.0
	for n := 1.0; n < min(degree, highestDegree) && !math.IsNaN(latest); n++ {
		latest, previous = p.next(n, x, latest, previous), latest
	}
	return latest
}
