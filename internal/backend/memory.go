package backend

import (
	"slices"

	"github.com/magneto/magneto/internal/backend/loop"
)

// cacheLine aligns everything in an arena.
const cacheLine = 64

func alignUp(bytes int) int { return (bytes + cacheLine - 1) &^ (cacheLine - 1) }

// lifetime lists the temporary buffers that a step is the first and the last to use.
type lifetime struct {
	born, dying []*loop.Buffer
	// completes lists the outputs that it is the last to touch.
	completes []int
}

func findLifetimes(program *loop.Program) []lifetime {
	lifetimes := make([]lifetime, len(program.Steps))
	last := slices.Repeat([]int{-1}, len(program.Buffers))
	for i, step := range program.Steps {
		step.Accesses(func(buffer *loop.Buffer, _ bool) {
			if buffer.Role == loop.Input {
				return
			}
			if last[buffer.ID] < 0 && buffer.Role == loop.Temporary {
				lifetimes[i].born = append(lifetimes[i].born, buffer)
			}
			last[buffer.ID] = i
		})
	}
	for _, step := range program.Steps {
		if step.Undo != nil {
			step.Undo.Accesses(func(buffer *loop.Buffer, _ bool) { last[buffer.ID] = -1 })
		}
	}
	for id, step := range last {
		switch buffer := program.Buffers[id]; {
		case step < 0:
		case buffer.Role == loop.Temporary:
			lifetimes[step].dying = append(lifetimes[step].dying, buffer)
		case buffer.Role == loop.Output:
			lifetimes[step].completes = append(lifetimes[step].completes, buffer.Index)
		}
	}
	return lifetimes
}

// arenaPlan places blocks in one stretch of memory, and reuses the room of those that have been freed.
type arenaPlan struct {
	size int
	// gaps ascend, and never touch.
	gaps []gap
}

type gap struct{ start, end int }

// take places a block in the smallest gap that holds it, or else at the end.
func (a *arenaPlan) take(bytes int) (offset int) {
	bytes = alignUp(bytes)
	best := -1
	for i, g := range a.gaps {
		if room := g.end - g.start; room >= bytes && (best < 0 || room < a.gaps[best].end-a.gaps[best].start) {
			best = i
		}
	}
	if best < 0 {
		if best = len(a.gaps) - 1; best < 0 || a.gaps[best].end != a.size {
			best, a.gaps = best+1, append(a.gaps, gap{a.size, a.size})
		}
		a.size = a.gaps[best].start + bytes
		a.gaps[best].end = a.size
	}

	offset = a.gaps[best].start
	if a.gaps[best].start += bytes; a.gaps[best].start == a.gaps[best].end {
		a.gaps = slices.Delete(a.gaps, best, best+1)
	}
	return offset
}

func (a *arenaPlan) free(offset, bytes int) {
	freed := gap{offset, offset + alignUp(bytes)}
	if bytes == 0 {
		return
	}
	at, _ := slices.BinarySearchFunc(a.gaps, offset, func(g gap, offset int) int { return g.start - offset })
	if at < len(a.gaps) && a.gaps[at].start == freed.end {
		freed.end = a.gaps[at].end
		a.gaps = slices.Delete(a.gaps, at, at+1)
	}
	if at > 0 && a.gaps[at-1].end == freed.start {
		a.gaps[at-1].end = freed.end
	} else {
		a.gaps = slices.Insert(a.gaps, at, freed)
	}
}
