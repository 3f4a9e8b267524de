package guest

import (
	"context"
	"runtime/metrics"
	"time"
	"weak"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/python/object"
)

// meter holds a runtime to its limit on memory. It is used under the interpreter's lock.
//
// The allocator counts large tensors exactly. Go cannot say whose other objects are, so the meter walks the runtime's
// and adds them up. That is slow, so it waits until the process's heap has grown by the room that was left.
type meter struct {
	limit     int
	allocator *dense.Allocator
	threads   map[weak.Pointer[object.Thread]]bool

	// objects is the sum of the last census, and floor the smallest that the heap has been since.
	objects, floor int
	// The heap is looked at when time has passed, or when so many bytes have been asked for.
	looked time.Time
	asked  int
	heap   []metrics.Sample

	// warned is the context of the last call that was refused. If it grows on, it is condemned to fail at every poll.
	warned, condemned context.Context
}

const (
	lookAfterTime  = time.Millisecond
	lookAfterBytes = 256 << 10
	// leastGrowth, as a fraction of the limit, keeps a runtime that is nearly full from being walked all the time.
	leastGrowth = 16
)

func newMeter(limit int, allocator *dense.Allocator) *meter {
	allocator.SetLimit(limit, 0)
	m := &meter{
		limit: limit, allocator: allocator, threads: map[weak.Pointer[object.Thread]]bool{},
		heap: []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}},
	}
	m.floor = m.heapBytes()
	return m
}

// heapBytes counts all of the process's objects, live or dead, but the allocator's.
func (m *meter) heapBytes() int {
	metrics.Read(m.heap)
	used, free := m.allocator.Bytes()
	return int(m.heap[0].Value.Uint64()) - used - free
}

// room is what the last census left.
func (m *meter) room() int {
	used, _ := m.allocator.Bytes()
	return m.limit - used - m.objects
}

// Reserve implements object.Meter.
func (m *meter) Reserve(t *object.Thread, bytes int) error {
	if bytes > m.limit || m.condemned == t.Context {
		return m.refuse(t)
	}
	if m.asked += bytes; m.asked < lookAfterBytes && time.Since(m.looked) < lookAfterTime {
		return nil
	}
	m.threads[weak.Make(t)] = true

	heap := m.heapBytes()
	m.floor, m.looked, m.asked = min(m.floor, heap), time.Now(), 0
	if heap-m.floor+bytes <= max(m.room(), m.limit/leastGrowth) {
		return nil
	}

	before := m.objects
	if !m.count(t) {
		return nil // the next poll reports the cancellation
	}
	if m.room() < bytes {
		m.allocator.Collect()
	}
	if m.floor = m.heapBytes(); m.room() >= bytes {
		return nil
	}
	if grew := m.objects > before+m.limit/(4*leastGrowth); !grew && bytes == 0 {
		return nil // this call may be the one that lets go
	} else if m.room() < 0 && m.warned == t.Context && grew {
		m.condemned = t.Context
	}
	m.warned = t.Context
	return m.refuse(t)
}

func (m *meter) refuse(t *object.Thread) error {
	t.Break("a lack of memory") // which must not become part of a recording
	return object.MemoryError.Errorf("the runtime's memory limit of %d bytes has been reached", m.limit)
}

// count takes a census, unless the thread's call is cancelled first.
func (m *meter) count(t *object.Thread) bool {
	roots := t.Runtime.Roots()
	for pointer := range m.threads {
		if thread := pointer.Value(); thread != nil {
			roots = append(roots, thread.Roots()...)
		} else {
			delete(m.threads, pointer)
		}
	}
	bytes, whole := measure(t.Context, roots)
	if whole {
		m.objects = bytes
		m.allocator.SetLimit(m.limit, bytes)
	}
	return whole
}

// settle counts again after a call has failed for lack of memory, since what it held may have gone with it.
func (m *meter) settle(t *object.Thread, call context.Context) {
	if m != nil && m.warned == call {
		m.warned, m.condemned = nil, nil
		m.count(t)
	}
}
