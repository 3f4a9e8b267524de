//go:build !windows

package system

import "syscall"

// Errno gives the POSIX error that stands for one of the system's.
func Errno(code syscall.Errno) syscall.Errno { return code }
