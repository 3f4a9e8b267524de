//go:build unix

package native

import "golang.org/x/sys/unix"

func unmap(pages []byte) {
	_ = unix.Munmap(pages) // a failure only leaks the pages
}
