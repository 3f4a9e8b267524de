//go:build unix && !aix

package system

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// TryLock takes a file's exclusive lock, which closing the file releases. It reports false only if another holds
// it: on a file system without locks, everyone goes ahead.
func TryLock(file *os.File) bool {
	err := unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB)
	return !errors.Is(err, unix.EWOULDBLOCK) && !errors.Is(err, unix.EINTR)
}
