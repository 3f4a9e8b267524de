package isa

import (
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

// denyExecutableMemory does to the calling thread what systemd's MemoryDenyWriteExecute does to a service.
// The thread ends with the test.
func denyExecutableMemory(t *testing.T) {
	t.Helper()
	const (
		load       = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS
		call, prot = 0, 32 // where a filter finds them
	)
	filter := []unix.SockFilter{
		{Code: load, K: call},
		{Code: unix.BPF_JMP | unix.BPF_JEQ, K: unix.SYS_MPROTECT, Jf: 3},
		{Code: load, K: prot},
		{Code: unix.BPF_JMP | unix.BPF_JSET, K: unix.PROT_EXEC, Jf: 1},
		{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)},
		{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW},
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}

	runtime.LockOSThread()
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		t.Skip(err)
	}
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, 0, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		t.Skip(errno)
	}
}

func TestDeniedMemoryFallsBackAndSaysSoOnce(t *testing.T) {
	t.Setenv(variable, "")
	best := Host()
	if best.encode == nil {
		t.Skip("this machine generates no code")
	}
	denyExecutableMemory(t)

	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	stderr := os.Stderr
	os.Stderr, warnOnce = writer, sync.Once{}
	host := Host()
	status := best.Build("late", func(b *builder) { b.Fail(1, b.Arg(0)) }).Run([]uint64{7})
	os.Stderr = stderr
	_ = writer.Close()

	said, _ := io.ReadAll(reader)
	if host.Name != "portable" || status.Value != 7 || strings.Count(string(said), "no executable memory") != 1 {
		t.Errorf("got %s and %v, and said %q", host.Name, status, said)
	}
}
