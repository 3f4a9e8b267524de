package native

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

var flushInstructions = windows.NewLazySystemDLL("kernel32.dll").NewProc("FlushInstructionCache")

func mapExecutable(code []byte) ([]byte, error) {
	size := uintptr(len(code))
	start, err := windows.VirtualAlloc(0, size, windows.MEM_COMMIT|windows.MEM_RESERVE, windows.PAGE_READWRITE)
	if err != nil {
		return nil, err
	}
	pages := unsafe.Slice(*(**byte)(unsafe.Pointer(&start)), size)
	copy(pages, code)

	var previous uint32
	if err := windows.VirtualProtect(start, size, windows.PAGE_EXECUTE_READ, &previous); err != nil {
		unmap(pages)
		return nil, err
	}

	// It fails only for memory that is not the process's.
	_, _, _ = flushInstructions.Call(uintptr(windows.CurrentProcess()), start, size)
	return pages, nil
}

func unmap(pages []byte) {
	// A failure only leaks the pages.
	_ = windows.VirtualFree(uintptr(unsafe.Pointer(&pages[0])), 0, windows.MEM_RELEASE)
}
