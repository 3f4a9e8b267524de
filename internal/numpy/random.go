package numpy

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/numpy/stream"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/python/number"
	"github.com/magneto/magneto/internal/python/object"
)

// drawn makes an array of one draw for each element of the parameters, broadcast to a size if one is given.
// Without any dimensions that is a Python number.
func drawn(t *thread, size shape, d dtype, parameters []array, elem dense.DType, draw func(p [3]cell) cell) value {
	sizes := size
	for _, p := range parameters {
		require(size == nil || p.sizes().expandsTo(size), "shape mismatch: objects cannot be broadcast to a single shape.")
		sizes = broadcastShapes(sizes, p.sizes())
	}
	columns := ops.Map(parameters, func(p array) []cell {
		if p.count() > 1 {
			p = p.broadcast(sizes)
		}
		return p.cells(elem)
	})
	at := func(i int) cell {
		var p [3]cell
		for j, column := range columns {
			p[j] = column[min(i, len(column)-1)]
		}
		return draw(p)
	}
	if size == nil && len(sizes) == 0 {
		return at(0).plain(d.elem)
	}
	return generate(t, sizes, d, at).NDArray
}

// distribution is a way to draw from up to three real parameters.
type distribution struct {
	draw func(s *stream.Stream, a, b, c float64) float64
	// fault names what is wrong with the parameters, if anything.
	fault   func(a, b, c float64) string
	integer bool
}

func faultIf(wrong bool, message string) string { return map[bool]string{true: message}[wrong] }

// affine is a + b*x without the fused rounding that some processors would give it.
func affine(a, b, x float64) float64 { return a + float64(b*x) }

// located makes a distribution of a location and a scale from its standard form.
func located(standard func(s *stream.Stream) float64) distribution {
	return distribution{
		draw: func(s *stream.Stream, location, scale, _ float64) float64 {
			return affine(location, scale, standard(s))
		},
		fault: func(_, scale, _ float64) string { return faultIf(scale < 0, "scale < 0") },
	}
}

// shaped makes a distribution of one parameter, which must be positive, or may be 0 too if the fault says "< 0".
func shaped(fault string, draw func(s *stream.Stream, a float64) float64) distribution {
	return distribution{
		draw:  func(s *stream.Stream, a, _, _ float64) float64 { return draw(s, a) },
		fault: func(a, _, _ float64) string { return faultIf(a < 0 || a == 0 && strings.Contains(fault, "<="), fault) },
	}
}

func plain(draw func(s *stream.Stream) float64) distribution {
	return distribution{draw: func(s *stream.Stream, _, _, _ float64) float64 { return draw(s) }}
}

func isProbability(p float64) bool { return p >= 0 && p <= 1 }

