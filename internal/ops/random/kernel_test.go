package random

import (
	"hash/crc32"
	"testing"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/isa"
)

// The checksums are of the bytes that PyTorch draws after manual_seed(3).
func TestKernelsGiveTheBitsThatPyTorchDoes(t *testing.T) {
	cases := []struct {
		name         string
		build        func(*kernel.Builder)
		scale, shift float32
		want         uint32
	}{
		{"randn", buildNormal, 1, 0, 0x8cbe807d},
		{"normal_(0.3, 0.7)", buildNormal, 0.7, 0.3, 0x19b6419e},
		{"uniform_(-0.3, 0.7)", buildUniform, 1, -0.3, 0x2d772fa4},
	}
	for _, set := range isa.Supported() {
		for _, c := range cases {
			storage := dense.Wrap(make([]byte, 4*160000))
			words := dense.Elements[uint32](storage)
			transform(dense.NewGenerator(3), set.Build(c.name, c.build), words, c.scale, c.shift)
			if got := crc32.ChecksumIEEE(storage.Bytes()); got != c.want {
				t.Errorf("%s on %s: checksum %#x, want %#x", c.name, set.Name, got, c.want)
			}
		}
	}
}

func BenchmarkNormal(b *testing.B) {
	g, words := dense.NewGenerator(1), make([]uint32, 1<<20)
	for b.Loop() {
		transform(g, normalKernel(), words, 1, 0)
	}
}
