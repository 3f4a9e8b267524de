//go:build !linux && !darwin && !windows

package system

func memoryBytes() uint64 { return 0 }

func processorQuota() float64 { return 0 }

func cacheSizes() (unknown [3]int) { return }

// AdviseHugePages does nothing on this system.
func AdviseHugePages([]byte) {}
