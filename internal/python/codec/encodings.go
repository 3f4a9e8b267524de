package codec

import (
	"encoding/binary"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

const (
	unexpectedEnd = "unexpected end of data"
	truncated     = "truncated data"
	noSurrogates  = "surrogates not allowed"
	undefined     = "character maps to <undefined>"
)

// Lookup finds an encoding by any of its usual names.
func Lookup(name string) (*Codec, bool) {
	switch strings.ToLower(strings.NewReplacer("-", "", "_", "", " ", "").Replace(name)) {
	case "utf8", "u8":
		return UTF8(), true
	case "utf8sig":
		return marked(UTF8(), nil), true
	case "ascii", "usascii":
		return firstCharacters("ascii", 128), true
	case "latin1", "latin", "l1", "iso88591":
		return firstCharacters("latin-1", 256), true
	case "cp1252", "windows1252":
		return singleByte(charmap.Windows1252), true
	case "cp1251", "windows1251":
		return singleByte(charmap.Windows1251), true
	case "latin9", "iso885915":
		return singleByte(charmap.ISO8859_15), true
	case "cp437":
		return singleByte(charmap.CodePage437), true
	case "utf16":
		return marked(utf16Codec(binary.LittleEndian, "le"), marked(utf16Codec(binary.BigEndian, "be"), nil)), true
	case "utf16le":
		return utf16Codec(binary.LittleEndian, "le"), true
	case "utf16be":
		return utf16Codec(binary.BigEndian, "be"), true
	case "utf32":
		return marked(utf32Codec(binary.LittleEndian, "le"), marked(utf32Codec(binary.BigEndian, "be"), nil)), true
	case "utf32le":
		return utf32Codec(binary.LittleEndian, "le"), true
	case "utf32be":
		return utf32Codec(binary.BigEndian, "be"), true
	}
	return nil, false
}

func marked(c, swapped *Codec) *Codec {
	mark, _ := c.encode(nil, '\ufeff')
	c.mark, c.swapped = string(mark), swapped
	return c
}

// UTF8 returns the default encoding.
func UTF8() *Codec {
	return &Codec{name: "utf-8", extendsASCII: true, encode: encodeUTF8, decode: decodeUTF8}
}

func encodeUTF8(out []byte, r rune) ([]byte, string) {
	if utf16.IsSurrogate(r) {
		return out, noSurrogates
	}
	return utf8.AppendRune(out, r), ""
}

func decodeUTF8(data string) (rune, int, string) {
	if r, size := utf8.DecodeRuneInString(data); r != utf8.RuneError || size > 1 {
		return r, size, ""
	}
	if data[0] < 0xc2 || data[0] > 0xf4 {
		return 0, 1, "invalid start byte"
	}
	for size := 1; size < len(data); size++ {
		if utf8.FullRuneInString(data[:size+1]) {
			return 0, size, "invalid continuation byte"
		}
	}
	return 0, len(data), unexpectedEnd
}

// firstCharacters is an encoding in which each of the first characters is its own byte.
func firstCharacters(name string, count rune) *Codec {
	reason := fmt.Sprintf("ordinal not in range(%d)", count)
	encode := func(out []byte, r rune) ([]byte, string) {
		if r >= count {
			return out, reason
		}
		return append(out, byte(r)), ""
	}
	decode := func(data string) (rune, int, string) {
		if rune(data[0]) >= count {
			return 0, 1, reason
		}
		return rune(data[0]), 1, ""
	}
	return &Codec{name: name, extendsASCII: true, encode: encode, decode: decode}
}

func singleByte(table *charmap.Charmap) *Codec {
	encode := func(out []byte, r rune) ([]byte, string) {
		if b, ok := table.EncodeRune(r); ok {
			return append(out, b), ""
		}
		return out, undefined
	}
	decode := func(data string) (rune, int, string) {
		if r := table.DecodeByte(data[0]); r != utf8.RuneError {
			return r, 1, ""
		}
		return 0, 1, undefined
	}
	return &Codec{name: "charmap", extendsASCII: true, encode: encode, decode: decode}
}

type byteOrder interface {
	binary.ByteOrder
	binary.AppendByteOrder
}

func utf16Codec(order byteOrder, suffix string) *Codec {
	encode := func(out []byte, r rune) ([]byte, string) {
		if utf16.IsSurrogate(r) {
			return out, noSurrogates
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			out = order.AppendUint16(out, unit)
		}
		return out, ""
	}
	decode := func(data string) (rune, int, string) {
		if len(data) < 2 {
			return 0, len(data), truncated
		}
		first := rune(order.Uint16([]byte(data[:2])))
		if !utf16.IsSurrogate(first) {
			return first, 2, ""
		} else if len(data) < 4 {
			return 0, len(data), unexpectedEnd
		}
		if r := utf16.DecodeRune(first, rune(order.Uint16([]byte(data[2:4])))); r != utf8.RuneError {
			return r, 4, ""
		}
		return 0, 2, "illegal UTF-16 surrogate"
	}
	return &Codec{name: "utf-16-" + suffix, encode: encode, decode: decode}
}

func utf32Codec(order byteOrder, suffix string) *Codec {
	encode := func(out []byte, r rune) ([]byte, string) {
		if utf16.IsSurrogate(r) {
			return out, noSurrogates
		}
		return order.AppendUint32(out, uint32(r)), ""
	}
	decode := func(data string) (rune, int, string) {
		if len(data) < 4 {
			return 0, len(data), truncated
		}
		if r := rune(order.Uint32([]byte(data[:4]))); utf8.ValidRune(r) {
			return r, 4, ""
		}
		return 0, 4, "code point not in range(0x110000)"
	}
	return &Codec{name: "utf-32-" + suffix, encode: encode, decode: decode}
}
