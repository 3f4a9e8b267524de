package system

import (
	"cmp"
	"encoding/binary"

	"golang.org/x/sys/unix"
)

func memoryBytes() uint64 { return number("hw.memsize") }

func processorQuota() float64 { return 0 }

// cacheSizes prefers the fast cores of Apple's processors, where a cluster shares one large second level.
func cacheSizes() [3]int {
	sharers := max(1, number("hw.perflevel0.cpusperl2"))
	cluster := number("hw.perflevel0.l2cachesize")
	return [3]int{
		int(cmp.Or(number("hw.perflevel0.l1dcachesize"), number("hw.l1dcachesize"))),
		int(cmp.Or(cluster/sharers, number("hw.l2cachesize"))),
		int(cmp.Or(number("hw.l3cachesize"), cluster)),
	}
}

// number reads a sysctl of four or eight bytes.
func number(name string) uint64 {
	var padded [8]byte
	raw, _ := unix.SysctlRaw(name) // an unknown name gives 0
	copy(padded[:], raw)
	return binary.LittleEndian.Uint64(padded[:])
}

// AdviseHugePages does nothing on this system.
func AdviseHugePages([]byte) {}
