//go:build !amd64 && !arm64

package native

func enter(*byte, *uint64, *byte) (code int, value int64) {
	panic("native: there is no encoder for this architecture")
}
