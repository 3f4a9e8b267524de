package system

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// TryLock takes a file's exclusive lock, which closing the file releases. It reports false only if another holds
// it: on a file system without locks, everyone goes ahead.
func TryLock(file *os.File) bool {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	err := windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, new(windows.Overlapped))
	return !errors.Is(err, windows.ERROR_LOCK_VIOLATION)
}
