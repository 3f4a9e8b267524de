package dense

import (
	"math"
	"os"
	"path"
	"strconv"
	"strings"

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

func adviseHugePages(block []byte) {
	_ = unix.Madvise(block, unix.MADV_HUGEPAGE) // a refusal only costs speed
}
