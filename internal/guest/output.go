package guest

import (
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

func (o output) Write(data []byte) (int, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.writer.Write(data)
}

// Flush is what Python's flush() calls.
func (o output) Flush() error {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if buffered, ok := o.writer.(interface{ Flush() error }); ok {
		return buffered.Flush()
	}
	return nil
}
