package portable

import "github.com/magneto/magneto/internal/kernel"

func splat(out register, t kernel.Type, bits int64) {
	if t.Bits() == 32 {
		bits = bits<<32 | int64(uint32(bits))
	}
	for i := range out {
		out[i] = bits
	}
}

func maskBits(mask register) (bits int64) {
	for i, lane := range as[int32](mask) {
		bits |= int64(lane&1) << i
	}
	return bits
}

// shuffle translates the instructions that move bits between lanes and registers.
func shuffle(o operation) step {
	switch {
	case o.Op == kernel.OpSplat:
		return func() { splat(o.out, o.Type, o.a[0]) }
	case o.Op == kernel.OpMaskBits:
		return func() { o.out[0] = maskBits(o.a) }
	case o.Op == kernel.OpSelect && o.Type == kernel.Int:
		return func() { o.out[0] = pick(o.a[0] != 0, o.b[0], o.c[0]) }
	case o.Op == kernel.OpExtract && o.Args[0].Type().Bits() == 32:
		return func() { o.out[0] = int64(as[int32](o.a)[o.Imm]) }
	case o.Op == kernel.OpExtract:
		return func() { o.out[0] = o.a[o.Imm] }
	case o.Type.Bits() == 32:
		return permute[int32](o)
	default:
		return permute[int64](o)
	}
}

func permute[T integer](o operation) step {
	out := as[T](o.out)
	if o.Op == kernel.OpSelect {
		mask, x, y := as[int32](o.a), as[T](o.b), as[T](o.c)
		return func() {
			for i := range out {
				out[i] = pick(mask[i] != 0, x[i], y[i])
			}
		}
	}

	sources := make([]*T, len(out))
	x, y, width := as[T](o.a), as[T](o.b), int(o.Imm)
	for i := range sources {
		switch o.Op {
		case kernel.OpBlend:
			sources[i] = &pick(o.Imm>>i&1 != 0, y, x)[i]
		case kernel.OpEvens:
			sources[i] = &pick(i&width != 0, y, x)[i&^width]
		default:
			sources[i] = &pick(i&width != 0, y, x)[i|width]
		}
	}
	return func() {
		for i, source := range sources {
			out[i] = *source
		}
	}
}
