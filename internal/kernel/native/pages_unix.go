//go:build unix && !(darwin && arm64)

package native

import "golang.org/x/sys/unix"

func mapExecutable(code []byte) ([]byte, error) {
	pages, err := unix.Mmap(-1, 0, len(code), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, err
	}
	copy(pages, code)
	if err := unix.Mprotect(pages, unix.PROT_READ|unix.PROT_EXEC); err != nil {
		unmap(pages)
		return nil, err
	}
	flushInstructions(pages)
	return pages, nil
}
