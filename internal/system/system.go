// Package system asks the operating system what the machine has, and maps files.
//
// Each system has one file with the same few functions. Where a system does not answer, they give 0.
package system

import (
	"cmp"
	"math"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync"
)

// CacheSizes are the bytes of one core's data caches. Other cores may share L2 and L3.
type CacheSizes struct{ L1, L2, L3 int }

// Caches gives the machine's cache sizes, or modest guesses where the system does not tell.
var Caches = sync.OnceValue(func() CacheSizes {
	told := cacheSizes()
	second := cmp.Or(told[1], 512<<10)
	return CacheSizes{L1: cmp.Or(told[0], 32<<10), L2: second, L3: cmp.Or(told[2], second)}
})

// Memory gives the bytes that the process may use: the machine's, or fewer if its container says so.
var Memory = sync.OnceValue(func() int {
	const moreThanMostHave = 256 << 30
	return int(min(cmp.Or(memoryBytes(), moreThanMostHave), math.MaxInt/2))
})

// MostThreads bounds what a user may ask for.
const MostThreads = 4096

// Threads gives the number of threads to compute with, when the program does not choose.
func Threads() int {
	// As in PyTorch, MKL's variable wins, and only the first of a list counts.
	for _, name := range []string{"MKL_NUM_THREADS", "OMP_NUM_THREADS"} {
		first, _, _ := strings.Cut(os.Getenv(name), ",")
		if count, err := strconv.Atoi(strings.TrimSpace(first)); err == nil && count > 0 {
			return min(count, MostThreads)
		}
	}

	// Go heeds a quota too, but rounds it up and never goes below two. Threads that spin would then be throttled.
	threads := runtime.GOMAXPROCS(0)
	if quota := sharedQuota(); quota > 0 && os.Getenv("GOMAXPROCS") == "" {
		threads = min(threads, max(1, int(math.Round(quota))))
	}
	return threads
}

var sharedQuota = sync.OnceValue(processorQuota)
