package system

import (
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// ParentProcessors counts the processors that the parent process may run on, or gives 0 if that is unknown.
func ParentProcessors() int {
	var set unix.CPUSet
	if unix.SchedGetaffinity(os.Getppid(), &set) != nil {
		return 0
	}
	return set.Count()
}

// UseParentProcessors lets this process run wherever its parent may, and reports whether it now does.
func UseParentProcessors() bool {
	var set unix.CPUSet
	threads, err := os.ReadDir("/proc/self/task")
	if err != nil || unix.SchedGetaffinity(os.Getppid(), &set) != nil {
		return false
	}
	for _, thread := range threads {
		if id, _ := strconv.Atoi(thread.Name()); unix.SchedSetaffinity(id, &set) != nil {
			return false
		}
	}
	return true
}
