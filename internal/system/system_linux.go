package system

import (
	"fmt"
	"io/fs"
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

var root = os.DirFS("/")

func memoryBytes() uint64 {
	var info unix.Sysinfo_t
	if unix.Sysinfo(&info) != nil {
		return 0
	}
	machine := uint64(info.Totalram+info.Totalswap) * uint64(info.Unit) //nolint:unconvert // 32-bit systems
	return min(machine, groupMemory(root))
}

func processorQuota() float64 { return groupQuota(root) }

func cacheSizes() (sizes [3]int) {
	for index := 0; ; index++ {
		folder := fmt.Sprintf("sys/devices/system/cpu/cpu0/cache/index%d/", index)
		var level, kibibytes int
		if !scan(root, folder+"level", "%d", &level) || !scan(root, folder+"size", "%dK", &kibibytes) {
			return sizes
		}
		if kind, _ := fs.ReadFile(root, folder+"type"); string(kind) != "Instruction\n" && 0 < level && level <= 3 {
			sizes[level-1] = kibibytes << 10
		}
	}
}

const hugePage = 2 << 20

// AdviseHugePages asks for the huge pages that a block lies in, which are far quicker to fault in and to reach.
// They may hold other parts of Go's heap too, which does no harm, and a refusal only costs speed.
func AdviseHugePages(block []byte) {
	start := uintptr(unsafe.Pointer(&block[0]))
	end := (start + uintptr(len(block)) + hugePage - 1) &^ (hugePage - 1)
	start &^= hugePage - 1
	_, _, _ = unix.Syscall(unix.SYS_MADVISE, start, end-start, unix.MADV_HUGEPAGE)
}
