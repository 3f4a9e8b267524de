package jpeg

import "github.com/magneto/magneto/internal/imaging"

// The transforms are Loeffler, Ligtenberg and Moschytz's, in fixed point. Factors have factorBits of fraction, and
// values keep extraBits between the two passes.
const (
	factorBits = 13
	extraBits  = 2
)

type line = [8]int32

func descale(value int32, bits uint) int32 { return (value + 1<<(bits-1)) >> bits }

// rotateEven and rotateOdd are the butterflies that the forward and the inverse transform share.
func rotateEven(a, b int32) (int32, int32) {
	common := (a + b) * 4433
	return common + a*6270, common - b*15137
}

func rotateOdd(a, b, c, d int32) (int32, int32, int32, int32) {
	common := (a + b + c + d) * 9633
	ad, bc := (a+d)*-7373, (b+c)*-20995
	ac, bd := common-(a+c)*16069, common-(b+d)*3196
	return a*2446 + ad + ac, b*16819 + bc + bd, c*25172 + bc + ac, d*12299 + ad + bd
}

// inverse8 transforms a line in place, and drops some bits.
func inverse8(v *line, bits uint) {
	bits &= 31
	half := int32(1) << bits >> 1
	outer, inner := rotateEven(v[2], v[6])
	sum, difference := (v[0]+v[4])<<factorBits+half, (v[0]-v[4])<<factorBits+half
	odd3, odd2, odd1, odd0 := rotateOdd(v[7], v[5], v[3], v[1])
	v[0], v[7] = (sum+outer+odd0)>>bits, (sum+outer-odd0)>>bits
	v[1], v[6] = (difference+inner+odd1)>>bits, (difference+inner-odd1)>>bits
	v[2], v[5] = (difference-inner+odd2)>>bits, (difference-inner-odd2)>>bits
	v[3], v[4] = (sum-outer+odd3)>>bits, (sum-outer-odd3)>>bits
}

// inverseShort gives the means of a line's pairs, of its halves or of all of it, for a side of 4, 2 or 1.
func inverseShort(v *line, side int, bits uint) {
	switch side {
	case 4:
		mean, even := v[0]<<(factorBits+1), v[2]*15137-v[6]*6270
		inner := v[1]*8697 - v[3]*17799 + v[5]*11893 - v[7]*1730
		outer := v[1]*20995 + v[3]*7373 - v[5]*4926 - v[7]*4176
		v[0], v[3] = descale(mean+even+outer, bits+1), descale(mean+even-outer, bits+1)
		v[1], v[2] = descale(mean-even+inner, bits+1), descale(mean-even-inner, bits+1)
	case 2:
		mean, odd := v[0]<<(factorBits+2), v[1]*29692-v[3]*10426+v[5]*6967-v[7]*5906
		v[0], v[1] = descale(mean+odd, bits+2), descale(mean-odd, bits+2)
	default:
		v[0] = descale(v[0]<<factorBits, bits)
	}
}

// inverse writes a block as a square of samples with this side.
func inverse(out []byte, stride, side int, b *block, quant *[64]int32) {
	var rows [8]line
	for x := range 8 {
		if b[x+8]|b[x+16]|b[x+24]|b[x+32]|b[x+40]|b[x+48]|b[x+56] == 0 {
			flat := int32(b[x]) * quant[x] << extraBits
			for y := 0; y < 8 && flat != 0; y++ {
				rows[y][x] = flat
			}
			continue
		}
		var column line
		for y := range column {
			column[y] = int32(b[8*y+x]) * quant[8*y+x]
		}
		inverseLine(&column, side, factorBits-extraBits)
		for y := range column {
			rows[y][x] = column[y]
		}
	}
	for y := range side {
		row, samples := &rows[y], out[y*stride:][:side]
		inverseLine(row, side, factorBits+extraBits+3)
		for x := range samples {
			samples[x] = imaging.Clip8(row[x&7] + 128)
		}
	}
}

func inverseLine(v *line, side int, bits uint) {
	if side == 8 {
		inverse8(v, bits)
	} else {
		inverseShort(v, side, bits)
	}
}

func forward8(v *line, bits uint) {
	outer, inner := v[0]+v[7]+v[3]+v[4], v[1]+v[6]+v[2]+v[5]
	second, sixth := rotateEven(v[0]+v[7]-v[3]-v[4], v[1]+v[6]-v[2]-v[5])
	seventh, fifth, third, first := rotateOdd(v[3]-v[4], v[2]-v[5], v[1]-v[6], v[0]-v[7])
	*v = line{(outer + inner) << factorBits, first, second, third, (outer - inner) << factorBits, fifth, sixth, seventh}
	for i, value := range v {
		v[i] = descale(value, bits)
	}
}

// forward gives the quantized coefficients of a square of samples.
func forward(samples []byte, stride int, quant *[64]int32) (b block) {
	var columns [8]line
	for y := range 8 {
		var row line
		for x := range row {
			row[x] = int32(samples[y*stride+x]) - 128
		}
		forward8(&row, factorBits-extraBits)
		for x, value := range row {
			columns[x][y] = value
		}
	}
	for x := range columns {
		forward8(&columns[x], factorBits+extraBits)
		for y, value := range columns[x] {
			step := 8 * quant[8*y+x]
			b[8*y+x] = int16((value + (value>>31|1)*step/2) / step)
		}
	}
	return b
}
