package capture

import (
	"fmt"

	"github.com/magneto/magneto/internal/pytensor"
)

// ExpectDynamic makes a recording treat a size of a tensor from outside as if it had been seen to change.
// If the recording has read the tensor already, that holds from the next one on.
func ExpectDynamic(t *thread, x *pytensor.Tensor, dim int) {
	if t.Recorder == nil {
		return
	}
	if s := recorderOf(t).sources[x]; s != nil && s.notes.history != nil {
		s.notes.history.child(fmt.Sprint(x.Peek().Rank())).child(fmt.Sprint(dim)).Varies = true
	}
}
