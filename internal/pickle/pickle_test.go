package pickle

import (
	"bytes"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
)

func node(items ...any) *Node { return &Node{items} }

func TestParse(t *testing.T) {
	cases := map[string]any{
		"I-5\n.":                    int64(-5),
		"I01\n.":                    true,
		"L18446744073709551616L\n.": new(big.Int).Lsh(big.NewInt(1), 64),
		"F1.5\n.":                   1.5,
		"Vna\xefve \\u20ac\n.":      "naïve €",
		"S'a\\n\\xff'\n.":           OldString("a\n\xff"),
		"\x8a\x02\x7f\xff.":         int64(-129),
		"(lp0\nI1\naNa.":            node(int64(1), nil),
		"]q\x05h\x05\x86.":          node(&Node{[]any{}}, &Node{[]any{}}),
		"cm\nf\nK\x01\x85R.":        node(node("m", "f"), node(int64(1))),
		"\x80\x04\x95\x03\x00\x00\x00\x00\x00\x00\x00K\x07.": int64(7),
	}
	for data, want := range cases {
		source := strings.NewReader(data + "rest")
		got, err := Parse(source)
		if err != nil || fmt.Sprint(flatten(got)) != fmt.Sprint(flatten(want)) || source.Len() != len("rest") {
			t.Errorf("Parse(%q) = %v, %v with %d bytes left", data, flatten(got), err, source.Len())
		}
	}
}

func flatten(value any) any {
	n, ok := value.(*Node)
	if !ok {
		return fmt.Sprintf("%T:%[1]v", value)
	}
	var items []any
	for _, item := range n.Items {
		items = append(items, flatten(item))
	}
	return items
}

func TestDamage(t *testing.T) {
	for data, want := range map[string]string{
		"":                                     "EOF",
		"K":                                    "truncated",
		"\x8e\xff\xff\xff\xff\xff\xff\xff\x7f": "truncated",
		"\x80\x09.":                            "unsupported pickle protocol: 9",
		"\xff":                                 "invalid load key",
		".":                                    "underflow",
		"N(\x85.":                              "underflow",
		"t.":                                   "MARK",
		"h\x01.":                               "Memo",
		"}(Nu.":                                "odd number",
		"NNa.":                                 "not a container",
		"Ix\n.":                                "invalid argument",
	} {
		if _, err := Parse(strings.NewReader(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q): error %v, want %q", data, err, want)
		}
	}
}

func TestIntegersSurvive(t *testing.T) {
	for shift := range 130 {
		for _, delta := range []int64{-1, 0, 1} {
			for _, sign := range []int64{-1, 1} {
				n := new(big.Int).Lsh(big.NewInt(sign), uint(shift))
				n.Add(n, big.NewInt(delta))
				w := NewWriter(2)
				if n.IsInt64() {
					w.Int(n.Int64())
				} else {
					w.BigInt(n)
				}
				if got, err := Parse(bytes.NewReader(w.Finish())); err != nil || fmt.Sprint(got) != n.String() {
					t.Errorf("wrote %v, read %v, %v", n, got, err)
				}
			}
		}
	}
}

func TestNoiseNeverPanics(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const opcodes = "(.012N\x88)t\x85\x86]e}u\x8f\x90\x91R\x81bQKlads\x94\x93\x92hq\x00\x01"
	for range 20000 {
		data := make([]byte, random.IntN(12))
		for i := range data {
			data[i] = opcodes[random.IntN(len(opcodes))]
		}
		if value, err := Parse(bytes.NewReader(data)); err != nil && value != nil {
			t.Fatalf("Parse(%q) gave both a value and %v", data, err)
		}
	}
}
