package imaging

import "math"

func greyColour(level, alpha uint8) Colour { return Colour{level, level, level, alpha} }

func withAlpha(c Colour, alpha uint8) Colour { return Colour{c[0], c[1], c[2], alpha} }

// luma weighs the bands as ITU-R 601 does.
func luma(c Colour) uint8 {
	return uint8((int(c[0])*19595 + int(c[1])*38470 + int(c[2])*7471 + 1<<15) >> 16)
}

func milliLuma(c Colour) int { return int(c[0])*299 + int(c[1])*587 + int(c[2])*114 }

func premultiply(c Colour) Colour {
	alpha := int(c[3])
	return Colour{over255(int(c[0]) * alpha), over255(int(c[1]) * alpha), over255(int(c[2]) * alpha), c[3]}
}

func unmultiply(c Colour) Colour {
	if alpha := int(c[3]); alpha != 0 && alpha != 255 {
		for band := range 3 {
			c[band] = Clip8(255 * int(c[band]) / alpha)
		}
	}
	return c
}

func fromCMYK(p []byte) Colour {
	white := ^p[3]
	inked := func(ink uint8) uint8 { return white - over255(int(ink)*int(white)) }
	return Colour{inked(p[0]), inked(p[1]), inked(p[2]), 255}
}

// term is one product of the YCbCr matrices, with six bits of fraction.
func term(weight float64, sample int) int { return int(float64(weight*64*float64(sample)) + 0.5) }

func toYCbCr(c Colour) [4]uint8 {
	r, g, b := int(c[0]), int(c[1]), int(c[2])
	return [4]uint8{
		uint8((term(0.299, r) + term(0.587, g) + term(0.114, b)) >> 6),
		uint8((term(-0.16874, r)+term(-0.33126, g)+term(0.5, b))>>6 + 128),
		uint8((term(0.5, r)+term(-0.41869, g)+term(-0.08131, b))>>6 + 128),
	}
}

func fromYCbCr(p []byte) Colour {
	y, cb, cr := int(p[0]), int(p[1])-128, int(p[2])-128
	return Colour{
		Clip8(y + term(1.402, cr)>>6),
		Clip8(y + (term(-0.34414, cb)+term(-0.71414, cr))>>6),
		Clip8(y + term(1.772, cb)>>6),
		255,
	}
}

func toHSV(c Colour) [4]uint8 {
	top := max(c[0], c[1], c[2])
	chroma := float32(top - min(c[0], c[1], c[2]))
	if chroma == 0 {
		return [4]uint8{0, 0, top}
	}
	lack := func(band int) float64 { return float64(float32(top-c[band]) / chroma) }

	var sixths float32
	switch top {
	case c[0]:
		sixths = float32(lack(2) - lack(1))
	case c[1]:
		sixths = float32(2 + lack(0) - lack(2))
	default:
		sixths = float32(4 + lack(1) - lack(0))
	}
	turns := float64(sixths)/6 + 1
	hue := float32(turns - math.Floor(turns))
	return [4]uint8{uint8(float64(hue) * 255), uint8(float64(chroma/float32(top)) * 255), top}
}

func fromHSV(p []byte) Colour {
	value := p[2]
	sixths := float64(p[0]) * 6 / 255
	sector := int(sixths)
	within, saturation := float32(sixths-float64(sector)), float32(float64(p[1])/255)
	dimmed := func(by float64) uint8 { return uint8(math.Round(float64(value) * (1 - by))) }

	low := dimmed(float64(saturation))
	falling := dimmed(float64(saturation * within))
	rising := dimmed(float64(float64(saturation) * (1 - float64(within))))
	switch sector % 6 {
	case 0:
		return Colour{value, rising, low, 255}
	case 1:
		return Colour{falling, value, low, 255}
	case 2:
		return Colour{low, value, rising, 255}
	case 3:
		return Colour{low, falling, value, 255}
	case 4:
		return Colour{rising, low, value, 255}
	}
	return Colour{value, low, falling, 255}
}
