package numpy

import (
	"encoding/binary"
	"math"
	"math/big"
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/numpy/stream"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

// The types of numpy.random that hold state.
var (
	seedSequenceType = object.NewType("numpy.random.SeedSequence", object.ObjectType).Final()
	bitsType         = object.NewType("numpy.random.BitGenerator", object.ObjectType)
	pcgType          = object.NewType("numpy.random.PCG64", bitsType).Final()
	twisterType      = object.NewType("numpy.random.MT19937", bitsType).Final()
	generatorType    = object.NewType("numpy.random.Generator", object.ObjectType).Final()
	randomStateType  = object.NewType("numpy.random.RandomState", object.ObjectType).Final()
)

const poolSize = 4

type seedSequence struct {
	object.Header
	entropy  value
	spawnKey *object.Tuple
	children int
}

func (*seedSequence) Type() *object.Type { return seedSequenceType }

// bitGenerator is a PCG64 or an MT19937.
type bitGenerator struct {
	object.Header
	stream.Bits
	seeds *seedSequence
}

func (b *bitGenerator) Type() *object.Type {
	if _, ok := b.Bits.(*stream.PCG); ok {
		return pcgType
	}
	return twisterType
}

// sampler is a Generator or a RandomState.
type sampler struct {
	object.Header
	stream.Stream
	source *bitGenerator
}

func (s *sampler) Type() *object.Type {
	if s.Legacy {
		return randomStateType
	}
	return generatorType
}

func newSampler(t *thread, source *bitGenerator, legacy bool) *sampler {
	return &sampler{t.Born(), stream.Stream{Bits: source.Bits, Legacy: legacy}, source}
}

// seedWords splits integers, or sequences of them, into words, the least significant first.
func seedWords(t *thread, v value) (words []uint32) {
	if items := oneOrMany(t, v); len(items) != 1 || items[0] != v {
		pytensor.Check(t.Enter())
		defer t.Leave()
		return slices.Concat(each(t, items, seedWords)...)
	}
	n, _ := object.AsBig(must(object.IndexValue(t, v)))
	require(n.Sign() >= 0, "expected non-negative integer")
	data := n.FillBytes(make([]byte, max(n.BitLen()+31, 32)/32*4))
	for word := range slices.Chunk(backwards(data), 4) {
		words = append(words, binary.LittleEndian.Uint32(word))
	}
	return words
}

func newSeedSequence(t *thread, _, entropy value, spawnKey []value, children int) *seedSequence {
	if entropy == object.None {
		entropy = fromWide(stream.Wide{High: dense.EntropySeed(), Low: dense.EntropySeed()})
	}
	seedWords(t, entropy)
	return &seedSequence{t.Born(), entropy, object.NewTuple(spawnKey...), children}
}

func (s *seedSequence) words(t *thread, count int) []uint32 {
	entropy, key := seedWords(t, s.entropy), seedWords(t, s.spawnKey)
	if len(key) > 0 && len(entropy) < poolSize {
		entropy = append(entropy, make([]uint32, poolSize-len(entropy))...)
	}
	return stream.Expand(append(entropy, key...), poolSize, count)
}

func (s *seedSequence) spawn(t *thread, n int) []*seedSequence {
	require(n >= 0 && n <= object.MaxItems, "n_children must be non-negative")
	return ops.Map(count(n), func(int) *seedSequence {
		s.children++
		return newSeedSequence(t, nil, s.entropy, append(slices.Clone(s.spawnKey.Items), object.Int(s.children-1)), 0)
	})
}

func fromWords(t *thread, words []uint32) array {
	return generate(t, dims(len(words)), numeric(dense.Uint32), func(i int) cell { return cell(words[i]) })
}

func generateState(t *thread, s *seedSequence, n int, d dtype) array {
	d = d.or(numeric(dense.Uint32))
	require(d.kind == 'u' && d.size() >= 4, "only support uint32 or uint64")
	require(n >= 0 && n <= object.MaxItems, "negative dimensions are not allowed")
	return fromWords(t, s.words(t, n*d.size()/4)).reinterpreted(d)
}

func newBitGenerator(t *thread, class, seed value) *bitGenerator {
	seeds, ok := seed.(*seedSequence)
	if !ok {
		seeds = newSeedSequence(t, nil, seed, nil, 0)
	}
	if class == value(pcgType) {
		return &bitGenerator{t.Born(), stream.NewPCG(seeds.words(t, 8)), seeds}
	}
	twister := &stream.Twister{
		Key:      [stream.TwisterWords]uint32(seeds.words(t, stream.TwisterWords)),
		Position: stream.TwisterWords - 1,
	}
	twister.Key[0] = 1 << 31
	return &bitGenerator{t.Born(), twister, seeds}
}

func fromWide(n stream.Wide) value {
	high := new(big.Int).Lsh(new(big.Int).SetUint64(n.High), 64)
	return object.NewBigInt(high.Or(high, new(big.Int).SetUint64(n.Low)))
}

func toWide(t *thread, v value) stream.Wide {
	words := append(seedWords(t, v), 0, 0, 0)
	return stream.Wide{High: uint64(words[3])<<32 | uint64(words[2]), Low: uint64(words[1])<<32 | uint64(words[0])}
}

// record makes a dict of keys, each followed by its value.
func record(t *thread, entries ...any) *object.Dict {
	dict := object.NewDict(t)
	for pair := range slices.Chunk(entries, 2) {
		dict.SetStr(t, pair[0].(string), toValue(t, pair[1]))
	}
	return dict
}

func entry(t *thread, v value, path ...string) value {
	for _, key := range path {
		v = must(object.GetItem(t, v, str(key)))
	}
	return v
}

func (b *bitGenerator) state(t *thread) *object.Dict {
	if p, ok := b.Bits.(*stream.PCG); ok {
		return record(
			t,
			"bit_generator",
			"PCG64",
			"state",
			record(t, "state", fromWide(p.State), "inc", fromWide(p.Increment)),
			"has_uint32",
			int(flag[int64](p.HasSpare)),
			"uinteger",
			int(p.Spare),
		)
	}
	m := b.Bits.(*stream.Twister)
	return record(t, "bit_generator", "MT19937", "state", record(t, "key", fromWords(t, m.Key[:]), "pos", m.Position))
}

func (b *bitGenerator) setState(t *thread, state value) {
	require(toString(t, entry(t, state, "bit_generator")) == b.Type().Name, "state must be for a %s RNG", b.Type().Name)
	if p, ok := b.Bits.(*stream.PCG); ok {
		*p = stream.PCG{
			State: toWide(t, entry(t, state, "state", "state")), Increment: toWide(t, entry(t, state, "state", "inc")),
			HasSpare: toBool(t, entry(t, state, "has_uint32")), Spare: uint32(toInt(t, entry(t, state, "uinteger"))),
		}
		return
	}
	key, position := asArray(t, entry(t, state, "state", "key")).ints(), toInt(t, entry(t, state, "state", "pos"))
	require(len(key) == stream.TwisterWords && position >= 0, "state must be %d words and a position", stream.TwisterWords)
	require(
		slices.ContainsFunc(key[1:], func(word int) bool { return word != 0 }),
		"a state of zeros gives no random numbers",
	)
	*b.Bits.(*stream.Twister) = stream.Twister{
		Key: [stream.TwisterWords]uint32(ops.Map(key, func(word int) uint32 { return uint32(word) })), Position: position,
	}
}

// seedLegacy is RandomState's way, which predates seed sequences.
func seedLegacy(t *thread, s *sampler, seed value) {
	twister, ok := s.Bits.(*stream.Twister)
	if !ok {
		fail(object.TypeError, "can only re-seed a MT19937 BitGenerator")
	}
	if s.Gauss, s.HasGauss = 0, false; seed == object.None {
		*twister = *newBitGenerator(t, twisterType, seed).Bits.(*stream.Twister)
		return
	}
	key := asArray(t, seed)
	require(!key.isEmpty(), "Seed must be non-empty")
	if key.dtype.is("fcUS") {
		fail(
			object.TypeError,
			"Cannot cast scalar from %s to dtype('int64') according to the rule 'safe'",
			key.dtype.repr(),
		)
	}
	require(key.ge(0).and(key.le(math.MaxUint32)).holdsAll(), "Seed must be between 0 and 2**32 - 1")
	if words := ops.Map(key.ints(), func(word int) uint32 { return uint32(word) }); key.rank() == 0 {
		twister.Seed(words[0])
	} else {
		twister.SeedWords(words)
	}
}

func newRandomState(t *thread, _, seed value) *sampler {
	if source, ok := seed.(*bitGenerator); ok {
		return newSampler(t, source, true)
	}
	s := newSampler(t, &bitGenerator{Header: t.Born(), Bits: &stream.Twister{}}, true)
	seedLegacy(t, s, seed)
	return s
}

func getLegacyState(t *thread, s *sampler, asTuple bool) value {
	state, hasGauss := s.source.state(t), int(flag[int64](s.HasGauss))
	if asTuple && s.source.Type() == twisterType {
		return tuple(t, "MT19937", entry(t, state, "state", "key"), entry(t, state, "state", "pos"), hasGauss, s.Gauss)
	}
	state.SetStr(t, "has_gauss", object.Int(hasGauss))
	state.SetStr(t, "gauss", object.Float(s.Gauss))
	return state
}

func setLegacyState(t *thread, s *sampler, state value) {
	if items, ok := listItems(t, state); ok {
		require(len(items) >= 3, "state must have at least 3 items")
		items = append(slices.Clone(items), object.Int(0), object.Int(0))
		state = record(t, "bit_generator", items[0], "state", record(t, "key", items[1], "pos", items[2]),
			"has_gauss", items[3], "gauss", items[4])
	}
	s.source.setState(t, state)
	optional := func(key string) value { return must(object.CallMethod(t, state, "get", str(key), object.Int(0))) }
	s.HasGauss, s.Gauss = toBool(t, optional("has_gauss")), toFloat(t, optional("gauss"))
}

func defaultRNG(t *thread, seed value) value {
	switch seed := seed.(type) {
	case *bitGenerator:
		return newSampler(t, seed, false)
	case *sampler:
		if seed.Legacy {
			return newSampler(t, seed.source, false)
		}
		return seed
	}
	return newSampler(t, newBitGenerator(t, pcgType, seed), false)
}

func spawnGenerators(t *thread, s *sampler, n int) value {
	if s.source.seeds == nil {
		fail(object.TypeError, "The underlying SeedSequence does not implement spawning.")
	}
	return object.ListOf(t, s.source.seeds.spawn(t, n), func(seeds *seedSequence) value {
		return newSampler(t, newBitGenerator(t, s.source.Type(), seeds), false)
	})
}

// convertsNative lets functions take a parameter of one of this package's types.
func convertsNative[T value](name string) {
	converts(func(_ *thread, v value) T {
		native, ok := v.(T)
		if !ok {
			fail(object.TypeError, "expected a %s, not %s", name, object.TypeName(v))
		}
		return native
	})
}

// makes defines a type's __new__, which breaks a graph.
func makes(class *object.Type, parameters string, body any) {
	made := table{class.Name + parameters: body}.members("", impure)[class.Name]
	class.Define(object.Members{"__new__": made.(*object.Builtin).Static()})
	namespaces["numpy.random"][class.Name] = class
}

func defineSources() {
	convertsNative[*seedSequence]("SeedSequence")
	convertsNative[*bitGenerator]("BitGenerator")
	convertsNative[*sampler]("Generator")
	makes(seedSequenceType, "(cls, entropy=None, spawn_key=None, n_children_spawned=0)", newSeedSequence)
	makes(pcgType, "(cls, seed=None)", newBitGenerator)
	makes(twisterType, "(cls, seed=None)", newBitGenerator)
	makes(randomStateType, "(cls, seed=None)", newRandomState)
	makes(
		generatorType,
		"(cls, bit_generator)",
		func(t *thread, _ value, b *bitGenerator) value { return newSampler(t, b, false) },
	)
	namespaces["numpy.random"]["BitGenerator"] = bitsType
	defineIn("numpy.random", impure, table{"default_rng(seed=None)": defaultRNG})

	seedSequenceType.Define(table{
		"generate_state(self, n_words, dtype=None)": generateState,
		"spawn(self, n_children)": func(t *thread, s *seedSequence, n int) value {
			return object.ListOf(t, s.spawn(t, n), func(child *seedSequence) value { return child })
		},
		"__reduce__(self)": func(t *thread, s *seedSequence) (value, value) {
			return seedSequenceType, tuple(t, s.entropy, s.spawnKey, s.children)
		},
	}.members("", impure)).Define(object.Members{
		"entropy":   object.Computed(func(s *seedSequence) value { return s.entropy }),
		"spawn_key": object.Computed(func(s *seedSequence) value { return s.spawnKey }),
	})

	bitsType.Define(table{
		"__setstate__(self, state)": func(t *thread, b *bitGenerator, state value) { b.setState(t, state) },
		"__reduce__(self)": func(t *thread, b *bitGenerator) (value, value, value) {
			if b.seeds == nil {
				return b.Type(), object.EmptyTuple, b.state(t)
			}
			return b.Type(), tuple(t, b.seeds), b.state(t)
		},
	}.members("", impure)).Define(object.Members{"state": object.Accessor(
		func(t *thread, b *bitGenerator) (value, error) {
			return run(t, "state", func() value { return b.state(t) })
		},
		func(t *thread, b *bitGenerator, state value) error {
			return translate(diag.Try(func() { b.setState(t, state) }))
		},
	)})

	source := object.Members{"bit_generator": object.Computed(func(s *sampler) value { return s.source })}
	generatorType.Define(source).Define(table{
		"spawn(self, n_children)": spawnGenerators,
		"__reduce__(self)":        func(t *thread, s *sampler) (value, value) { return generatorType, tuple(t, s.source) },
	}.members("", impure))
	randomStateType.Define(table{
		"seed(self, seed=None)":               seedLegacy,
		"get_state(self, legacy=True)":        getLegacyState,
		"set_state|__setstate__(self, state)": setLegacyState,
		"__reduce__(self)": func(t *thread, s *sampler) (value, value, value) {
			return randomStateType, tuple(t, s.source), getLegacyState(t, s, false)
		},
	}.members("", impure))
}

func init() { later(defineSources) }
