package kernel

import "github.com/magneto/magneto/internal/dense"

// Scattered accesses go lane by lane. That is as fast as the gather instructions of most processors, and the others
// have none.

// places says where each lane's element is, in two forms: one lane at a time, and as an I64 vector of addresses.
type places struct {
	lane func(i int) Address
	all  func() Value
}

func (b *Builder) stridedLanes(a Address, stride Value) places {
	return places{
		lane: func(i int) Address {
			if n, ok := b.Known(stride); ok {
				return a.Plus(i * n)
			}
			if i&(i-1) == 0 {
				return Indexed(b.Pointer(a), stride, i)
			}
			return Indexed(b.Pointer(a), b.MulInt(stride, i/(i&-i)), i&-i)
		},
		all: func() Value { return b.FMA(b.Iota(I64), b.Splat(I64, stride), b.Splat(I64, b.Pointer(a))) },
	}
}

func (b *Builder) indexedLanes(a Address, indices Value, size int) places {
	if indices.typ != I32 {
		b.expect(indices, I64)
	}
	return places{
		lane: func(i int) Address { return Indexed(b.Pointer(a), b.Extract(indices, i), size) },
		all:  func() Value { return b.Add(b.MulInt(b.Convert(indices, I64), size), b.Splat(I64, b.Pointer(a))) },
	}
}

// visit returns how many lanes to access, and where. It sends the lanes outside a mask to private memory, which
// needs no branch.
func (b *Builder) visit(where places, lanes Value) (count int, lane func(i int) Address) {
	if n, ok := b.Known(lanes); ok {
		return n, where.lane
	}
	if !lanes.Valid() {
		return b.Target.Lanes, where.lane
	}

	if !b.dump.Valid() {
		b.dump = b.Local(8)
	}
	pointers := b.Select(lanes, where.all(), b.Splat(I64, b.dump))
	return b.Target.Lanes, func(i int) Address { return At(b.Extract(pointers, i), 0) }
}

func (b *Builder) gather(dtype dense.DType, where places, lanes Value) Value {
	raw := carrier(dtype)
	count, lane := b.visit(where, lanes)
	x := b.fromLanes(count, TypeOf(raw), func(i int) Value { return b.loadSplat(raw, lane(i)) })
	if lanes.typ == Mask {
		x = b.Select(lanes, x, b.Like(x, 0))
	}
	return b.decode(dtype, x)
}

func (b *Builder) scatter(dtype dense.DType, where places, x, lanes Value) {
	raw := b.encode(dtype, x)
	count, lane := b.visit(where, lanes)
	for i := range count {
		b.StoreInt(dtype, lane(i), b.Extract(raw, i))
	}
}

// LoadStrided is Load for elements that lie stride bytes apart. The stride is an Int of any sign.
func (b *Builder) LoadStrided(dtype dense.DType, a Address, stride, lanes Value) Value {
	if n, ok := b.Known(stride); ok && n == dtype.Size() {
		return b.Load(dtype, a, lanes)
	}
	return b.gather(dtype, b.stridedLanes(a, stride), b.limit(lanes))
}

// StoreStrided is Store for elements that lie stride bytes apart.
func (b *Builder) StoreStrided(dtype dense.DType, a Address, stride, x, lanes Value) {
	if n, ok := b.Known(stride); ok && n == dtype.Size() {
		b.Store(dtype, a, x, lanes)
		return
	}
	b.scatter(dtype, b.stridedLanes(a, stride), x, b.limit(lanes))
}

// Gather is Load for the elements a[indices], where indices is an I32 or I64 vector that counts elements.
func (b *Builder) Gather(dtype dense.DType, a Address, indices, lanes Value) Value {
	return b.gather(dtype, b.indexedLanes(a, indices, dtype.Size()), b.limit(lanes))
}

// Scatter is Store for the elements a[indices]. Of lanes with the same index, the last wins.
func (b *Builder) Scatter(dtype dense.DType, a Address, indices, x, lanes Value) {
	b.scatter(dtype, b.indexedLanes(a, indices, dtype.Size()), x, b.limit(lanes))
}