func distributions() map[string]distribution {
	type source = *stream.Stream
	return map[string]distribution{
		"normal(loc=0, scale=1)":   located(source.Normal),
		"laplace(loc=0, scale=1)":  located(source.Laplace),
		"gumbel(loc=0, scale=1)":   located(func(s source) float64 { return -stream.Log(-stream.Log(1 - s.Positive())) }),
		"logistic(loc=0, scale=1)": located(func(s source) float64 { u := s.Positive(); return stream.Log(u / (1 - u)) }),
		"standard_exponential()":   plain(source.Exponential),
		"standard_cauchy()":        plain(func(s source) float64 { return s.Normal() / s.Normal() }),
		"exponential(scale=1)": shaped(
			"scale < 0",
			func(s source, scale float64) float64 { return scale * s.Exponential() },
		),
		"rayleigh(scale=1)": shaped(
			"scale < 0",
			func(s source, scale float64) float64 { return scale * math.Sqrt(2*s.Exponential()) },
		),
		"standard_gamma(shape)": shaped("shape < 0", source.Gamma),
		"chisquare(df)":         shaped("df <= 0", func(s source, df float64) float64 { return 2 * s.Gamma(df/2) }),
		"pareto(a)": shaped(
			"a <= 0",
			func(s source, a float64) float64 { return math.Expm1(s.Exponential() / a) },
		),
		"weibull(a)": shaped(
			"a <= 0",
			func(s source, a float64) float64 { return number.FloatPow(s.Exponential(), 1/a) },
		),
		"power(a)": shaped(
			"a <= 0",
			func(s source, a float64) float64 { return number.FloatPow(-math.Expm1(-s.Exponential()), 1/a) },
		),
		"standard_t(df)": shaped("df <= 0", func(s source, df float64) float64 {
			return math.Sqrt(df/2) * s.Normal() / math.Sqrt(s.Gamma(df/2))
		}),
		"uniform(low=0, high=1)": {
			draw: func(s source, low, high, _ float64) float64 { return affine(low, high-low, s.Float64()) },
		},
		"lognormal(mean=0, sigma=1)": {
			draw:  func(s source, mean, sigma, _ float64) float64 { return number.Exp(affine(mean, sigma, s.Normal())) },
			fault: func(_, sigma, _ float64) string { return faultIf(sigma < 0, "sigma < 0") },
		},
		"gamma(shape, scale=1)": {
			draw: func(s source, shape, scale, _ float64) float64 { return scale * s.Gamma(shape) },
			fault: func(shape, scale, _ float64) string {
				return cmp.Or(faultIf(shape < 0, "shape < 0"), faultIf(scale < 0, "scale < 0"))
			},
		},
		"beta(a, b)": {
			draw:  func(s source, a, b, _ float64) float64 { return s.Beta(a, b) },
			fault: func(a, b, _ float64) string { return cmp.Or(faultIf(a <= 0, "a <= 0"), faultIf(b <= 0, "b <= 0")) },
		},
		"triangular(left, mode, right)": {
			draw: source.Triangular,
			fault: func(left, mode, right float64) string {
				return cmp.Or(
					faultIf(left > mode, "left > mode"),
					faultIf(mode > right, "mode > right"),
					faultIf(left == right, "left == right"),
				)
			},
		},
		"poisson(lam=1)": {
			integer: true, draw: func(s source, mean, _, _ float64) float64 { return s.Poisson(mean) },
			fault: func(mean, _, _ float64) string {
				return cmp.Or(faultIf(!(mean >= 0), "lam < 0 or lam is NaN"), faultIf(mean > 9e18, "lam value too large"))
			},
		},
		"geometric(p)": {
			integer: true, draw: func(s source, p, _, _ float64) float64 { return s.Geometric(p) },
			fault: func(p, _, _ float64) string {
				return faultIf(p == 0 || !isProbability(p), "p <= 0, p > 1 or p contains NaNs")
			},
		},
		"binomial(n, p)": {
			integer: true, draw: func(s source, n, p, _ float64) float64 { return s.Binomial(math.Trunc(n), p) },
			fault: func(n, p, _ float64) string {
				return cmp.Or(
					faultIf(!isProbability(p), "p < 0, p > 1 or p is NaN"),
					faultIf(!(n >= 0 && n < 1<<63), "n < 0"),
				)
			},
		},
	}
}

func (d distribution) sample(t *thread, s *sampler, size shape, parameters ...value) value {
	result := map[bool]dtype{true: int64Type, false: float64s}[d.integer]
	draw := func(p [3]cell) cell {
		a, b, c := p[0].float(), p[1].float(), p[2].float()
		if d.fault != nil {
			if fault := d.fault(a, b, c); fault != "" {
				fail(object.ValueError, "%s", fault)
			}
		}
		return floatCell(d.draw(&s.Stream, a, b, c)).convert(dense.Float64, result.elem)
	}
	if size == nil && !slices.ContainsFunc(parameters, func(v value) bool { return !leafType(t, v).given() }) {
		var p [3]cell
		copy(p[:], ops.Map(parameters, func(v value) cell { return cellOf(t, v, dense.Float64) }))
		return draw(p).plain(result.elem)
	}
	arrays := each(t, parameters, func(t *thread, v value) array { return asArray(t, v).numbers() })
	return drawn(t, size, result, arrays, dense.Float64, draw)
}

func distributionMethods() table {
	methods := table{}
	for signature, d := range distributions() {
		name, parameters, _ := strings.Cut(strings.TrimSuffix(signature, ")"), "(")
		names := strings.FieldsFunc(parameters, func(r rune) bool { return r == ',' || r == ' ' })
		methods[name+"("+strings.Join(slices.Concat([]string{"self"}, names, []string{"size=None"}), ", ")+")"] = []any{
			func(t *thread, s *sampler, size shape) value { return d.sample(t, s, size) },
			func(t *thread, s *sampler, a value, size shape) value { return d.sample(t, s, size, a) },
			func(t *thread, s *sampler, a, b value, size shape) value { return d.sample(t, s, size, a, b) },
			func(t *thread, s *sampler, a, b, c value, size shape) value { return d.sample(t, s, size, a, b, c) },
		}[len(names)]
	}
	return methods
}

