package contract

import (
	"fmt"
	"os"
	"sync"
)

// secondLevelBytes is the size of a core's second-level cache, or a modest guess where the system does not tell.
// It decides only the order in which results are computed, never their values.
var secondLevelBytes = sync.OnceValue(func() int {
	const guess, least, most = 512, 256, 2048
	kibibytes := guess
	if text, err := os.ReadFile("/sys/devices/system/cpu/cpu0/cache/index2/size"); err == nil {
		if _, err := fmt.Sscanf(string(text), "%dK", &kibibytes); err != nil {
			kibibytes = guess
		}
	}
	return min(max(kibibytes, least), most) << 10
})
