package numpy

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

func (s *sampler) order(t *thread, length int) array {
	order := positions(t, dims(length).checked()[0])
	list := dense.Elements[int64](order.tensor().Storage)
	s.Shuffle(length, func(i, j int) { list[i], list[j] = list[j], list[i] })
	return order
}

func shuffle(t *thread, s *sampler, v value, axis int) {
	switch v := v.(type) {
	case *NDArray:
		a := use(t, v)
		a.assign(permutation(t, s, v, axis))
	case *object.List:
		items := *v.Edit(t)
		s.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	default:
		s.Shuffle(must(object.Len(t, v)), func(i, j int) {
			first, second := must(object.GetItem(t, v, object.Int(i))), must(object.GetItem(t, v, object.Int(j)))
			pytensor.Check(object.SetItem(t, v, object.Int(i), second))
			pytensor.Check(object.SetItem(t, v, object.Int(j), first))
		})
	}
}

func permutation(t *thread, s *sampler, v value, axis int) array {
	if leafType(t, v).is("iu") {
		return s.order(t, max(toInt(t, v), 0))
	}
	a := asArray(t, v)
	return a.on(a.axis(axis), s.order(t, a.size(a.axis(axis))))
}

func permuted(t *thread, s *sampler, a array, axis optionalInt) array {
	if !axis.Given {
		return permutation(t, s, a.ravel().NDArray, 0).reshape(a.sizes())
	}
	a = a.moveAxes(axes{axis.Value}, axes{-1})
	rows := a.lanes([]int{a.rank() - 1})
	orders := ops.Map(count(rows.size(0)), func(int) array { return s.order(t, rows.size(1)) })
	return rows.takeAlong(stack(orders, 0, dtype{}), 1).reshape(a.sizes()).moveAxes(axes{-1}, axes{axis.Value})
}

func choice(t *thread, s *sampler, a array, size shape, replace bool, chances array, axis int, shuffled bool) value {
	wanted, population := size.checked().count(), 0
	if a.rank() == 0 {
		require(a.dtype.is("iu"), "a must be 1-dimensional or an integer")
		population = a.ints()[0]
		require(population > 0 || wanted == 0, "a must be greater than 0 unless no samples are taken")
	} else {
		require(a.rank() == 1 || !s.Legacy, "a must be 1-dimensional")
		population = a.size(a.axis(axis))
		require(population > 0 || wanted == 0, "'a' cannot be empty unless no samples are taken")
	}
	require(replace || wanted <= population, "Cannot take a larger sample than population when 'replace=False'")
	require(wanted <= object.MaxItems, "size is too large")

	var chosen array
	switch {
	case chances.given():
		chosen = fromInts(t, s.weighted(checkedChances(chances, population), wanted, replace))
	case replace:
		next := s.Integers(64)
		chosen = generate(t, dims(wanted), int64Type, func(int) cell { return cell(next(uint64(population - 1))) })
	case s.Legacy:
		chosen = s.order(t, population).at(span(0, wanted))
	default:
		chosen = fromInts(t, s.Sample(population, wanted, shuffled))
	}
	switch chosen = chosen.reshape(size); {
	case a.rank() > 0:
		return a.take(chosen, some(axis), "raise").result()
	case size == nil:
		return chosen.item()
	}
	return chosen.NDArray
}

func checkedChances(chances array, population int) []float64 {
	require(chances.rank() == 1, "'p' must be 1-dimensional")
	require(chances.count() == population, "'a' and 'p' must have same size")
	p, total := chances.floats(), 0.0
	for _, chance := range p {
		require(!math.IsNaN(chance), "probabilities contain NaN")
		require(chance >= 0, "probabilities are not non-negative")
		total += chance
	}
	digits := map[dense.DType]int{dense.Float16: 10, dense.Float32: 23}[chances.dtype.elem]
	require(math.Abs(total-1) <= math.Sqrt(math.Ldexp(1, -cmp.Or(digits, 52))), "probabilities do not sum to 1")
	return p
}

// weighted draws positions by their chances, which it may overwrite. Repeats, if not allowed, are drawn again in rounds.
func (s *sampler) weighted(chances []float64, wanted int, replace bool) (chosen []int) {
	possible := len(slices.DeleteFunc(slices.Clone(chances), func(chance float64) bool { return chance == 0 }))
	require(replace || possible >= wanted, "Fewer non-zero entries in p than size")
	sums := make([]float64, len(chances))
	for len(chosen) < wanted {
		total := 0.0
		for i, chance := range chances {
			total += chance
			sums[i] = total
		}
		for range wanted - len(chosen) {
			u := s.Float64()
			position := sort.Search(len(sums), func(i int) bool { return sums[i]/total > u })
			if chances[position] > 0 {
				chosen = append(chosen, position)
			}
			if !replace {
				chances[position] = 0
			}
		}
	}
	return chosen
}
