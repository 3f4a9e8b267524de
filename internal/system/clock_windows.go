package system

import (
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Stopwatch gives a function that tells the time since now. Go's own clock ticks only every few milliseconds here.
func Stopwatch() func() time.Duration {
	kernel := windows.NewLazySystemDLL("kernel32.dll")
	counter := kernel.NewProc("QueryPerformanceCounter")
	perSecond, start := query(kernel.NewProc("QueryPerformanceFrequency")), query(counter)
	return func() time.Duration {
		return time.Duration(float64(query(counter)-start) / float64(perSecond) * float64(time.Second))
	}
}

func query(function *windows.LazyProc) (result int64) {
	_, _, _ = function.Call(uintptr(unsafe.Pointer(&result))) // neither can fail
	return result
}
