package native

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// mapExecutable follows Apple's rules for just-in-time compilers on its own processors. The pages are mapped for JIT
// use, and a thread sees all such pages as either writable or executable. Under the Hardened Runtime, the mapping is
// refused unless the program has the entitlement com.apple.security.cs.allow-jit.
func mapExecutable(code []byte) ([]byte, error) {
	const everyAccess = unix.PROT_READ | unix.PROT_WRITE | unix.PROT_EXEC
	pages, err := unix.Mmap(-1, 0, len(code), everyAccess, unix.MAP_PRIVATE|unix.MAP_ANON|unix.MAP_JIT)
	if err != nil {
		return nil, err
	}

	// No other goroutine may find this thread unable to run kernels.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	protectFromWrites(false)
	copy(pages, code)
	protectFromWrites(true)
	flushInstructions(pages)
	return pages, nil
}

//go:cgo_import_dynamic libc_pthread_jit_write_protect_np pthread_jit_write_protect_np "/usr/lib/libSystem.B.dylib"
//go:cgo_import_dynamic libc_sys_icache_invalidate sys_icache_invalidate "/usr/lib/libSystem.B.dylib"

func protectFromWrites(enabled bool)

// flushInstructions leaves the work to the system, which lets no program read the size of a cache line in CTR_EL0.
//
//go:noescape
func flushInstructions(code []byte)
