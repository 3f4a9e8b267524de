package jpeg

import "encoding/binary"

// quickBits is the length of the longest word that one look-up decodes.
const quickBits = 9

// huffman is a code, arranged for decoding.
type huffman struct {
	quick   [1 << quickBits]uint16 // the word's length, then its symbol; zero for a longer word
	end     [17]uint32             // one past the last word of each length
	offset  [17]int32              // from a word of each length to its symbol's index
	symbols []byte
}

// newHuffman returns nil if the code is not a prefix code.
func newHuffman(c code) *huffman {
	h := &huffman{symbols: c[16:]}
	index := int32(0)
	valid := c.words(func(symbol uint8, word uint32, length int) {
		h.end[length], h.offset[length] = word+1, index-int32(word)
		index++
		if spare := quickBits - length; spare >= 0 {
			for tail := range uint32(1) << spare {
				h.quick[word<<spare|tail] = uint16(length)<<8 | uint16(symbol)
			}
		}
	})
	if !valid {
		return nil
	}
	return h
}

// bitReader reads a scan's bits. From a marker or the end of the data on, it reads zeros.
type bitReader struct {
	data     []byte
	buffer   uint64 // the next bit is the highest
	count    int
	invented int // zeros that were put in the buffer
}

// dry reports whether more bits have been read than there were.
func (r *bitReader) dry() bool { return r.invented > r.count }

// fill makes sure of 32 bits, which hold a word and the number after it.
func (r *bitReader) fill() {
	if len(r.data) >= 4 {
		word := binary.BigEndian.Uint32(r.data)
		if (^word-0x01010101)&word&0x80808080 == 0 { // no byte is 0xff
			r.buffer |= uint64(word) << (32 - r.count)
			r.count, r.data = r.count+32, r.data[4:]
			return
		}
	}
	for ; r.count < 32; r.count += 8 {
		for len(r.data) > 1 && r.data[0] == 0xff && r.data[1] == 0xff {
			r.data = r.data[1:]
		}
		switch {
		case len(r.data) > 0 && r.data[0] != 0xff:
			r.buffer |= uint64(r.data[0]) << (56 - r.count)
			r.data = r.data[1:]
		case len(r.data) > 1 && r.data[1] == 0:
			r.buffer |= 0xff << (56 - r.count)
			r.data = r.data[2:]
		default:
			r.invented += 8
		}
	}
}

// take reads bits that are already in the buffer.
func (r *bitReader) take(n int) int32 {
	value := int32(r.buffer >> 1 >> ((63 - n) & 63))
	r.buffer <<= n & 63
	r.count -= n
	return value
}

func (r *bitReader) bit() bool {
	if r.count == 0 {
		r.fill()
	}
	return r.take(1) != 0
}

// signed is take for a coefficient, which is negative if its first bit is clear.
func (r *bitReader) signed(size int) int32 {
	negative := int32(^r.buffer>>32) >> 31
	return r.take(size) + negative&(1-1<<(size&31))
}

// symbol reads one word, and leaves sixteen bits in the buffer. A word that the code lacks reads as zero.
func (r *bitReader) symbol(h *huffman) int {
	if r.count < 32 {
		r.fill()
	}
	if entry := h.quick[r.buffer>>(64-quickBits)]; entry != 0 {
		r.take(int(entry >> 8))
		return int(entry & 0xff)
	}
	for length := quickBits + 1; length <= 16; length++ {
		if uint32(r.buffer>>(64-length)) < h.end[length] {
			return int(h.symbols[r.take(length)+h.offset[length]])
		}
	}
	r.take(17)
	if r.count < 16 {
		r.fill()
	}
	return 0
}
