package pickle

import (
	"bytes"
	"testing"
)

func FuzzParse(f *testing.F) {
	for protocol := range HighestProtocol + 1 {
		w := NewWriter(protocol)
		w.Global("module", "name")
		w.Put(0)
		w.Op(Mark, True, EmptyList)
		w.Int(-70000)
		w.Float(0.5)
		w.String("é")
		w.Bytes("\xff")
		w.Get(0)
		w.Op(Tuple, Reduce)
		f.Add(w.Finish())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := Parse(bytes.NewReader(data)); err == nil && !bytes.Contains(data, []byte{byte(Stop)}) {
			t.Error("a pickle without an end was accepted")
		}
	})
}
