package codec

import "testing"

func TestDecodingInPiecesEqualsDecodingWhole(t *testing.T) {
	const original = "aé€😀\r\n"
	for _, name := range []string{"utf-8", "utf-8-sig", "UTF_16", "utf-16-be", "utf-32"} {
		c, _ := Lookup(name)
		data, err := c.Encode(original, "strict")
		decoder, decoded := Decoder{Codec: c, Handler: "strict"}, ""
		for i := 0; err == nil && i < len(data); i++ {
			var piece string
			piece, err = decoder.Decode(data[i:i+1], i == len(data)-1)
			decoded += piece
		}
		if err != nil || decoded != original {
			t.Errorf("%s: got %q, %v", name, decoded, err)
		}
	}
}

func TestSurrogateEscapeKeepsAnyBytes(t *testing.T) {
	for _, data := range []string{"\xff", "a\xe2\x82", "\xed\xa0\x80", "\xc3(é"} {
		decoded, _ := UTF8().Decode(data, "surrogateescape")
		if back, err := UTF8().Encode(decoded, "surrogateescape"); err != nil || back != data {
			t.Errorf("%q came back as %q, %v", data, back, err)
		}
	}
}
