package distributed

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"time"

	"github.com/magneto/magneto/internal/mpi"
)

// MPI trusts the ranks to make the same exchange. If they do not, it hangs, leaves results half written, or writes past
// the end of a buffer. So no exchange starts until it is cleared: a message by its envelope, and a collective by a roll
// call, on a communicator of its own, that finds the range of what the ranks say.

// clear reports whether an exchange may start. It may not overtake held work that MPI would have matched first.
func (w *Work) clear(held []*Work) (cleared bool, err error) {
	switch {
	case w.group.broken != nil:
		return false, w.group.broken
	case w.operation.Kind == mpi.Send:
		return true, nil
	case w.operation.Kind == mpi.Receive:
		return w.clearMessage(held)
	case slices.ContainsFunc(held, func(h *Work) bool { return h.group == w.group && h.isCollective() }):
		return false, nil
	}
	if cleared, err = w.roll.test(); cleared && err == nil && w.operation.Kind == mpi.AllToAll {
		return w.shares.test(w.group, w.operation)
	}
	return cleared, err
}

func (w *Work) clearMessage(held []*Work) (cleared bool, err error) {
	own := &w.operation
	found, err := w.group.communicator.Probe(own.Peer, own.Tag)
	if found == nil || slices.ContainsFunc(held, func(h *Work) bool {
		o := h.operation
		return h.group == w.group && o.Kind == mpi.Receive && o.Tag == own.Tag && (o.Peer == mpi.AnyRank || o.Peer == found.Source)
	}) {
		return false, err
	}
	if found.Bytes != len(own.Output) {
		return false, fmt.Errorf("the message has %d bytes, and the tensor %d", found.Bytes, len(own.Output))
	}
	own.Peer, w.Source = found.Source, found.Source
	return true, nil
}

// finished is the kind that a rank answers with once its program has ended.
const finished mpi.Kind = "finished"

var kinds = []mpi.Kind{
	finished, mpi.AllReduce, mpi.Reduce, mpi.ReduceScatter, mpi.Broadcast, mpi.AllGather, mpi.Gather, mpi.Scatter,
	mpi.AllToAll, mpi.Barrier,
}

// The places in an answer.
const (
	kindPlace = iota
	lengthPlace
	detailsPlace
	places
)

// rollCall holds an answer, and then its negation, so that one maximum gives both ends of each range.
type rollCall struct {
	request *mpi.Request // nil once all have answered
	numbers []byte
}

func (g *Group) beginRollCall(c Collective, length int) (call rollCall, err error) {
	details := crc32.ChecksumIEEE(fmt.Append(nil, c.DType, " ", c.Combiner, " ", c.Peer))
	for _, n := range [places]int{slices.Index(kinds, c.Kind), length, int(details)} {
		call.numbers = binary.NativeEndian.AppendUint64(call.numbers, uint64(n))
		call.numbers = binary.NativeEndian.AppendUint64(call.numbers, uint64(-n))
	}
	call.request, err = g.roll.Begin(mpi.Operation{
		Kind: mpi.AllReduce, Output: call.numbers, Element: mpi.Int64, Combiner: slices.Index(mpi.Combiners, "max"),
	})
	return call, err
}

// commonLength gives the count of elements that must be the same on all ranks.
func (c Collective) commonLength(input, output []byte) int {
	switch c.Kind { //nolint:exhaustive // the rest send as much from each rank
	case mpi.AllToAll:
		return 0
	case mpi.AllReduce, mpi.Broadcast, mpi.Scatter, mpi.ReduceScatter:
		return len(output) / c.DType.Size()
	}
	return len(input) / c.DType.Size()
}

func (r *rollCall) between(place int) (least, most int) {
	number := func(i int) int { return int(int64(binary.NativeEndian.Uint64(r.numbers[8*i:]))) }
	return -number(2*place + 1), number(2 * place)
}

// test reports whether all have answered. It is an error if they differ.
func (r *rollCall) test() (done bool, err error) {
	if r.request == nil {
		return true, nil
	}
	if done, err = r.request.Test(); !done {
		return false, err
	}
	r.request = nil

	switch first, last := r.between(kindPlace); {
	case first != last && kinds[first] == finished:
		return true, errors.New("another rank has finished its program, as one does that has fewer batches")
	case first != last:
		return true, fmt.Errorf("one rank is in %s, and another in %s", kinds[first], kinds[last])
	}
	if least, most := r.between(lengthPlace); least != most {
		return true, fmt.Errorf("the ranks' tensors have from %d to %d elements, and must all have as many", least, most)
	}
	if least, most := r.between(detailsPlace); least != most {
		return true, errors.New("the ranks differ in the dtype, the reduction or the root")
	}
	return true, nil
}

// shareCheck tells each rank of an all_to_all how many elements each other one sends it.
type shareCheck struct {
	request *mpi.Request
	told    []byte
}

func (s *shareCheck) test(g *Group, o mpi.Operation) (done bool, err error) {
	if s.request == nil {
		var own []byte
		for _, share := range o.Sent {
			own = binary.NativeEndian.AppendUint64(own, uint64(share))
		}
		s.told = make([]byte, len(own))
		ones := slices.Repeat([]int{1}, g.Size)
		trade := mpi.Operation{Kind: mpi.AllToAll, Input: own, Output: s.told, Element: mpi.Int64, Sent: ones, Received: ones}
		if s.request, err = g.communicator.Begin(trade); err != nil {
			return false, err
		}
	}
	if done, err = s.request.Test(); !done {
		return false, err
	}

	for rank, awaited := range o.Received {
		if sent := int(binary.NativeEndian.Uint64(s.told[8*rank:])); sent != awaited {
			return true, fmt.Errorf("rank %d sends %d numbers, where this one awaits %d", rank, sent, awaited)
		}
	}
	return true, nil
}

// answerUntilAllFinish tells the ranks that are in a collective, or begin one later, that this one will not come.
func answerUntilAllFinish(groups []*Group) {
	calls := map[*Group]*rollCall{}
	for len(groups) > 0 {
		advance() // others may wait for work that this rank never did
		groups = slices.DeleteFunc(groups, func(g *Group) bool {
			if calls[g] == nil {
				call, err := g.beginRollCall(Collective{Kind: finished}, 0)
				if calls[g] = &call; err != nil {
					return true
				}
			}
			done, err := calls[g].test()
			if done && err != nil {
				delete(calls, g)
				return false
			}
			return done || err != nil
		})
		time.Sleep(5 * pollInterval)
	}
}
