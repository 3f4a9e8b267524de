package contract

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/amd64"
	"github.com/magneto/magneto/internal/kernel/arm64"
	"github.com/magneto/magneto/internal/kernel/isa"
)

func matMulTrial(d dice, dtype dense.DType, batch []int, m, k, n int) *trial {
	shape := func(rows, columns int) []int { return append(slices.Clone(batch), rows, columns) }
	return &trial{
		op:       graph.MatMul,
		operands: []dense.View{d.operand(dtype, shape(m, k)...), d.operand(dtype, shape(k, n)...)},
		result:   d.result(dtype, shape(m, n)...),
		stable:   d.IntN(2) == 0,
	}
}

func (c *trial) matMulAt(index []int) (sum, scale float64) {
	last := len(index) - 1
	left, right := slices.Clone(index), slices.Clone(index)
	for k := range c.operands[0].Sizes[last] {
		left[last], right[last-1] = k, k
		term := element(c.operands[0], left...) * element(c.operands[1], right...)
		sum, scale = sum+term, scale+math.Abs(term)
	}
	return sum, scale
}

func TestMatMul(t *testing.T) {
	for seed := range 400 {
		d := newDice(seed)
		size := func() int { return 1 + d.IntN(oneOf(d, 1, 4, 20, 70)) }
		dtype := oneOf(d, d.floatType(), d.floatType(), d.floatType(), dense.Int64, dense.Int8)
		c := matMulTrial(d, dtype, oneOf(d, nil, nil, []int{3}, []int{2, 2}), size(), size(), size())
		c.check(t, c.matMulAt)
	}
}

// These need several blocks, slabs or bands.
func TestLargeMatMul(t *testing.T) {
	for seed, sizes := range slices.Repeat([][3]int{{13, 300, 250}, {7, 5000, 21}, {1, 600, 270}, {2, 2100, 70}}, 6) {
		c := matMulTrial(newDice(seed), dense.Float32, nil, sizes[0], sizes[1], sizes[2])
		c.check(t, c.matMulAt)
	}

	tall := matMulTrial(newDice(0), dense.Float32, nil, 200, 4700, 5)
	tall.check(t, tall.matMulAt)

	crosswise := matMulTrial(newDice(0), dense.Float32, nil, 37, 1100, manyColumns)
	crosswise.operands[0] = newDice(1).fill(newView(dense.Float32, []int{37, 1100}, []int{1, 0}, 100))
	crosswise.check(t, crosswise.matMulAt)
}

// padded is a plain convolution of images.
func padded(rows, columns int) graph.ConvAttr {
	return graph.ConvAttr{Stride: []int{1, 1}, Padding: []int{rows, columns}, Dilation: []int{1, 1}, Groups: 1}
}

func convTrial(d dice, dtype dense.DType, attr graph.ConvAttr, input, weight []int) *trial {
	result := []int{input[0], weight[0]}
	for i, size := range input[spatialDim:] {
		result = append(result, (size+2*attr.Padding[i]-attr.Dilation[i]*(weight[spatialDim+i]-1)-1)/attr.Stride[i]+1)
	}
	return &trial{
		op: graph.Conv, attr: attr,
		operands: []dense.View{d.operand(dtype, input...), d.operand(dtype, weight...)},
		result:   d.result(dtype, result...),
		stable:   d.IntN(2) == 0,
	}
}

func (c *trial) convAt(index []int) (sum, scale float64) {
	attr, _ := c.attr.(graph.ConvAttr)
	input, weight := c.operands[0], c.operands[1]
	group := index[channelDim] / (weight.Sizes[0] / attr.Groups)
	from, tap := slices.Clone(index), slices.Clone(index)

	eachIndex(weight.Sizes[1:], func(inner []int) {
		tap[0], from[channelDim] = index[channelDim], group*weight.Sizes[1]+inner[0]
		copy(tap[1:], inner)
		for i := range attr.Stride {
			d := spatialDim + i
			if from[d] = index[d]*attr.Stride[i] + tap[d]*attr.Dilation[i] - attr.Padding[i]; from[d] < 0 ||
				from[d] >= input.Sizes[d] {
				return
			}
		}
		term := element(input, from...) * element(weight, tap...)
		sum, scale = sum+term, scale+math.Abs(term)
	})
	return sum, scale
}

