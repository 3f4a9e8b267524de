// Package mpi is the binding to Open MPI, and the only cgo in the project. It is built with the tag mpi; without it,
// Start fails. No function here may be called by two goroutines at once.
package mpi

// Kind is what an operation does.
type Kind string

// The kinds, by their names in torch.distributed.
const (
	AllReduce     Kind = "all_reduce"
	Reduce        Kind = "reduce"
	ReduceScatter Kind = "reduce_scatter"
	Broadcast     Kind = "broadcast"
	AllGather     Kind = "all_gather"
	Gather        Kind = "gather"
	Scatter       Kind = "scatter"
	AllToAll      Kind = "all_to_all"
	Barrier       Kind = "barrier"
	Send          Kind = "send"
	Receive       Kind = "recv"
)

// Element is a type of number.
type Element int

// The elements, in the order of the binding's table.
const (
	Uint8 Element = iota
	Int8
	Int16
	Int32
	Int64
	Float32
	Float64
)

// Size is in bytes.
func (e Element) Size() int { return [...]int{1, 1, 2, 4, 8, 4, 8}[e] }

// Combiners names the ways in which a reduction joins two numbers, in the order of the binding's table.
var Combiners = []string{"sum", "product", "min", "max", "band", "bor", "bxor"}

// AnyRank is the peer of a Probe that finds the first message to come.
const AnyRank = -1

// Envelope describes a message that has yet to be received.
type Envelope struct{ Source, Bytes int }

// Operation is one rank's part in an exchange. A reduction with no Input, and a broadcast, work on Output in place.
type Operation struct {
	Kind          Kind
	Input, Output []byte
	Element       Element
	// Combiner is an index into Combiners.
	Combiner int
	// Peer is the root of a collective, or the other end of a message.
	Peer, Tag int
	// Sent and Received count the elements for each rank of an AllToAll.
	Sent, Received []int
}
