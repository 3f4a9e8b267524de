//go:build unix && !darwin

package native

// flushInstructions makes every core fetch what was written to code, which starts a page.
//
//go:noescape
func flushInstructions(code []byte)
