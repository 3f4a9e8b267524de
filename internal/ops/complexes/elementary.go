package complexes

import (
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/ops"
)

// number is a complex tensor.
type number = ops.Value

func parts(z number) (x, y ops.Value) { return z.Real(), z.Imag() }

// magnitude has a gradient of 0 at the origin. The squares of a float32 are safe in float64, and fuse.
func magnitude(z number) ops.Value {
	x, y := parts(z)
	origin := z.Eq(0)
	if x = origin.Where(1, x); x.DType() == dense.Float64 {
		return origin.Where(0, x.Hypot(y))
	}
	squares := x.Cast(dense.Float64).Square().Add(y.Cast(dense.Float64).Square())
	return origin.Where(0, squares.Sqrt().Cast(x.DType()))
}

func angle(z number) ops.Value { return z.Imag().Atan2(z.Real()) }

func direction(z number) number {
	origin := z.Eq(0)
	return origin.Where(0, z.Div(origin.Where(1, z.Abs())))
}

// quotient scales the divisor first, so that its square stays in range. It may be real.
func quotient(a number, b ops.Value) number {
	x, y := parts(a)
	if !b.DType().IsComplex() {
		return x.Div(b).Complex(y.Div(b))
	}
	u, v := parts(b)
	scale := u.Detach().Abs().Maximum(v.Detach().Abs())
	origin := scale.Eq(0)
	u, v = origin.Where(1, u.Div(scale)), origin.Where(0, v.Div(scale))
	norm := u.Square().Add(v.Square()).Mul(scale)
	return x.Mul(u).Add(y.Mul(v)).Div(norm).Complex(y.Mul(u).Sub(x.Mul(v)).Div(norm))
}

func reciprocal(z number) number { return quotient(z.OnesLike(), z) }

func exp(z number) number { return z.Real().Exp().Polar(z.Imag()) }

func expm1(z number) number {
	x, y := parts(z)
	return x.Expm1().Mul(y.Cos()).Sub(y.Mul(0.5).Sin().Square(), 2).Complex(x.Exp().Mul(y.Sin()))
}

func log(z number) number { return z.Abs().Log().Complex(z.Angle()) }

func log1p(z number) number {
	x, y := parts(z)
	small := x.Add(2).Mul(x).Add(y.Square()).Log1p().Mul(0.5)
	return z.Abs().Lt(0.5).Where(small, z.Add(1).Abs().Log()).Complex(y.Atan2(x.Add(1)))
}

// sqrt finds the greater part first, which takes no difference.
func sqrt(z number) number {
	x, y := parts(z)
	right := x.Ge(0)
	greater := z.Abs().Add(right.Where(x, x.Neg())).Mul(0.5).Sqrt()
	lesser := y.Div(greater.Eq(0).Where(1, greater).Mul(2))
	sign := y.OnesLike().Copysign(y.Detach())
	return right.Where(greater, lesser.Mul(sign)).Complex(right.Where(lesser, greater.Mul(sign)))
}

func power(base, exponent ops.Value) number {
	dtype := ops.ResultType(base, exponent)
	base = base.Cast(dtype)
	if n, ok := exponent.AsNumber(); ok {
		switch n.Complex() {
		case 1:
			return base.Clone()
		case 2:
			return base.Mul(base)
		case 3:
			return base.Mul(base).Mul(base)
		case 0.5:
			return base.Sqrt()
		case -1:
			return base.Reciprocal()
		}
	}
	exponent = exponent.Cast(dtype)
	vanishes := base.Eq(0).LogicalAnd(exponent.Real().Gt(0))
	base = base.Eq(0).LogicalAnd(exponent.Eq(0)).LogicalOr(vanishes).Where(1, base)
	return vanishes.Where(0, base.Log().Mul(exponent).Exp())
}

func sinh(z number) number {
	x, y := parts(z)
	return x.Sinh().Mul(y.Cos()).Complex(x.Cosh().Mul(y.Sin()))
}

func cosh(z number) number {
	x, y := parts(z)
	return x.Cosh().Mul(y.Cos()).Complex(x.Sinh().Mul(y.Sin()))
}

// tanh adds the arguments x and iy, which overflows nowhere.
func tanh(z number) number {
	across, up := z.Real().Tanh(), z.Imag().Tan()
	return across.Complex(up).Div(across.OnesLike().Complex(across.Mul(up)))
}

// The inverse functions are in Kahan's forms, which keep to the right side of each cut.

func asin(z number) number {
	below, above := onePlus(z.Neg()).Sqrt(), onePlus(z).Sqrt()
	return z.Real().Atan2(below.Mul(above).Real()).Complex(below.Conj().Mul(above).Imag().Asinh())
}

func acos(z number) number {
	below, above := onePlus(z.Neg()).Sqrt(), onePlus(z).Sqrt()
	return below.Real().Atan2(above.Real()).Mul(2).Complex(above.Conj().Mul(below).Imag().Asinh())
}

func acosh(z number) number {
	below, above := z.Real().Sub(1).Complex(z.Imag()).Sqrt(), onePlus(z).Sqrt()
	return below.Conj().Mul(above).Real().Asinh().Complex(below.Imag().Atan2(above.Real()).Mul(2))
}

func atanh(z number) number { return z.Log1p().Sub(z.Neg().Log1p()).Div(2) }

// onePlus keeps the sign of an imaginary part that is zero.
func onePlus(z number) number { return z.Real().Add(1).Complex(z.Imag()) }

func timesI(z number) number { return z.Imag().Neg().Complex(z.Real()) }

// turned gives f(iz)/i, which makes a circular function of an odd hyperbolic one, and the other way round.
func turned(f func(number) number) func(number) number {
	return func(z number) number { return timesI(f(timesI(z))).Neg() }
}