func randomConv(d dice) *trial {
	attr := graph.ConvAttr{Groups: oneOf(d, 1, 1, 1, 2)}
	inputs, outputs := 1+d.IntN(12), 1+d.IntN(26)
	if d.IntN(3) == 0 {
		attr.Groups, inputs, outputs = 2+d.IntN(20), 1, 1
	}
	input, weight := []int{1 + d.IntN(2), inputs * attr.Groups}, []int{outputs * attr.Groups, inputs}

	rank, pointwise := oneOf(d, 1, 2, 2, 3), d.IntN(4) == 0
	for range rank {
		taps, stride, padding, dilation := 1+d.IntN(3), oneOf(d, 1, 1, 2, 3), d.IntN(3), oneOf(d, 1, 1, 2, 3)
		if pointwise {
			taps, stride, padding = 1, 1, 0
		} else if rank == 1 {
			taps = oneOf(d, taps, 7, 37)
		}
		attr.Stride, attr.Padding = append(attr.Stride, stride), append(attr.Padding, padding)
		attr.Dilation = append(attr.Dilation, dilation)
		input = append(input, max(dilation*(taps-1)+1-2*padding, 1)+d.IntN([]int{1: 50, 2: 14, 3: 3}[rank]))
		weight = append(weight, taps)
	}
	return convTrial(d, oneOf(d, d.floatType(), d.floatType(), d.floatType(), dense.Int64), attr, input, weight)
}

func TestConv(t *testing.T) {
	for seed := range 300 {
		c := randomConv(newDice(seed))
		c.check(t, c.convAt)
	}
}

func TestSlidingWindows(t *testing.T) {
	for seed := range 40 {
		d := newDice(seed)
		taps, attr := oneOf(d, 3, 3, 5, 7), padded(d.IntN(3), d.IntN(4))
		attr.Groups, attr.Stride = oneOf(d, 1, 3), []int{1 + d.IntN(2), 1 + d.IntN(2)}
		inputs, outputs := 2+d.IntN(3*attr.Groups), oneOf(d, 4, 8, 19)
		image := []int{1 + d.IntN(2), inputs * attr.Groups, 4, 3*taps + 2 + d.IntN(20)}
		c := convTrial(d, dense.Float32, attr, image, []int{outputs * attr.Groups, inputs, 2, taps})
		c.stable = true
		c.check(t, c.convAt)
		if form := Plan(testCache, c.problem(1)).PackKey(); !strings.HasPrefix(form, "filters") {
			t.Errorf("seed %d packs its weights as %s", seed, form)
		}
	}
}

// In a weight's gradient, images and channels trade places.
func TestConvOfWholeImages(t *testing.T) {
	for seed := range 12 {
		d := newDice(seed)
		attr := padded(d.IntN(2), d.IntN(2))
		images, side := oneOf(d, 3, 3, 40), 11
		inputs, outputs := []int{3, 37}[seed%2], oneOf(d, 16, 19)
		if seed%4 == 1 {
			attr.Padding = []int{0, 0}
		}
		c := convTrial(d, d.floatType(), attr, []int{inputs, images, side, side}, []int{outputs, images, side, side})
		c.sparsely = inputs > 3
		for i, v := range c.operands {
			c.operands[i] = d.fill(newView(v.DType, v.Sizes, oneOf(d, []int{1, 2, 3, 0}, []int{1, 0, 2, 3}), 0))
		}
		c.check(t, c.convAt)
	}
}

func TestWinogradAdjoint(t *testing.T) {
	for seed, side := range []int{2, 6, 7, 8} {
		d := newDice(seed)
		attr := padded(seed%2, 1)
		images := 500 / side / side
		input := []int{70, images, side + 2 - seed%2*2, side}
		c := convTrial(d, dense.Float32, attr, input, []int{75, images, side, side})
		c.sparsely = true
		c.check(t, c.convAt)
		if len(Plan(testCache, c.problem(1)).phases) < 4 {
			t.Errorf("a side of %d did not use Winograd's method", side)
		}
	}
}

