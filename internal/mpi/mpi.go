//go:build mpi

package mpi

/*
#cgo pkg-config: ompi-c
#include <mpi.h>

// Open MPI's constants are macros that cgo cannot evaluate.

static MPI_Comm world(void) { return MPI_COMM_WORLD; }
static void *in_place(void) { return MPI_IN_PLACE; }
static int return_errors(MPI_Comm comm) { return MPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN); }

static MPI_Count bytes_in(MPI_Status *status) {
	MPI_Count count = 0;
	MPI_Get_elements_x(status, MPI_BYTE, &count);
	return count;
}

static MPI_Datatype element(int index) {
	MPI_Datatype table[] = {MPI_UINT8_T, MPI_INT8_T, MPI_INT16_T, MPI_INT32_T, MPI_INT64_T, MPI_FLOAT, MPI_DOUBLE};
	return table[index];
}

static MPI_Op combiner(int index) {
	MPI_Op table[] = {MPI_SUM, MPI_PROD, MPI_MIN, MPI_MAX, MPI_BAND, MPI_BOR, MPI_BXOR};
	return table[index];
}
*/
import "C"

import (
	"errors"
	"fmt"
	"runtime"
	"unsafe"
)

// ErrAbsent is nil only in a build that has MPI.
var ErrAbsent error

// Communicator is a set of ranks, of which this process is one.
type Communicator struct {
	Rank, Size int
	handle     C.MPI_Comm
}

// finish asks the thread that started MPI to end it, as the standard requires. It is nil until then.
var finish chan chan struct{}

// Start joins the processes that the launcher started. It may be called once.
func Start() (*Communicator, error) {
	started := make(chan error)
	finish = make(chan chan struct{})
	go func() {
		runtime.LockOSThread()
		started <- initialise()
		finished := <-finish
		C.MPI_Finalize()
		close(finished)
	}()
	if err := <-started; err != nil {
		finish = nil
		return nil, err
	}
	return adopt(C.world()), nil
}

func initialise() error {
	var granted C.int
	if err := check(C.MPI_Init_thread(nil, nil, C.MPI_THREAD_SERIALIZED, &granted)); err != nil {
		return err
	}
	if granted < C.MPI_THREAD_SERIALIZED {
		return errors.New("this MPI cannot be called from more than one thread, and goroutines change threads")
	}
	return nil
}

// Finish waits for the other ranks to finish too. A process that ends without it takes the whole job down.
func Finish() {
	if finish != nil {
		finished := make(chan struct{})
		finish <- finished
		<-finished
		finish = nil
	}
}

func adopt(handle C.MPI_Comm) *Communicator {
	var rank, size C.int
	C.return_errors(handle)
	C.MPI_Comm_rank(handle, &rank)
	C.MPI_Comm_size(handle, &size)
	return &Communicator{int(rank), int(size), handle}
}

// Subset makes a communicator of some ranks. Each of them, and no other, calls it with the same tag.
func (c *Communicator) Subset(ranks []int, tag int) (*Communicator, error) {
	var all, chosen C.MPI_Group
	C.MPI_Comm_group(c.handle, &all)
	defer C.MPI_Group_free(&all)
	if err := check(C.MPI_Group_incl(all, C.int(len(ranks)), &cInts(ranks)[0], &chosen)); err != nil {
		return nil, err
	}
	defer C.MPI_Group_free(&chosen)

	var handle C.MPI_Comm
	if err := check(C.MPI_Comm_create_group(c.handle, chosen, C.int(tag), &handle)); err != nil {
		return nil, err
	}
	return adopt(handle), nil
}

// Duplicate makes a communicator of the same ranks, whose operations never meet this one's. All of them call it.
func (c *Communicator) Duplicate() (*Communicator, error) {
	var handle C.MPI_Comm
	if err := check(C.MPI_Comm_dup(c.handle, &handle)); err != nil {
		return nil, err
	}
	return adopt(handle), nil
}

// Request is an operation that is under way. It must stay reachable until it is done, since MPI holds its memory.
type Request struct {
	handle *C.MPI_Request
	pinner runtime.Pinner
}