// inPrecision makes a method that has its own way to draw a float32.
func inPrecision(double, single func(*stream.Stream) float64) func(*thread, *sampler, shape, dtype) value {
	return func(t *thread, s *sampler, size shape, d dtype) value {
		draw := double
		if d = d.or(float64s); d == float32s {
			draw = single
		} else if d != float64s {
			fail(object.TypeError, "Unsupported dtype %s", d.repr())
		}
		return drawn(t, size, d, nil, d.elem, func([3]cell) cell { return floatCell(draw(&s.Stream)).narrow(d.elem) })
	}
}

func integers(t *thread, s *sampler, low, high value, size shape, asked dtype, endpoint bool) value {
	fault := map[bool]string{true: "low > high", false: "low >= high"}[endpoint]
	if high == object.None {
		low, high, fault = object.Int(0), low, map[bool]string{true: "high < 0", false: "high <= 0"}[endpoint]
	}
	d := asked.or(int64Type)
	if !d.is("biu") {
		fail(object.TypeError, "Unsupported dtype %s for integers", d.repr())
	}
	if size != nil && size.checked().count() == 0 {
		return zeros(t, size, d, "").NDArray
	}

	// Python's ints hold the bound that lies one past a dtype's last number.
	bound := func(v value, less bool) value {
		return must(object.Binary(t, object.Sub, must(object.Call(t, object.IntType, v)), object.Bool(less)))
	}
	check := func(first, last value) {
		require(must(object.Holds(t, object.Le, first, last)), "%s", fault)
		require(fits(first, d), "low is out of bounds for %s", d)
		require(fits(last, d), "high is out of bounds for %s", d)
	}
	next, wide := s.Integers(
		map[bool]int{true: 1, false: 8 * d.size()}[d == bool8],
	), map[bool]dense.DType{true: dense.Uint64, false: dense.Int64}[d.kind == 'u']
	draw := func(p [3]cell) cell { return p[0] + cell(next(uint64(p[1]-p[0]))) }

	var result value
	if leafType(t, low).given() && leafType(t, high).given() {
		first, last := bound(low, false), bound(high, !endpoint)
		check(first, last)
		p := [3]cell{cellOf(t, first, wide), cellOf(t, last, wide)}
		result = drawn(t, size, d, nil, wide, func([3]cell) cell { return draw(p) })
	} else {
		firsts, lasts := asArray(t, low).cast(int64Type), asArray(t, high).cast(int64Type).sub(!endpoint)
		require(firsts.le(lasts).holdsAll(), "%s", fault)
		check(firsts.reduceBy("minimum", nil, false).item(), lasts.reduceBy("maximum", nil, false).item())
		result = drawn(t, size, d, []array{firsts, lasts}, wide, draw)
	}
	if _, isArray := result.(*NDArray); isArray || s.Legacy && !asked.given() {
		return result
	}
	return scalar{d.elem, cellOf(t, result, d.elem)}
}

func randomBytes(t *thread, s *sampler, length int) value {
	words := generate(t, dims((length+3)/4).checked(), numeric(dense.Uint32), func(int) cell { return cell(s.Uint32()) })
	return object.Bytes(words.ownBytes()[:max(length, 0)])
}

// vectors makes an array of rows that a function fills.
func vectors(t *thread, size shape, length int, d dtype, fill func(row []float64)) array {
	row := make([]float64, length)
	return generate(t, append(size.list(), graph.N(length)), d, func(i int) cell {
		if i%length == 0 {
			fill(row)
		}
		return floatCell(row[i%length]).convert(dense.Float64, d.elem)
	})
}

func multinomial(t *thread, s *sampler, trials int, chances array, size shape) array {
	require(chances.rank() == 1 && !chances.isEmpty(), "pvals must be a 1-d sequence")
	p := chances.floats()
	require(trials >= 0, "n < 0")
	require(
		!slices.ContainsFunc(p, func(p float64) bool { return !isProbability(p) }),
		"pvals < 0, pvals > 1 or pvals contains NaNs",
	)
	require(fromFloats(t, p[:len(p)-1]).sum().float() <= 1+1e-12, "sum(pvals[:-1]) > 1.0")
	modern := stream.Stream{Bits: s.Bits} // both kinds use Generator's binomial here
	return vectors(t, size, len(p), int64Type, func(row []float64) {
		clear(row)
		left, rest := float64(trials), 1.0
		for i := 0; i < len(p)-1 && left > 0; i++ {
			row[i] = modern.Binomial(left, min(p[i]/rest, 1))
			left, rest = left-row[i], rest-p[i]
		}
		row[len(p)-1] = left
	})
}

