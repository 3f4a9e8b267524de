//go:build aix || (!unix && !windows)

package system

import "os"

// TryLock lets everyone go ahead, as this system has no lock on a whole file.
func TryLock(*os.File) bool { return true }
