package backend

import (
	"github.com/magneto/magneto/internal/backend/emit"
	"github.com/magneto/magneto/internal/kernel"
)

// tasksPerThread leaves a thread that is held up something to give away.
const tasksPerThread = 4

// loops is the action of a nest.
type loops struct {
	kernel *emit.Kernel
	words  words
	// sizes are those of the axes that tasks divide. The last is cut into chunks of length chunk.
	sizes         []int
	chunk, chunks int
	tasks         int
	alone         bool
	// brief work is not worth a look at the clock.
	brief bool
	// scratch is the first worker's. Those of the others follow it.
	scratch block
	// stride is the length of a worker's argument block, in whole cache lines.
	stride int
}

func (b *binder) loops(k *emit.Kernel) *loops {
	sizes := b.ints(k.Sizes)
	l := &loops{kernel: k, words: b.words(k.Arguments), sizes: sizes[:k.Depth], chunks: 1, tasks: 1, alone: true}
	l.stride = alignUp(8*(len(k.Arguments)+k.Depth+2)) / 8

	work := float64(k.Cost) / float64(b.program.machine.kernels.Lanes)
	for _, size := range sizes {
		work *= float64(size)
	}
	if l.brief = work < emit.SmallestTask; k.Depth > 0 {
		l.divide(work, b.pool.Threads())
	}

	workers := 1
	if !l.alone {
		workers = b.pool.Threads()
	}
	bytes := alignUp(b.int(k.Scratch))
	l.scratch = block{b.takeScratch(workers * bytes).offset, bytes}
	return l
}

// divide chooses tasks that are neither too short to share nor too long to wait for.
func (l *loops) divide(work float64, threads int) {
	l.alone = l.kernel.Sequential || threads == 1 || work < 2*emit.SmallestTask
	wanted := work / emit.LargestTask
	if !l.alone {
		wanted = max(wanted, min(float64(tasksPerThread*threads), work/emit.SmallestTask))
	}

	last, quantum := len(l.sizes)-1, l.kernel.Quantum
	for _, size := range l.sizes[:last] {
		l.tasks *= size
	}
	l.chunk = divideUp(divideUp(l.sizes[last], divideUp(max(int(wanted), 1), l.tasks)), quantum) * quantum
	l.chunks = divideUp(l.sizes[last], l.chunk)
	l.tasks *= l.chunks
}

func divideUp(a, b int) int { return (a + b - 1) / b }

func (l *loops) run(f *frame) error {
	if l.alone {
		l.words.fill(f, f.room(l.stride))
		for task := range l.tasks {
			if status := l.runTask(f, task, 0); status.Failed() {
				return l.kernel.Failure.Err(status.Value)
			}
			if l.brief {
				continue
			}
			if f.turn.Pass(); f.turn.Err() != nil {
				break
			}
		}
		return nil
	}

	room := f.room(l.stride * f.pool.Threads())
	for worker := range f.pool.Threads() {
		l.words.fill(f, room[worker*l.stride:])
	}
	f.shared = l
	f.pool.Run(&f.turn, l.tasks, f.runTask)
	return nil
}

func (l *loops) runTask(f *frame, task, worker int) kernel.Status {
	args := f.block[worker*l.stride:][:l.stride]
	own := args[len(l.words.fixed):]
	own[0] = f.bases[arenaBase] + uint64(l.scratch.offset+worker*l.scratch.bytes)

	if depth := len(l.sizes); depth > 0 {
		begin := 0
		if l.chunks > 1 {
			task, begin = task/l.chunks, task%l.chunks*l.chunk
		}
		own[depth], own[depth+1] = uint64(begin), uint64(min(begin+l.chunk, l.sizes[depth-1]))
		for axis := depth - 2; axis >= 0; axis-- {
			task, own[1+axis] = task/l.sizes[axis], uint64(task%l.sizes[axis])
		}
	}
	return l.kernel.Run(args)
}
