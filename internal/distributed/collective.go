package distributed

import (
	"fmt"
	"math"
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/mpi"
)

// Collective is an exchange of flat tensors. Each rank gives one and gets one, either of which may be empty.
type Collective struct {
	Kind  mpi.Kind
	DType dense.DType
	// Combiner is one of mpi.Combiners, for a reduction.
	Combiner string
	// Peer is the root of a collective, or the other end of a message.
	Peer, Tag int
	// Sent and Received count the elements for each rank of an all_to_all.
	Sent, Received []int
}

var (
	// arithmetic has the dtypes that MPI can reduce.
	arithmetic = map[dense.DType]mpi.Element{
		dense.Bool: mpi.Uint8, dense.Uint8: mpi.Uint8, dense.Int8: mpi.Int8, dense.Int16: mpi.Int16,
		dense.Int32: mpi.Int32, dense.Int64: mpi.Int64, dense.Float32: mpi.Float32, dense.Float64: mpi.Float64,
		dense.Complex64: mpi.Float32, dense.Complex128: mpi.Float64,
	}
	// carriers move any other by its size.
	carriers = map[int]mpi.Element{1: mpi.Uint8, 2: mpi.Int16, 4: mpi.Int32, 8: mpi.Int64}
)

func (c Collective) reduces() bool {
	return c.Kind == mpi.AllReduce || c.Kind == mpi.Reduce || c.Kind == mpi.ReduceScatter
}

// operation checks a collective, and puts it in MPI's terms.
func (c Collective) operation(g *Group, input, output []byte) (o mpi.Operation, err error) {
	element, computable := arithmetic[c.DType]
	if !computable {
		element = carriers[c.DType.Size()]
	}
	o = mpi.Operation{Kind: c.Kind, Input: input, Output: output, Element: element, Peer: c.Peer, Tag: c.Tag}
	if c.reduces() {
		o.Combiner = slices.Index(mpi.Combiners, c.Combiner)
		bitwise := c.Combiner == "band" || c.Combiner == "bor" || c.Combiner == "bxor"
		if !computable || o.Combiner < 0 || bitwise && c.DType.Category() > dense.Integral ||
			c.DType.IsComplex() && c.Combiner != "sum" {
			return o, fmt.Errorf("cannot reduce %v by %s", c.DType, c.Combiner)
		}
	}
	if max(len(input), len(output))/element.Size() > math.MaxInt32 {
		return o, fmt.Errorf("MPI exchanges at most %d numbers at once", math.MaxInt32)
	}
	if c.Peer >= g.Size || c.Peer < 0 && (c.Kind != mpi.Receive || c.Peer != mpi.AnyRank) {
		return o, fmt.Errorf("there is no rank %d in a group of %d", c.Peer, g.Size)
	}
	if c.Kind == mpi.AllToAll {
		if o.Sent, err = c.counts(g, c.Sent, len(input), element); err == nil {
			o.Received, err = c.counts(g, c.Received, len(output), element)
		}
		return o, err
	}
	return o, c.checkLengths(g, len(input), len(output))
}

// counts gives each rank's share of a buffer in MPI's elements.
func (c Collective) counts(g *Group, shares []int, bytes int, element mpi.Element) ([]int, error) {
	counts, total := make([]int, len(shares)), 0
	for rank, share := range shares {
		counts[rank] = share * c.DType.Size() / element.Size()
		total += share * c.DType.Size()
	}
	if len(shares) != g.Size || total != bytes || slices.Min(shares) < 0 {
		return nil, fmt.Errorf("the shares %v do not divide %d elements among %d ranks", shares, bytes/c.DType.Size(), g.Size)
	}
	return counts, nil
}

// checkLengths keeps MPI, which trusts its counts, inside the buffers.
func (c Collective) checkLengths(g *Group, input, output int) error {
	root := g.Rank == c.Peer
	var fit bool
	switch c.Kind { //nolint:exhaustive // all_to_all has its own counts
	case mpi.AllReduce:
		fit = input == output || input == 0
	case mpi.Broadcast, mpi.Reduce:
		fit = input == output || !root
	case mpi.AllGather, mpi.Gather:
		fit = output == input*g.Size || c.Kind == mpi.Gather && !root
	case mpi.ReduceScatter, mpi.Scatter:
		fit = input == output*g.Size || c.Kind == mpi.Scatter && !root
	case mpi.Barrier, mpi.Send, mpi.Receive:
		fit = true
	default:
		return fmt.Errorf("there is no collective named %q", c.Kind)
	}
	if !fit {
		return fmt.Errorf("an input of %d elements and an output of %d do not suit a group of %d ranks",
			input/c.DType.Size(), output/c.DType.Size(), g.Size)
	}
	return nil
}

// Run is Begin and then Wait. The buffers are the caller's again even if it fails, so a failure while MPI has them
// halts all groups.
func (g *Group) Run(c Collective, input, output []byte) error {
	work, err := g.Begin(c, input, output)
	if err != nil {
		return err
	}
	if err = work.Wait(); err != nil {
		job.Lock()
		defer job.Unlock()
		if work.request != nil {
			job.halted = err
		}
	}
	return err
}

// Rewind hands back the result of the latest collective, which the next one then gets without the other ranks.
// So a graph that fails can be run again by one rank alone.
func (g *Group) Rewind(result []byte) {
	if g.communicator != nil {
		job.Lock()
		defer job.Unlock()

		g.rewound = append(g.rewound, result)
	}
}
