package system

import (
	"os"
	"unsafe"

	"golang.org/x/sys/windows"
)

func mapView(file *os.File, offset int64, size int, sharing Sharing) ([]byte, error) {
	var protection, access uint32 = windows.PAGE_WRITECOPY, windows.FILE_MAP_COPY
	if sharing == Shared {
		protection, access = windows.PAGE_READWRITE, windows.FILE_MAP_WRITE
	}

	section, err := windows.CreateFileMapping(windows.Handle(file.Fd()), nil, protection, 0, 0, nil)
	if err != nil {
		return nil, err
	}
	defer func() { _ = windows.CloseHandle(section) }() // the view keeps the section alive

	start, err := windows.MapViewOfFile(section, access, uint32(offset>>32), uint32(offset), uintptr(size))
	if err != nil {
		return nil, err
	}
	return unsafe.Slice(*(**byte)(unsafe.Pointer(&start)), size), nil
}

func flushView(view []byte) error {
	return windows.FlushViewOfFile(uintptr(unsafe.Pointer(&view[0])), uintptr(len(view)))
}

func unmapView(view []byte) {
	_ = windows.UnmapViewOfFile(uintptr(unsafe.Pointer(&view[0]))) // a failure only leaks addresses
}
