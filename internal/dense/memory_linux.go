package dense

import (
	"math"
	"os"
	"path"
	"strconv"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

// readMemoryLimit gives the bytes that the process may use: the machine's, or fewer if a control group says so.
func readMemoryLimit() int {
	limit := uint64(math.MaxInt / 2)
	var info unix.Sysinfo_t
	if unix.Sysinfo(&info) == nil {
		limit = min(limit, uint64(info.Totalram+info.Totalswap)*uint64(info.Unit)) //nolint:unconvert // 32-bit systems
	}
	for _, file := range controlGroupFiles() {
		text, _ := os.ReadFile(file) // most of them do not exist
		if bytes, err := strconv.ParseUint(strings.TrimSpace(string(text)), 10, 64); err == nil {
			limit = min(limit, bytes)
		}
	}
	return int(limit)
}

// controlGroupFiles lists where the limits of the process's group and of those above it would be.
func controlGroupFiles() []string {
	files := []string{"/sys/fs/cgroup/memory/memory.limit_in_bytes", "/sys/fs/cgroup/memory.max"}
	groups, _ := os.ReadFile("/proc/self/cgroup")
	for line := range strings.Lines(string(groups)) {
		if group, unified := strings.CutPrefix(strings.TrimSpace(line), "0::"); unified {
			for ; len(group) > 1; group = path.Dir(group) {
				files = append(files, path.Join("/sys/fs/cgroup", group, "memory.max"))
			}
		}
	}
	return files
}

const hugePage = 2 << 20

// adviseHugePages asks for the huge pages that a block lies in, which are far quicker to fault in and to reach.
// They may hold other parts of Go's heap too, which does no harm, and a refusal only costs speed.
func adviseHugePages(block []byte) {
	start := uintptr(unsafe.Pointer(&block[0]))
	end := (start + uintptr(len(block)) + hugePage - 1) &^ (hugePage - 1)
	start &^= hugePage - 1
	_, _, _ = unix.Syscall(unix.SYS_MADVISE, start, end-start, unix.MADV_HUGEPAGE)
}
