//go:build amd64 || arm64

package native

// enter calls machine code. If frame is nil, the code gets stackFrame bytes of the goroutine's stack.
//
//go:noescape
func enter(entry *byte, args *uint64, frame *byte) (code int, value int64)