func TestWinogradInChunks(t *testing.T) {
	attr := padded(1, 1)
	c := convTrial(newDice(1), dense.Float32, attr, []int{7, 24, 28, 27}, []int{24, 24, 3, 3})
	if phases := Plan(testCache, c.problem(1)).phases; phases[len(phases)-1].pipeline == nil {
		t.Fatal("the plan has no chunks")
	}
	if !slices.Equal(c.run(testCache, 1), c.run(testCache, 64)) {
		t.Error("chunks change the result")
	}
}

func TestWinograd(t *testing.T) {
	for seed := range 8 {
		d := newDice(seed)
		padding, inputs, outputs := d.IntN(3), 70+d.IntN(9), 70+d.IntN(9)

		// On every target, results two rows high call for the small patches, and larger ones for the large.
		scheme, image := schemes[1], []int{4, inputs, 9 + d.IntN(2) - 2*padding, 7 + d.IntN(2)}
		if seed%2 == 0 {
			padding %= 2
			scheme, image = schemes[0], []int{12, inputs, 4 - 2*padding, 7 + d.IntN(2)}
		}
		c := convTrial(d, dense.Float32, padded(padding, 1), image, []int{outputs, inputs, 3, 3})
		c.sparsely = true
		c.check(t, c.convAt)

		c.stable = true
		for _, target := range everyTarget {
			form := Plan(isa.NewCache(isa.Interpreted(target), 16), c.problem(1)).PackKey()
			if !strings.HasPrefix(form, strings.TrimSpace(describe("winograd", scheme))) {
				t.Errorf("%s packs for %v as %s, not for the points %v", target.Name, image, form, scheme)
			}
		}
	}
}

func randomAttention(d dice) *trial {
	batch, groups := 1+d.IntN(2), 1+d.IntN(2)
	heads, queries, keys := groups*(1+d.IntN(2)), 1+d.IntN(oneOf(d, 3, 40)), 1+d.IntN(oneOf(d, 7, 40, 40, 300))
	depth, features := 1+d.IntN(20), 1+d.IntN(oneOf(d, 20, 80))
	if d.IntN(20) == 0 {
		batch, queries, keys = 1, 170, 147
	}

	if queries < 4 && d.IntN(2) == 0 {
		keys += spanKeys + d.IntN(2*spanKeys)
	}

	dtype := d.floatType()
	c := &trial{
		op: graph.Attention, attr: graph.AttentionAttr{Scale: 0.4, Causal: d.IntN(2) == 0},
		operands: []dense.View{
			d.operand(dtype, batch, heads, queries, depth),
			d.operand(dtype, batch, groups, keys, depth),
			d.operand(dtype, batch, groups, keys, features),
		},
		result: d.result(dtype, batch, heads, queries, features),
	}
	if d.IntN(2) == 0 {
		mask, hidden := d.operand(oneOf(d, dense.Bool, dtype), batch, heads, queries, keys), oneOf(d, 0.2, 0.95, 0.997)
		for offset := range mask.Offsets() {
			if d.Float64() < hidden {
				mask.SetFloat(offset, map[bool]float64{false: math.Inf(-1)}[mask.DType == dense.Bool])
			}
		}
		c.operands = append(c.operands, mask)
	}
	return c
}

func (c *trial) attentionWeights(b, h, group, l int) []float64 {
	attr, _ := c.attr.(graph.AttentionAttr)
	query, key := c.operands[0], c.operands[1]
	scores := collect(key.Sizes[tokenDim], func(s int) (score float64) {
		for e := range key.Sizes[featureDim] {
			score += attr.Scale * element(query, b, h, l, e) * element(key, b, group, s, e)
		}
		switch {
		case attr.Causal && s > l:
			return math.Inf(-1)
		case len(c.operands) == 3:
			return score
		case c.operands[3].DType == dense.Bool:
			return score + math.Log(element(c.operands[3], b, h, l, s))
		default:
			return score + element(c.operands[3], b, h, l, s)
		}
	})

	total := math.SmallestNonzeroFloat64
	for _, score := range scores {
		total += math.Exp(score)
	}
	return collect(len(scores), func(s int) float64 { return math.Exp(scores[s]) / total })
}

