package system

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

var kernel32 = windows.NewLazySystemDLL("kernel32.dll")

// memoryStatus is MEMORYSTATUSEX.
type memoryStatus struct {
	length, _ uint32
	_, _      uint64
	// commitLimit is the machine's memory and page files, or less in a job object.
	commitLimit uint64
	_           [4]uint64
}

func memoryBytes() uint64 {
	status := memoryStatus{length: uint32(unsafe.Sizeof(memoryStatus{}))}
	_, _, _ = kernel32.NewProc("GlobalMemoryStatusEx").Call(uintptr(unsafe.Pointer(&status))) // a failure leaves 0
	return status.commitLimit
}

func processorQuota() float64 { return 0 }

// processorRecord is SYSTEM_LOGICAL_PROCESSOR_INFORMATION, with its union as a CACHE_DESCRIPTOR.
type processorRecord struct {
	_            uintptr
	relationship uint32
	_            [0]uintptr
	level        uint8
	_            [3]byte
	size, kind   uint32
	_            uint32
}

func cacheSizes() (sizes [3]int) {
	const relationCache, instructionCache = 2, 1

	records := make([]processorRecord, 1024) // a group has at most 64 processors
	length := uint32(len(records)) * uint32(unsafe.Sizeof(records[0]))
	_, _, _ = kernel32.NewProc("GetLogicalProcessorInformation").
		Call(uintptr(unsafe.Pointer(&records[0])), uintptr(unsafe.Pointer(&length))) // a failure leaves no record

	for _, r := range records {
		isData := r.relationship == relationCache && r.kind != instructionCache
		if isData && 0 < r.level && r.level <= 3 && sizes[r.level-1] == 0 {
			sizes[r.level-1] = int(r.size)
		}
	}
	return sizes
}

// AdviseHugePages does nothing on this system, where large pages need a privilege.
func AdviseHugePages([]byte) {}
