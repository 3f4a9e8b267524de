package jpeg

// The markers that matter here. Each follows a byte of 0xff.
const (
	baselineFrame    = 0xc0
	extendedFrame    = 0xc1
	progressiveFrame = 0xc2
	huffmanTables    = 0xc4
	arithmeticTables = 0xcc
	lastFrame        = 0xcf
	firstRestart     = 0xd0
	lastRestart      = 0xd7
	startOfImage     = 0xd8
	endOfImage       = 0xd9
	startOfScan      = 0xda
	quantTables      = 0xdb
	restartInterval  = 0xdd
	jfifSegment      = 0xe0
	exifSegment      = 0xe1
	iccSegment       = 0xe2
	adobeSegment     = 0xee
	commentSegment   = 0xfe
)

// zigzag gives the place in a block of each coefficient in a stream. A damaged run may overshoot by fifteen.
var zigzag = [80]uint8{
	0, 1, 8, 16, 9, 2, 3, 10, 17, 24, 32, 25, 18, 11, 4, 5,
	12, 19, 26, 33, 40, 48, 41, 34, 27, 20, 13, 6, 7, 14, 21, 28,
	35, 42, 49, 56, 57, 50, 43, 36, 29, 22, 15, 23, 30, 37, 44, 51,
	58, 59, 52, 45, 38, 31, 39, 46, 53, 60, 61, 54, 47, 55, 62, 63,
	63, 63, 63, 63, 63, 63, 63, 63, 63, 63, 63, 63, 63, 63, 63, 63,
}

// standardQuant is the steps for luminance and chrominance, from Annex K of ITU-T T.81.
var standardQuant = [2][64]uint8{{
	16, 11, 10, 16, 24, 40, 51, 61, 12, 12, 14, 19, 26, 58, 60, 55,
	14, 13, 16, 24, 40, 57, 69, 56, 14, 17, 22, 29, 51, 87, 80, 62,
	18, 22, 37, 56, 68, 109, 103, 77, 24, 35, 55, 64, 81, 104, 113, 92,
	49, 64, 78, 87, 103, 121, 120, 101, 72, 92, 95, 98, 112, 100, 103, 99,
}, {
	17, 18, 24, 47, 99, 99, 99, 99, 18, 21, 26, 66, 99, 99, 99, 99,
	24, 26, 56, 99, 99, 99, 99, 99, 47, 66, 99, 99, 99, 99, 99, 99,
	99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99,
	99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99,
}}

// code is a Huffman code as a file gives it: the number of words of each length from 1 to 16, then the symbols.
type code []byte

// standardCode returns a code of Annex K, for DC (class 0) or AC, and for luminance (table 0) or chrominance.
func standardCode(class, table int) code {
	head := [2][2]code{{
		{0, 1, 5, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11},
		{0, 3, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11},
	}, {{
		0, 2, 1, 3, 3, 2, 4, 3, 5, 5, 4, 4, 0, 0, 1, 125,
		0x01, 0x02, 0x03, 0x00, 0x04, 0x11, 0x05, 0x12, 0x21, 0x31, 0x41, 0x06, 0x13, 0x51, 0x61, 0x07,
		0x22, 0x71, 0x14, 0x32, 0x81, 0x91, 0xa1, 0x08, 0x23, 0x42, 0xb1, 0xc1, 0x15, 0x52, 0xd1, 0xf0,
		0x24, 0x33, 0x62, 0x72, 0x82,
	}, {
		0, 2, 1, 2, 4, 4, 3, 4, 7, 5, 4, 4, 0, 1, 2, 119,
		0x00, 0x01, 0x02, 0x03, 0x11, 0x04, 0x05, 0x21, 0x31, 0x06, 0x12, 0x41, 0x51, 0x07, 0x61, 0x71,
		0x13, 0x22, 0x32, 0x81, 0x08, 0x14, 0x42, 0x91, 0xa1, 0xb1, 0xc1, 0x09, 0x23, 0x33, 0x52, 0xf0,
		0x15, 0x62, 0x72, 0xd1, 0x0a, 0x16, 0x24, 0x34, 0xe1, 0x25, 0xf1,
	}}}[class][table]

	// The words of sixteen bits are for all other pairs of a run and a size, in order.
	var listed [256]bool
	for _, symbol := range head[16:] {
		listed[symbol] = true
	}
	for symbol := 0; class == 1 && symbol < 256; symbol++ {
		if size := symbol & 15; size >= 1 && size <= 10 && !listed[symbol] {
			head = append(head, byte(symbol))
		}
	}
	return head
}

// words calls visit with each symbol of the code, and reports whether the lengths make a prefix code.
func (c code) words(visit func(symbol uint8, word uint32, length int)) bool {
	word, symbols := uint32(0), c[16:]
	for length := 1; length <= 16; length++ {
		for range c[length-1] {
			if word >= 1<<length {
				return false
			}
			visit(symbols[0], word, length)
			word, symbols = word+1, symbols[1:]
		}
		word <<= 1
	}
	return true
}
