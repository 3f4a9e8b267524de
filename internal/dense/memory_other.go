//go:build !linux

package dense

import "math"

// readMemoryLimit gives a size that few machines exceed, for systems that are not asked for theirs.
func readMemoryLimit() int { return min(256<<30, math.MaxInt/2) }

func adviseHugePages([]byte) {}
