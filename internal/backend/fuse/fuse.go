// Package fuse merges steps that walk the same points, so that values pass between them in registers.
package fuse

import (
	"slices"

	"github.com/magneto/magneto/internal/backend/loop"
)

// group is a step in the making.
type group struct {
	*loop.Step
	// place orders the groups. Each comes after those that it needs.
	place int
	// into is the group that this one has become part of.
	into *group
	// needers are the groups that must come after this one.
	needers []*group
}

func (g *group) current() *group {
	for g.into != nil {
		if g.into.into != nil {
			g.into = g.into.into
		}
		g = g.into
	}
	return g
}

// neededOnlyBy reports whether g could move to just before other.
func (g *group) neededOnlyBy(other *group) bool {
	return !slices.ContainsFunc(g.needers, func(needer *group) bool {
		return needer.current() != other && needer.current() != g
	})
}

// history says which groups have touched a buffer since it was last written.
type history struct {
	writer  *group
	readers []*group
}

type fuser struct {
	groups []*group
	// histories has an entry per buffer, and a last one for the order of effects.
	histories []history
}

// Steps merges the steps of a program in place, and drops the stores that nothing reads any more.
func Steps(program *loop.Program) {
	if len(program.Steps) < 2 {
		return
	}
	f := &fuser{histories: make([]history, len(program.Buffers)+1)}
	for place, step := range program.Steps {
		f.add(&group{Step: step, place: place})
	}

	groups := slices.DeleteFunc(f.groups, func(g *group) bool { return g.into != nil })
	slices.SortFunc(groups, func(a, b *group) int { return a.place - b.place })
	program.Steps = program.Steps[:0]
	for _, g := range groups {
		program.Steps = append(program.Steps, g.Step)
	}
	dropUnread(program)
}

// add places a new step, and merges into it or hoists it into the steps that it needs.
func (f *fuser) add(fresh *group) {
	f.groups = append(f.groups, fresh)
	needed := f.record(fresh)
	for i, earlier := range needed {
		// The latest of them can take the step in where it stands. Any other has to move down to it.
		host := fresh.current()
		movable := earlier.neededOnlyBy(host)
		if (i == 0 || movable) && merge(earlier.Step, host.Step) {
			host.into, earlier.Origins = earlier, append(earlier.Origins, host.Origins...)
			earlier.needers = append(earlier.needers, host.needers...)
			if i > 0 {
				earlier.place = host.place
			}
		}
	}
}

// record notes what a group touches, and gives the groups that must come before it, latest first.
func (f *fuser) record(g *group) (needed []*group) {
	need := func(other *group) {
		if other == nil || other == g {
			return
		}
		other = other.current()
		if last := len(other.needers) - 1; last < 0 || other.needers[last] != g {
			other.needers = append(other.needers, g)
			needed = append(needed, other)
		}
	}
	touch := func(h *history, writes bool) {
		need(h.writer)
		if !writes {
			h.readers = append(h.readers, g)
			return
		}
		for _, reader := range h.readers {
			need(reader)
		}
		h.writer, h.readers = g, h.readers[:0]
	}

	g.Accesses(func(buffer *loop.Buffer, writes bool) { touch(&f.histories[buffer.ID], writes) })
	if g.Effect || g.Guarded {
		touch(&f.histories[len(f.histories)-1], g.Effect)
	}
	slices.SortFunc(needed, func(a, b *group) int { return b.place - a.place })
	return needed
}

// dropUnread removes the stores to temporary buffers that no later step reads.
func dropUnread(program *loop.Program) {
	read := make([]bool, len(program.Buffers))
	noteReads := func(buffer *loop.Buffer, writes bool) { read[buffer.ID] = read[buffer.ID] || !writes }
	for _, step := range program.Steps {
		if step.Undo != nil {
			step.Undo.Accesses(noteReads)
		}
	}

	for _, step := range slices.Backward(program.Steps) {
		if step.Nest != nil {
			step.Nest.Prune(func(e *loop.Expr) bool {
				return e.Kind != loop.Store || e.Buffer.Role != loop.Temporary || read[e.Buffer.ID]
			})
			if step.Call == nil {
				step.Nest.Tidy()
			}
		}
		step.Accesses(noteReads)
	}
	program.Steps = slices.DeleteFunc(program.Steps, func(step *loop.Step) bool {
		return step.Nest != nil && len(step.Nest.Exprs) == 0
	})
}
