package emit

import (
	"slices"

	"github.com/magneto/magneto/internal/backend/loop"
	"github.com/magneto/magneto/internal/graph"
)

// schedule holds the choices that shape a kernel.
type schedule struct {
	// kept counts the axes that are not reduced, which come first.
	kept int
	// vector is the axis along which lanes run, or -1. No later axis is divided among tasks.
	vector int
	// unroll counts the vectors that are computed side by side.
	unroll int
	depth  int
	// turned has the numbers of the loads that are read in squares, so many rows at a time.
	turned     []int
	bandHeight int
	// inOrder makes the tasks run one after another.
	inOrder bool
	// wideSums accumulates float32 sums in float64.
	wideSums bool
}

// Work is counted in instructions, of which a core runs a few thousand in a microsecond.
const (
	// SmallestTask is the least work that is worth handing to another thread.
	SmallestTask = 1 << 14
	// LargestTask keeps a native call well under a millisecond.
	LargestTask = 1 << 19

	enoughTasks = 16
	cacheLine   = 64
	// lineElements is how many float32 fill a cache line.
	lineElements = cacheLine / 4
	// longChain is the most expressions of which four copies are worth their code and their spills.
	longChain = 48
	// shortSum is the most terms that float32 adds one after another with no loss worth avoiding.
	shortSum = 64
)

// arrange chooses a schedule, and moves the vector axis inwards.
func arrange(nest *loop.Nest, lanes int, general bool) schedule {
	plan := schedule{vector: nest.VectorAxis(lanes), unroll: unrollFor(nest, general)}
	terms, static := 1.0, !general
	for _, axis := range nest.Axes {
		static = static && axis.Size.IsConst()
		if axis.Reduced {
			terms *= float64(axis.Size.Hint())
		} else {
			plan.kept++
		}
	}
	plan.wideSums = nest.Reduces() && (terms > shortSum || !static)

	divisible := plan.kept
	if plan.vector < 0 {
		lanes = 1
	} else if plan.vector >= plan.kept {
		plan.vector = moveAxis(nest, plan.vector, len(nest.Axes)-1)
	} else {
		plan.vector = moveAxis(nest, plan.vector, plan.kept-1)
		across := plan.planSquares(nest, lanes)
		if across < 0 {
			across = transposedAxis(nest, plan.vector)
		}
		if across >= 0 {
			plan.putInnermost(nest, across, lanes)
		}
		divisible = plan.vector + 1
	}
	if free := freeDepth(nest, lanes); free > 0 {
		divisible = free
	} else {
		plan.inOrder = nest.Sequential
	}
	plan.depth = taskDepth(nest, divisible, lanes)
	if !static {
		plan.depth = max(plan.depth, min(plan.kept, 1))
	}
	return plan
}

// freeDepth counts the outer axes of a sequential nest that threads can share, or gives 0 if tasks would be too long.
func freeDepth(nest *loop.Nest, lanes int) (depth int) {
	work := workOf(nest, lanes)
	for ; depth < len(nest.Axes) && nest.Axes[depth].Free; depth++ {
		work /= float64(nest.Axes[depth].Size.Hint())
	}
	if work > 4*LargestTask {
		return 0
	}
	return depth
}

// workOf estimates a nest's instructions.
func workOf(nest *loop.Nest, lanes int) float64 {
	return points(nest) * float64(nest.Cost()) / float64(lanes)
}

// putInnermost walks an axis in strips of the vector axis. A strip that is a cache line wide uses every line that it
// touches before it moves on.
func (s *schedule) putInnermost(nest *loop.Nest, across, lanes int) {
	moveAxis(nest, across, len(nest.Axes)-1)
	if across < s.vector {
		s.vector--
	}
	s.unroll = max(lineElements/lanes, 1)
}

func moveAxis(nest *loop.Nest, from, to int) int {
	if from != to {
		order := make([]int, len(nest.Axes))
		for i := range order {
			order[i] = i
		}
		nest.Reorder(slices.Insert(slices.Delete(order, from, from+1), to, from))
	}
	return to
}

// cachedLines is how many scattered cache lines a loop can count on finding again in its next iteration.
const cachedLines = 128

// transposedAxis gives the axis along which lie the neighbours of elements that a long vector axis reaches one by
// one, or -1.
func transposedAxis(nest *loop.Nest, vector int) int {
	if nest.Sequential || nest.Reduces() || nest.Axes[vector].Size.Hint() <= cachedLines {
		return -1
	}
	for _, e := range nest.Exprs {
		if e.Buffer != nil && e.Index.Steps[vector].Hint()*e.DType.Size() >= cacheLine {
			if across := slices.Index(e.Index.Steps, graph.N(1)); across >= 0 {
				return across
			}
		}
	}
	return -1
}

// unrollFor gives several vectors' worth of work to each iteration, which hides the latency of long chains.
func unrollFor(nest *loop.Nest, general bool) int {
	switch {
	case nest.Sequential || general && !nest.Reduces() && nest.Cost() < 2*loop.Heavy:
		return 1
	case len(nest.Exprs) > longChain:
		return 2
	case nest.Cost() > 8*loop.Heavy && !nest.Reduces():
		return 3 // the values that wait while a function is computed leave no registers for a fourth
	default:
		return 4
	}
}

func points(nest *loop.Nest) float64 {
	points := 1.0
	for _, axis := range nest.Axes {
		points *= float64(axis.Size.Hint())
	}
	return points
}

// taskDepth counts the outer axes that it takes to cut a nest into enough tasks that are short enough.
func taskDepth(nest *loop.Nest, most, lanes int) int {
	depth, tasks, work := 0, 1.0, workOf(nest, lanes)
	for ; depth < most && (work > LargestTask || tasks < enoughTasks && work >= 2*SmallestTask); depth++ {
		size := float64(nest.Axes[depth].Size.Hint())
		work, tasks = work/size, tasks*size
	}
	return depth
}