// attentionAt gives a function that must be called for a row's features in order.
func (c *trial) attentionAt() func(index []int) (sum, scale float64) {
	var weights []float64
	return func(index []int) (sum, scale float64) {
		b, h, f := index[0], index[headDim], index[featureDim]
		group := h / (c.result.Sizes[headDim] / c.operands[1].Sizes[headDim])
		if f == 0 {
			weights = c.attentionWeights(b, h, group, index[tokenDim])
		}
		for s, weight := range weights {
			term := weight * element(c.operands[2], b, group, s, f)
			sum, scale = sum+term, scale+math.Abs(term)
		}
		return sum, scale
	}
}

func TestAttention(t *testing.T) {
	for seed := range 200 {
		c := randomAttention(newDice(seed))
		c.check(t, c.attentionAt())
	}
}

var everyTarget = []kernel.Target{amd64.AVX2(), amd64.AVX512(), arm64.NEON()}

func TestLongAttention(t *testing.T) {
	d := newDice(0)
	tokens := func(length int) dense.View {
		return d.fill(newView(dense.Float32, []int{1, 2, length, 64}, []int{0, 2, 1, 3}, 0))
	}
	keys := tokens(secondLevelBytes()/1024 + 1)
	c := &trial{
		op: graph.Attention, attr: graph.AttentionAttr{Scale: 0.125, Causal: true},
		operands: []dense.View{tokens(manyQueries), keys, keys}, result: tokens(manyQueries),
	}
	c.check(t, c.attentionAt())
}

// Keys that a mask hides from a whole block are skipped, which leaves some blocks none at all.
func TestAttentionSkipsHiddenKeys(t *testing.T) {
	for seed, dtype := range []dense.DType{dense.Bool, dense.Float32, dense.Bool, dense.Float32} {
		d := newDice(seed)
		tokens := func(length int) dense.View { return d.operand(dense.Float32, 1, 2, length, 9) }
		mask := newView(dtype, []int{1, 2, 90, 171}, sequence(0, 4), 0)
		for i := range volume(mask.Sizes) {
			shown, hidden := 1.0, map[bool]float64{false: math.Inf(-1)}[dtype == dense.Bool]
			if query, key := i/171%90, i%171; key >= 3*(query-35) {
				shown = hidden
			}
			mask.SetFloat(mask.Offset+i, shown)
		}
		c := &trial{
			op: graph.Attention, attr: graph.AttentionAttr{Scale: 0.4, Causal: seed > 1},
			operands: []dense.View{tokens(90), tokens(171), tokens(171), mask},
			result:   d.result(dense.Float32, 1, 2, 90, 9),
		}
		c.check(t, c.attentionAt())
		backward, want := gradientsOf(d, c)
		backward.check(t, want)
	}
}

// gradientsOf turns an attention into its backward pass, and gives the reference for that.
func gradientsOf(d dice, c *trial) (backward *trial, want func(index []int) (sum, scale float64)) {
	attr, _ := c.attr.(graph.AttentionAttr)
	query, key := c.operands[0], c.operands[1]
	c.operands[2] = d.operand(key.DType, key.Sizes...)
	value, upstream := c.operands[2], d.operand(query.DType, query.Sizes...)
	queries, keys, depth := query.Sizes[tokenDim], key.Sizes[tokenDim], key.Sizes[featureDim]
	sharers := query.Sizes[headDim] / key.Sizes[headDim]

	rows := sharers*queries + 2*keys
	sums := make([][2]float64, volume(key.Sizes[:tokenDim])*rows*depth)
	at := func(b, group, row, f int) *[2]float64 { return &sums[((b*key.Sizes[headDim]+group)*rows+row)*depth+f] }
	eachIndex(query.Sizes[:featureDim], func(index []int) {
		b, h, l, group := index[0], index[headDim], index[tokenDim], index[headDim]/sharers
		weights, slopes, mean, size := c.attentionWeights(b, h, group, l), make([]float64, keys), 0.0, 0.0
		for s, weight := range weights {
			for f := range depth {
				term := element(upstream, b, h, l, f) * element(value, b, group, s, f)
				slopes[s], mean, size = slopes[s]+term, mean+weight*term, max(size, math.Abs(term))
			}
		}
		for s, weight := range weights {
			for f := range depth {
				add := func(row int, factor, x float64) {
					sum := at(b, group, row, f)
					sum[0], sum[1] = sum[0]+weight*factor*x, sum[1]+weight*(math.Abs(factor)+size)*math.Abs(x)
				}
				add(h%sharers*queries+l, attr.Scale*(slopes[s]-mean), element(key, b, group, s, f))
				add(sharers*queries+s, attr.Scale*(slopes[s]-mean), element(query, b, h, l, f))
				add(sharers*queries+keys+s, 1, element(upstream, b, h, l, f))
			}
		}
	})

	attr.Backward = true
	backward = &trial{op: graph.Attention, attr: attr, operands: append(slices.Clip(c.operands), upstream)}
	backward.result = d.result(query.DType, key.Sizes[0], key.Sizes[headDim], rows, depth)
	return backward, func(index []int) (sum, scale float64) {
		found := at(index[0], index[1], index[2], index[3])
		return found[0], found[1]
	}
}

