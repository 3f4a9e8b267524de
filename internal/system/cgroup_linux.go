package system

import (
	"fmt"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"
)

const groupsMount = "sys/fs/cgroup"

// groupFolders lists the process's control group and those above it, whose limits all apply. A container sees its own
// group at the top of the mount. Both versions of the hierarchy are listed, and most folders do not exist.
func groupFolders(root fs.FS, controller string) (folders []string) {
	groups, _ := fs.ReadFile(root, "proc/self/cgroup") // without it there are no groups
	for line := range strings.Lines(string(groups)) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3)
		if len(fields) < 3 {
			continue
		}

		mount := groupsMount
		if slices.Contains(strings.Split(fields[1], ","), controller) {
			mount = path.Join(mount, controller)
		} else if fields[1] != "" {
			continue
		}
		for group := path.Join("/", fields[2]); group != "/"; group = path.Dir(group) {
			folders = append(folders, mount+group)
		}
		folders = append(folders, mount)
	}
	return folders
}

func groupMemory(root fs.FS) uint64 {
	least := uint64(math.MaxUint64)
	for _, folder := range groupFolders(root, "memory") {
		var bytes uint64
		if scan(root, folder+"/memory.max", "%d", &bytes) || scan(root, folder+"/memory.limit_in_bytes", "%d", &bytes) {
			least = min(least, bytes)
		}
	}
	return least
}

// groupQuota gives the processors' worth of time that the process may use, or 0 for no limit.
func groupQuota(root fs.FS) (least float64) {
	for _, folder := range groupFolders(root, "cpu") {
		var quota, period float64
		found := scan(root, folder+"/cpu.max", "%f %f", &quota, &period) ||
			scan(root, folder+"/cpu.cfs_quota_us", "%f", &quota) && scan(root, folder+"/cpu.cfs_period_us", "%f", &period)
		if found && quota > 0 && period > 0 && (least == 0 || quota/period < least) {
			least = quota / period
		}
	}
	return least
}

// scan reports whether a file exists and has the format.
func scan(root fs.FS, name, format string, into ...any) bool {
	text, err := fs.ReadFile(root, name)
	if err == nil {
		_, err = fmt.Sscanf(string(text), format, into...)
	}
	return err == nil
}
