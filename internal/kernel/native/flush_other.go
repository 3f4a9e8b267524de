//go:build unix && !arm64

package native

// flushInstructions has nothing to do on x86, whose caches keep themselves coherent.
func flushInstructions([]byte) {}