func dirichlet(t *thread, s *sampler, concentrations array, size shape) array {
	alpha := concentrations.floats()
	require(len(alpha) > 0 && concentrations.gt(0).holdsAll(), "alpha <= 0")
	if !s.Legacy && slices.Max(alpha) < 0.1 {
		// Gamma numbers could all be 0, so a stick is broken at beta numbers.
		rest := ufuncs["add"].accumulate(concentrations.flip(nil), 0, float64s).flip(nil).floats()
		return vectors(t, size, len(alpha), float64s, func(row []float64) {
			stick := 1.0
			for i := range len(row) - 1 {
				share := s.Beta(alpha[i], rest[i+1])
				row[i], stick = stick*share, stick*(1-share)
			}
			row[len(row)-1] = stick
		})
	}
	return vectors(t, size, len(alpha), float64s, func(row []float64) {
		total := 0.0
		for i := range row {
			row[i] = s.Gamma(alpha[i])
			total += row[i]
		}
		for i := range row {
			row[i] *= 1 / total
		}
	})
}

func multivariateNormal(t *thread, s *sampler, mean, covariance array, size shape) array {
	require(mean.rank() == 1, "mean must be 1 dimensional")
	require(graph.Equal(covariance.sizes(), dims(mean.count(), mean.count())), "mean and cov must have same length")
	normals := generate(t, append(size.list(), mean.sizes()[0]), float64s, func(int) cell { return floatCell(s.Normal()) })
	_, values, directions := covariance.cast(float64s).value().LinalgSvd()
	return matmul(normals, wrap(t, values).do("sqrt").expand(1).mul(wrap(t, directions))).add(mean)
}

func defineDistributions() {
	uniform := inPrecision((*stream.Stream).Float64, (*stream.Stream).Float32)
	normal := inPrecision((*stream.Stream).Normal, (*stream.Stream).Normal32)
	shared := distributionMethods()
	maps.Copy(shared, table{
		"random(self, size=None, dtype=None)":                                    uniform,
		"standard_normal(self, size=None, dtype=None)":                           normal,
		"bytes(self, length)":                                                    randomBytes,
		"multinomial(self, n, pvals, size=None)":                                 multinomial,
		"dirichlet(self, alpha, size=None)":                                      dirichlet,
		"multivariate_normal(self, mean, cov, size=None, ~check_valid, ~tol)":    multivariateNormal,
		"choice(self, a, size=None, replace=True, p=None, axis=0, shuffle=True)": choice,
		"shuffle(self, x, axis=0)":                                               shuffle,
		"permutation(self, x, axis=0)":                                           permutation,
	})
	bySizes := func(draw func(*thread, *sampler, shape, dtype) value) any {
		return func(t *thread, s *sampler, sizes []value) value {
			if len(sizes) == 0 {
				return draw(t, s, nil, dtype{})
			}
			return draw(t, s, each(t, sizes, toSize), dtype{})
		}
	}
	generatorType.Define(shared.members("", impure)).Define(table{
		"integers(self, low, high=None, size=None, dtype=None, endpoint=False)": integers,
		"permuted(self, x, *, axis=None, out)":                                  permuted,
	}.members("", impure))
	randomStateType.Define(shared.members("", impure)).Define(table{
		"random_sample(self, size=None, dtype=None)": uniform,
		"rand(self, *args)":                          bySizes(uniform),
		"randn(self, *args)":                         bySizes(normal),
		"randint(self, low, high=None, size=None, dtype=None)": func(
			t *thread, s *sampler, low, high value, size shape, d dtype,
		) value {
			return integers(t, s, low, high, size, d, false)
		},
	}.members("", impure))
}

// addGlobalStream gives a runtime's numpy.random its own RandomState, whose methods are the module's functions.
func addGlobalStream(t *thread, module *object.Module) {
	global := newRandomState(t, nil, object.None)
	for name, method := range randomStateType.Dict().All(nil) {
		if !strings.HasPrefix(toString(t, name), "_") {
			module.Dict().SetStr(t, toString(t, name), &object.BoundMethod{Func: method, Self: global})
		}
	}
	for _, alias := range []string{"ranf", "sample"} {
		module.Dict().SetStr(t, alias, module.Dict().GetStr(t, "random_sample"))
	}
}

func init() { later(defineDistributions) }