// Begin starts an operation. It advances only while some request is being tested.
func (c *Communicator) Begin(o Operation) (*Request, error) {
	r := &Request{handle: new(C.MPI_Request)}
	input, output := pin(r, o.Input), pin(r, o.Output)
	inputs, outputs := C.int(len(o.Input)/o.Element.Size()), C.int(len(o.Output)/o.Element.Size())
	element, combiner, peer := C.element(C.int(o.Element)), C.combiner(C.int(o.Combiner)), C.int(o.Peer)

	var status C.int
	switch o.Kind {
	case AllReduce:
		if len(o.Input) == 0 {
			input = C.in_place()
		}
		status = C.MPI_Iallreduce(input, output, outputs, element, combiner, c.handle, r.handle)
	case Reduce:
		status = C.MPI_Ireduce(input, output, inputs, element, combiner, peer, c.handle, r.handle)
	case ReduceScatter:
		status = C.MPI_Ireduce_scatter_block(input, output, outputs, element, combiner, c.handle, r.handle)
	case Broadcast:
		status = C.MPI_Ibcast(output, outputs, element, peer, c.handle, r.handle)
	case AllGather:
		status = C.MPI_Iallgather(input, inputs, element, output, inputs, element, c.handle, r.handle)
	case Gather:
		status = C.MPI_Igather(input, inputs, element, output, inputs, element, peer, c.handle, r.handle)
	case Scatter:
		status = C.MPI_Iscatter(input, outputs, element, output, outputs, element, peer, c.handle, r.handle)
	case AllToAll:
		status = C.MPI_Ialltoallv(input, r.ints(o.Sent), r.ints(starts(o.Sent)), element,
			output, r.ints(o.Received), r.ints(starts(o.Received)), element, c.handle, r.handle)
	case Barrier:
		status = C.MPI_Ibarrier(c.handle, r.handle)
	case Send:
		status = C.MPI_Isend(input, inputs, element, peer, C.int(o.Tag), c.handle, r.handle)
	case Receive:
		status = C.MPI_Irecv(output, outputs, element, peer, C.int(o.Tag), c.handle, r.handle)
	}
	if err := check(status); err != nil {
		r.pinner.Unpin()
		return nil, err
	}
	return r, nil
}

// Probe describes the message that a Receive from a peer, or from AnyRank, would take. It gives nil if none has come.
func (c *Communicator) Probe(peer, tag int) (*Envelope, error) {
	if peer == AnyRank {
		peer = C.MPI_ANY_SOURCE
	}
	var flag C.int
	var status C.MPI_Status
	if err := check(C.MPI_Iprobe(C.int(peer), C.int(tag), c.handle, &flag, &status)); err != nil || flag == 0 {
		return nil, err
	}
	return &Envelope{Source: int(status.MPI_SOURCE), Bytes: int(C.bytes_in(&status))}, nil
}

// Test advances all operations, and reports whether this one is done.
func (r *Request) Test() (done bool, err error) {
	var flag C.int
	var status C.MPI_Status
	if err := check(C.MPI_Test(r.handle, &flag, &status)); err != nil || flag == 0 {
		return false, err
	}
	r.pinner.Unpin()
	return true, nil
}

func pin[T any](r *Request, items []T) unsafe.Pointer {
	if len(items) == 0 {
		items = make([]T, 1) // MPI refuses a null buffer, and two that are the same
	}
	r.pinner.Pin(&items[0])
	return unsafe.Pointer(&items[0])
}

func (r *Request) ints(values []int) *C.int { return (*C.int)(pin(r, cInts(values))) }

func cInts(values []int) []C.int {
	converted := make([]C.int, len(values))
	for i, value := range values {
		converted[i] = C.int(value)
	}
	return converted
}

func starts(counts []int) []int {
	offsets := make([]int, len(counts))
	for i := 1; i < len(counts); i++ {
		offsets[i] = offsets[i-1] + counts[i-1]
	}
	return offsets
}

func check(status C.int) error {
	if status == C.MPI_SUCCESS {
		return nil
	}
	var text [C.MPI_MAX_ERROR_STRING]C.char
	var length C.int
	C.MPI_Error_string(status, &text[0], &length)
	return fmt.Errorf("%s", C.GoStringN(&text[0], length))
}