func TestAttentionGradients(t *testing.T) {
	for seed := range 80 {
		d := newDice(seed)
		c, want := gradientsOf(d, randomAttention(d))
		c.check(t, want)
	}

	d := newDice(0)
	tokens := func(heads, length int) dense.View { return d.operand(dense.Float32, 1, heads, length, 9) }
	shared, want := gradientsOf(d, &trial{
		attr: graph.AttentionAttr{Scale: 0.4, Causal: true}, operands: []dense.View{tokens(4, 410), tokens(2, 50), {}},
	})
	shared.check(t, want)
}

// Each target has tiles of its own, which the interpreter can try on any machine.
func TestSizesOfEveryTarget(t *testing.T) {
	for _, target := range everyTarget {
		cache := isa.NewCache(isa.Interpreted(target), 16)
		for seed := range 12 {
			d := newDice(seed)
			product := matMulTrial(d, d.floatType(), nil, 1+d.IntN(20), 1+d.IntN(40), 1+d.IntN(90))
			product.check(t, product.matMulAt, cache)
			conv := randomConv(d)
			conv.check(t, conv.convAt, cache)
			attention := randomAttention(d)
			attention.check(t, attention.attentionAt(), cache)
			if seed%3 == 0 {
				backward, want := gradientsOf(d, attention)
				backward.check(t, want, cache)
			}
		}
	}
}

func TestPortableGivesTheSameBits(t *testing.T) {
	for seed := range 20 {
		d := newDice(seed)
		product := matMulTrial(d, d.floatType(), nil, 1+d.IntN(9), 33, 29)
		for _, c := range []*trial{product, randomConv(d), randomAttention(d)} {
			for _, cache := range everyCache {
				if !slices.Equal(c.run(cache, 1), c.run(isa.NewCache(isa.Interpreted(cache.Target), 16), 1)) {
					t.Fatalf("seed %d: %s and its interpreter disagree on %v", seed, cache.Name, c.op)
				}
			}
		}
	}
}

func TestEagerBitsDoNotDependOnPacking(t *testing.T) {
	attr := padded(1, 1)
	for seed := range 30 {
		d := newDice(seed)
		product := matMulTrial(d, dense.Float32, nil, oneOf(d, 2, 3, 4, 20), 40, oneOf(d, 4, 30))
		conv := convTrial(d, dense.Float32, attr, []int{1, 520, 2, 3}, []int{5, 520, 3, 3})
		for _, c := range []*trial{product, conv} {
			c.eager, c.stable = true, false
			first := c.run(testCache, 1)
			if c.stable = true; !slices.Equal(first, c.run(testCache, 1)) {
				t.Fatalf("seed %d: packing changes the result of %v", seed, c.op)
			}
		}
	}
}

func TestPatchesOfPlanes(t *testing.T) {
	for seed, side := range []int{4, 7, 16} {
		d, attr := newDice(seed), padded(0, 0)
		attr.Stride = []int{side, side}
		c := convTrial(d, dense.Float32, attr, []int{2, 3, 2 * side, 5*side + 1}, []int{19, 3, side, side})
		c.operands[0] = d.fill(newView(dense.Float32, c.operands[0].Sizes, sequence(0, 4), 0))
		c.check(t, c.convAt)
	}
}
