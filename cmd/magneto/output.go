package main

import (
	"bufio"
	"bytes"
	"os"
	"sync"
)

// output buffers standard output as Python does: by lines on a terminal, and by blocks elsewhere.
type output struct {
	mutex      sync.Mutex
	buffer     *bufio.Writer
	byLine     bool
	unbuffered bool
}

func newOutput(file *os.File, unbuffered bool) *output {
	info, err := file.Stat()
	terminal := err == nil && info.Mode()&os.ModeCharDevice != 0
	return &output{buffer: bufio.NewWriterSize(file, 8<<10), byLine: terminal, unbuffered: unbuffered}
}

func (o *output) Write(data []byte) (int, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	n, err := o.buffer.Write(data)
	if err == nil && (o.unbuffered || o.byLine && bytes.ContainsAny(data, "\n\r")) {
		err = o.buffer.Flush()
	}
	return n, err
}

func (o *output) Flush() error {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.buffer.Flush()
}

// after writes to a file once the output before it is out, so that the two keep their order in one log.
type after struct {
	earlier *output
	file    *os.File
}

func (a after) Write(data []byte) (int, error) {
	_ = a.earlier.Flush() // the error stays in the buffer, and is reported at the end
	return a.file.Write(data)
}
