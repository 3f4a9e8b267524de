package kernel

import "slices"

// Interleave runs strand for 0 <= i < count, and lets targets alternate between the strands' instructions. No strand
// may touch memory that another writes.
//
// A polynomial is a chain in which each step waits for the last, and a processor does not look far enough ahead to
// find the next chain. Three or four strands of such code run about twice as fast. Strands with branches or loops are
// left in order.
func (b *Builder) Interleave(count int, strand func(i int)) {
	nested, stretch := b.interleaving, b.stretch
	b.interleaving = nested || count > 1

	bounds := []int32{int32(len(b.program.Code))}
	for i := range count {
		strand(i)
		bounds = append(bounds, int32(len(b.program.Code)))
	}

	b.interleaving = nested
	if !nested && count > 1 && b.stretch == stretch {
		b.braid(bounds)
	}
}

// braid orders the strands between bounds by taking one vector instruction from each in turn.
func (b *Builder) braid(bounds []int32) {
	code, first, ends := b.program.Code, bounds[0], bounds[1:]
	next := slices.Clone(bounds[:len(ends)])
	placed := make([]bool, len(code)-int(first))
	order := b.program.Order[:first]

	isAwaited := func(v Value) bool { return v.Valid() && v.id >= first && !placed[v.id-first] }
	isReady := func(strand int) bool {
		in := &code[next[strand]]
		if in.Op == OpSet && !slices.Equal(next[:strand], ends[:strand]) {
			return false
		}
		return !slices.ContainsFunc(in.Args[:], isAwaited)
	}

	for len(order) < len(code) {
		for strand := range next {
			for turn := true; turn && next[strand] < ends[strand] && isReady(strand); next[strand]++ {
				id := next[strand]
				order, placed[id-first] = append(order, id), true
				turn = code[id].Type == Int || code[id].Op.IsInvariant()
			}
		}
	}
}
