package npy

import (
	"bytes"
	"encoding/binary"
	"reflect"
	"strings"
	"testing"
)

func file(text string) []byte {
	return append(binary.LittleEndian.AppendUint32([]byte(Magic+"\x02\x00"), uint32(len(text))), text...)
}

func TestReadsOtherWritersHeaders(t *testing.T) {
	got, err := Read(bytes.NewReader(file(`{"shape": (2L, 3L), "fortran_order": True, "descr": ">u2"}` + "\r\n")))
	if want := (Header{">u2", true, []int{2, 3}}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestRefusals(t *testing.T) {
	const start = "{'descr': '<f4', 'fortran_order': False, 'shape': "
	for want, data := range map[string][]byte{
		"expected 8 bytes got 3": []byte("abc"),
		"not a .npy file":        []byte("PK\x03\x04 and more"),
		"not (4, 0)":             []byte(Magic + "\x04\x00\x00\x00"),
		"past the limit of 100":  []byte(Magic + "\x02\x00\xff\xff\xff\xff"),
		"Cannot parse header":    file(start + "(-1,)}"),
		"structured":             file("{'descr': [('a', '<f4')]}"),
		"too many elements":      file(start + "(4294967296, 4294967296)}"),
		"65 dimensions":          file(start + "(" + strings.Repeat("1,", 65) + ")}"),
	} {
		if _, err := Read(bytes.NewReader(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// FuzzRead checks that whatever is accepted can be counted, and reads back the same once it is written.
func FuzzRead(f *testing.F) {
	for _, h := range []Header{{"<f4", false, []int{2, 3}}, {"|O", true, []int{0}}, {">U7", false, nil}} {
		f.Add(h.Bytes())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		h, err := Read(bytes.NewReader(data))
		if err != nil || len(h.Descr) > MaxLength/2 {
			return
		}
		written := h.Bytes()
		again, err := Read(bytes.NewReader(written))
		if err != nil || !reflect.DeepEqual(h, again) || h.Count() < 0 || len(written)%64 != 0 {
			t.Errorf("%v became %v, %v", h, again, err)
		}
	})
}
