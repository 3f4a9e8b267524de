//go:build unix

package isa

import (
	"bytes"
	"os"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/kernel"
)

// pageBeforeGuard is memory after which any access faults.
func pageBeforeGuard(t *testing.T) []byte {
	t.Helper()
	size := os.Getpagesize()
	pages, err := unix.Mmap(-1, 0, 2*size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err == nil {
		t.Cleanup(func() { _ = unix.Munmap(pages) })
		err = unix.Mprotect(pages[size:], unix.PROT_NONE)
	}
	if err != nil {
		t.Fatal(err)
	}
	return pages[:size]
}

func TestPartialAccessesStopAtTheEnd(t *testing.T) {
	source, target := pageBeforeGuard(t), pageBeforeGuard(t)
	for i := range source {
		source[i] = 1
	}

	for _, set := range Supported() {
		for _, dtype := range storedTypes {
			for count := range 2 * set.Lanes {
				start := len(source) - count/2*dtype.Size()
				clear(target)
				set.Build("copy", copyFirst(dtype, count/2, count%2 == 0)).Run([]uint64{
					kernel.WordOf(source) + uint64(start), kernel.WordOf(target) + uint64(start), uint64(count / 2),
				})
				if !bytes.Equal(target[start:], source[start:]) || target[start-1] != 0 {
					t.Errorf("%s copied %d of %v as %v", set.Name, count/2, dtype, target[start-1:])
				}
			}
		}
	}
}

func copyFirst(dtype dense.DType, count int, known bool) func(*builder) {
	return func(b *builder) {
		lanes := b.Arg(2)
		if known {
			lanes = b.Int(count)
		}
		b.Store(dtype, kernel.At(b.Arg(1), 0), b.Load(dtype, kernel.At(b.Arg(0), 0), lanes), lanes)
	}
}
