package guest

import (
	"fmt"
	"io"
	"sync"
)

// output lets one goroutine at a time use an embedder's writer. A progress bar writes outside the interpreter's lock.
type output struct {
	mutex  *sync.Mutex
	writer io.Writer
}

func inTurn(mutex *sync.Mutex, writer io.Writer) io.Writer {
	if writer == nil {
		return nil
	}
	return output{mutex, writer}
}

// survive, when deferred, turns a writer's panic into an error. It may be on a goroutine that no call waits for.
func survive(err *error) {
	if fault := recover(); fault != nil {
		*err = fmt.Errorf("panic in the writer of the runtime's output: %v", fault)
	}
}

func (o output) Write(data []byte) (_ int, err error) {
	defer survive(&err)
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.writer.Write(data)
}

// Flush is what Python's flush() calls.
func (o output) Flush() (err error) {
	defer survive(&err)
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if buffered, ok := o.writer.(interface{ Flush() error }); ok {
		return buffered.Flush()
	}
	return nil
}
