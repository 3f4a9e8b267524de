//go:build !windows

package system

import "time"

// Stopwatch gives a function that tells the time since now, on the system's finest clock.
func Stopwatch() func() time.Duration {
	start := time.Now()
	return func() time.Duration { return time.Since(start) }
}
