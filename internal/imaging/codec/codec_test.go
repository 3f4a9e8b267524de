package codec_test

import (
	"bytes"
	"errors"
	"hash/crc32"
	"os"
	"path/filepath"
	"testing"

	"github.com/magneto/magneto/internal/imaging"
	"github.com/magneto/magneto/internal/imaging/codec"
)

// samples are noise that Pillow 12.3 saved, with the mode and the checksum of the pixels that it reads back.
var samples = []struct {
	name     string
	mode     imaging.Mode
	checksum uint32
}{
	{"progressive.jpg", "RGB", 0xec53c931},
	{"restarts.jpg", "RGB", 0xeed51847},
	{"inks.jpg", "CMYK", 0x7a5a59a8},
	{"lossy.webp", "RGB", 0xefda76f5},
	{"alpha.webp", "RGBA", 0xde7e813c},
	{"lossless.webp", "RGBA", 0x949aed8f},
	{"four-bits.png", "P", 0xfe2b4dfb},
	{"alpha.png", "RGBA", 0x0ac1aae0},
	{"sixteen.png", "I;16", 0x6312a7ce},
	{"interlaced.gif", "P", 0xae31c58e},
	{"lzw.tiff", "RGB", 0xf8a2fb83},
	{"float.tiff", "F", 0x90cf6695},
	{"fax.tiff", "1", 0x0ffeca70},
	{"runs.tiff", "P", 0xcd3d2436},
	{"jpeg.tiff", "RGB", 0xca7b0b62},
	{"indexed.bmp", "P", 0x01c765bd},
	{"grey.pgm", "L", 0xd7716265},
}

func read(t testing.TB, name string) []byte {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func decode(data []byte) (*imaging.Image, error) {
	file, err := codec.Open(data)
	if err != nil {
		return nil, err
	}
	return file.Decode(codec.Options{})
}

func TestPixelsArePillows(t *testing.T) {
	for _, sample := range samples {
		m, err := decode(read(t, sample.name))
		if err != nil {
			t.Errorf("%s: %v", sample.name, err)
		} else if sum := crc32.ChecksumIEEE(m.Pix); m.Mode != sample.mode || sum != sample.checksum {
			t.Errorf("%s: mode %s and checksum %#x, want %s and %#x", sample.name, m.Mode, sum, sample.mode, sample.checksum)
		}
	}
}

func TestFileCutShortIsRefused(t *testing.T) {
	for _, sample := range samples {
		data := read(t, sample.name)
		if _, err := decode(data[:len(data)/8]); err == nil {
			t.Errorf("%s: no error", sample.name)
		}
	}
}

func TestFalseSizesAreRefused(t *testing.T) {
	jpeg := read(t, "progressive.jpg")
	size := bytes.Index(jpeg, []byte("\xff\xc2")) + 5
	for sides, want := range map[string]error{"\xff\x00\xff\x00": imaging.ErrTooLarge, "\x30\x00\x30\x00": codec.ErrTruncated} {
		copy(jpeg[size:], sides)
		if _, err := decode(jpeg); !errors.Is(err, want) {
			t.Errorf("sides %x: got %v, want %v", sides, err, want)
		}
	}
}

// FuzzDecode covers every reader, and EXIF. What is read has the size that was promised, and survives being saved.
func FuzzDecode(f *testing.F) {
	for _, sample := range samples {
		f.Add(read(f, sample.name), uint8(0))
	}
	f.Add([]byte("P1 2 2 0110"), uint8(1))
	f.Fuzz(func(t *testing.T, data []byte, choice uint8) {
		file, err := codec.Open(data)
		if err == nil && file.Frames > 1 {
			file, err = file.Frame(int(choice) % file.Frames)
		}
		if err != nil || file.Width*file.Height > 1<<16 {
			return
		}
		file.Orientation()
		options := codec.Options{Partial: choice&1 != 0, Shrink: int(choice >> 4)}
		m, err := file.Decode(options)
		if err != nil {
			return
		}
		if m.Mode != file.Mode || len(m.Pix) != m.Width*m.Height*m.Mode.PixelSize() ||
			(options.Shrink == 0 && (m.Width != file.Width || m.Height != file.Height)) {
			t.Fatalf("%s %dx%d with %d bytes, from %s %dx%d", m.Mode, m.Width, m.Height, len(m.Pix), file.Mode, file.Width, file.Height)
		}
		written, err := codec.Encode("TIFF", []*imaging.Image{m}, codec.Settings{})
		if err != nil || m.Mode == imaging.Bilevel {
			return
		}
		if again, err := decode(written); err != nil || !bytes.Equal(again.Pix, m.Pix) {
			t.Fatalf("a %s image changed on being saved: %v", m.Mode, err)
		}
	})
}
