//go:build unix

package store

import (
	"io/fs"
	"os"
	"syscall"
)

// withoutWaiting keeps a named pipe in an entry's place from blocking.
const withoutWaiting = syscall.O_NONBLOCK

func isPrivate(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Geteuid() && info.Mode().Perm()&0o022 == 0
}
