package system

import (
	"syscall"

	"golang.org/x/sys/windows"
)

var posixErrors = map[syscall.Errno]syscall.Errno{
	windows.ERROR_PATH_NOT_FOUND:     syscall.ENOENT,
	windows.ERROR_INVALID_DRIVE:      syscall.ENOENT,
	windows.ERROR_BAD_NETPATH:        syscall.ENOENT,
	windows.ERROR_ACCESS_DENIED:      syscall.EACCES,
	windows.ERROR_SHARING_VIOLATION:  syscall.EACCES,
	windows.ERROR_LOCK_VIOLATION:     syscall.EACCES,
	windows.ERROR_USER_MAPPED_FILE:   syscall.EACCES,
	windows.ERROR_PRIVILEGE_NOT_HELD: syscall.EPERM,
	windows.ERROR_FILE_EXISTS:        syscall.EEXIST,
	windows.ERROR_ALREADY_EXISTS:     syscall.EEXIST,
	windows.ERROR_DIR_NOT_EMPTY:      syscall.ENOTEMPTY,
	windows.ERROR_DIRECTORY:          syscall.ENOTDIR,
	windows.ERROR_INVALID_NAME:       syscall.EINVAL,
	windows.ERROR_NOT_SAME_DEVICE:    syscall.EXDEV,
	windows.ERROR_DISK_FULL:          syscall.ENOSPC,
	windows.ERROR_BROKEN_PIPE:        syscall.EPIPE,
	windows.ERROR_NO_DATA:            syscall.EPIPE,
}

// Errno gives the POSIX error that stands for one of the system's.
func Errno(code syscall.Errno) syscall.Errno {
	if posix, ok := posixErrors[code]; ok {
		return posix
	}
	return code
}
