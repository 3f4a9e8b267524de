//go:build !unix

package stdlib

import (
	"runtime/metrics"
	"time"
)

// processTime is the Go runtime's estimate, which advances at each garbage collection.
func processTime() time.Duration {
	sample := []metrics.Sample{{Name: "/cpu/classes/user:cpu-seconds"}}
	metrics.Read(sample)
	return time.Duration(sample[0].Value.Float64() * float64(time.Second))
}
