package stdlib

import (
	"math/big"

	"github.com/magneto/magneto/internal/python/builtin"
	"github.com/magneto/magneto/internal/python/object"
)

func integerFold(identity int64, combine func(a, b *big.Int) *big.Int) *object.Builtin {
	return object.Func(func(t *thread, args object.Args) (value, error) {
		result := big.NewInt(identity)
		for _, v := range args.Values {
			n, err := builtin.IndexBig(t, v)
			if err != nil {
				return nil, err
			}
			result = combine(result, n)
		}
		return object.NewBigInt(result), nil
	})
}

func leastCommonMultiple(a, b *big.Int) *big.Int {
	multiple := new(big.Int).Mul(a, b)
	if multiple.Sign() == 0 {
		return multiple
	}
	return multiple.Quo(multiple.Abs(multiple), new(big.Int).GCD(nil, nil, a, b))
}

func integerRoot(t *thread, v value) (value, error) {
	n, err := builtin.IndexBig(t, v)
	if err != nil {
		return nil, err
	} else if n.Sign() < 0 {
		return nil, object.ValueError.Errorf("isqrt() argument must be nonnegative")
	}
	return object.NewBigInt(new(big.Int).Sqrt(n)), nil
}

// fallingProduct returns n * (n-1) * ... with k factors.
func fallingProduct(n, k int) (*big.Int, error) {
	const mostFactors = 1 << 24
	switch {
	case n < 0:
		return nil, object.ValueError.Errorf("n must be a non-negative integer")
	case k < 0:
		return nil, object.ValueError.Errorf("k must be a non-negative integer")
	case k > n:
		return new(big.Int), nil
	case k > mostFactors:
		return nil, object.OverflowError.Errorf("too many digits in integer")
	}
	return new(big.Int).MulRange(int64(n-k+1), int64(n)), nil
}

func permutationsOf(n, k int) (value, error) {
	count, err := fallingProduct(n, k)
	if err != nil {
		return nil, err
	}
	return object.NewBigInt(count), nil
}

func factorial(t *thread, v value) (value, error) {
	n, err := object.Index(t, v)
	if err != nil {
		return nil, err
	} else if n < 0 {
		return nil, object.ValueError.Errorf("factorial() not defined for negative values")
	}
	return permutationsOf(n, n)
}

func permutationCount(t *thread, args object.Args) (value, error) {
	var n, k int
	if err := args.Unpack(t, "perm(n, k??, /)", &n, &k); err != nil {
		return nil, err
	}
	if len(args.Values) == 1 || args.Values[1] == object.None {
		k = n
	}
	return permutationsOf(n, k)
}

func combinationCount(t *thread, args object.Args) (value, error) {
	var n, k int
	if err := args.Unpack(t, "comb(n, k, /)", &n, &k); err != nil {
		return nil, err
	}
	if k > n {
		return permutationsOf(n, k)
	}
	k = min(k, n-k)
	count, err := fallingProduct(n, k)
	if err != nil {
		return nil, err
	}
	return object.NewBigInt(count.Quo(count, new(big.Int).MulRange(1, int64(k)))), nil
}
