//go:build !linux

package system

// ParentProcessors gives 0, since only Linux is asked.
func ParentProcessors() int { return 0 }

// UseParentProcessors does nothing, and reports false.
func UseParentProcessors() bool { return false }
