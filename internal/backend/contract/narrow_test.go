package contract

import (
	"testing"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/amd64"
	"github.com/magneto/magneto/internal/kernel/arm64"
	"github.com/magneto/magneto/internal/kernel/isa"
)

var narrowTypes = []dense.DType{dense.Int8, dense.Uint8, dense.BFloat16, dense.Float16}

// wholeRange fills v, and lets bytes take every value.
func (d dice) wholeRange(v dense.View) dense.View {
	if v.DType.IsFloat() {
		return d.fill(v)
	}
	for offset := range v.Offsets() {
		v.SetInt(offset, d.Int64())
	}
	return v
}

// narrowLinear multiplies rows of float32 by the rows of a narrow matrix.
func narrowLinear(d dice, dtype dense.DType, m, k, n int) *trial {
	return &trial{
		op: graph.MatMul, stable: true, result: newView(dense.Float32, []int{m, n}, []int{0, 1}, 0),
		operands: []dense.View{
			d.fill(newView(dense.Float32, []int{m, k}, []int{0, 1}, 0)),
			d.wholeRange(newView(dtype, []int{k, n}, []int{1, 0}, 0)),
		},
	}
}

func TestMixedOperands(t *testing.T) {
	for seed := range 120 {
		d := newDice(seed)
		size := func() int { return 1 + d.IntN(oneOf(d, 1, 4, 20, 70)) }
		c := matMulTrial(d, d.floatType(), oneOf(d, nil, nil, []int{3}), size(), size(), size())
		narrow := &c.operands[oneOf(d, 0, 1, 1)]
		*narrow = d.wholeRange(d.layout(oneOf(d, narrowTypes...), narrow.Sizes...))
		c.check(t, c.matMulAt)
	}
}

func TestNarrowWeightsOnEveryTarget(t *testing.T) {
	caches := everyCache[:len(everyCache):len(everyCache)]
	for _, target := range []kernel.Target{amd64.AVX512(), arm64.NEON()} {
		caches = append(caches, isa.NewCache(isa.Interpreted(target), 64))
	}
	shapes := [][3]int{{1, 8, 1}, {1, 512, 67}, {1, 531, 130}, {2, 520, 33}, {7, 515, 21}, {someRows + 1, 70, 35}}
	for seed, sizes := range shapes {
		for _, dtype := range narrowTypes {
			c := narrowLinear(newDice(seed), dtype, sizes[0], sizes[1], sizes[2])
			c.check(t, c.matMulAt, caches...)
		}
	}
}

func TestNarrowWeightsHaveNoPackedCopy(t *testing.T) {
	for _, rows := range []int{1, 3, 2 * someRows} {
		c := narrowLinear(newDice(0), dense.BFloat16, rows, 64, 64)
		if key := Plan(testCache, c.problem(1)).PackKey(); key != "" {
			t.Errorf("%d rows pack their weights as %q", rows, key)
		}
	}
}
