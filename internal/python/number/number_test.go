package number

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestSmallIntegersAgreeWithBigOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func() int64 { return int64(random.Uint64()) >> random.IntN(64) }
	for range 10000 {
		a, b := draw(), draw()
		exact := new(big.Int).Mul(big.NewInt(a), big.NewInt(b))
		if product, fits := Mul(a, b); fits != exact.IsInt64() || fits && product != exact.Int64() {
			t.Fatalf("Mul(%d, %d) = %d, %v; want %v", a, b, product, fits, exact)
		}
		if b == 0 {
			continue
		}
		quotient, remainder := DivMod(a, b)
		bigQuotient, bigRemainder := BigDivMod(big.NewInt(a), big.NewInt(b))
		if quotient != bigQuotient.Int64() || remainder != bigRemainder.Int64() || remainder != 0 && remainder^b < 0 {
			t.Fatalf("DivMod(%d, %d) = %d, %d", a, b, quotient, remainder)
		}
	}
}

func TestTextReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 10000 {
		f := math.Float64frombits(random.Uint64())
		if math.IsNaN(f) {
			continue
		}
		if back, ok := ParseFloat(ReprFloat(f)); !ok || back != f {
			t.Fatalf("%s reads back as %v", ReprFloat(f), back)
		}
		if back, err := ParseHex(Hex(f)); err != nil || back != f {
			t.Fatalf("%s reads back as %v, %v", Hex(f), back, err)
		}
	}
}

func TestWholePowersAreCorrectlyRounded(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 500 {
		base, exponent := random.Float64()*4, 1+random.IntN(40)
		exact := big.NewRat(1, 1)
		for range exponent {
			exact.Mul(exact, new(big.Rat).SetFloat64(base))
		}
		if want, _ := exact.Float64(); FloatPow(base, float64(exponent)) != want {
			t.Fatalf("%v ** %d = %v, want %v", base, exponent, FloatPow(base, float64(exponent)), want)
		}
	}
}

func TestEveryHalfRoundTrips(t *testing.T) {
	for bits := range 1 << 16 {
		if f := FromHalf(uint16(bits)); !math.IsNaN(f) && ToHalf(f) != uint16(bits) {
			t.Fatalf("%#04x is %v, which rounds to %#04x", bits, f, ToHalf(f))
		}
	}
}
