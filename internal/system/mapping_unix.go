//go:build unix

package system

import (
	"os"

	"golang.org/x/sys/unix"
)

func mapView(file *os.File, offset int64, size int, sharing Sharing) ([]byte, error) {
	flags := unix.MAP_PRIVATE
	if sharing == Shared {
		flags = unix.MAP_SHARED
	}
	return unix.Mmap(int(file.Fd()), offset, size, unix.PROT_READ|unix.PROT_WRITE, flags)
}

func flushView(view []byte) error { return unix.Msync(view, unix.MS_SYNC) }

func unmapView(view []byte) {
	_ = unix.Munmap(view) // a failure only leaks addresses
}
