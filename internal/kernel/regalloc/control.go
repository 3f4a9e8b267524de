package regalloc

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"
)

// control makes the paths that meet at a control instruction agree on what each register holds.
func (a *allocator) control(in *Instr) {
	b := a.blocks[a.position]
	switch in.Kind {
	case If:
		a.saved = append(a.saved, a.files)
	case Else:
		entry := pop(&a.saved)
		a.saved = append(a.saved, a.files)
		a.adopt(entry)
	case Loop:
		a.planLoop(b)
		a.saved = append(a.saved, a.files)
	case End:
		a.conform(pop(&a.saved), b.live)
	default:
		a.conform(pop(&a.saved), a.blocks[b.other].live)
	}
	a.machine.Emit(in, nil)
	a.releaseDead(b.live)
}

// held yields each register of f that holds something.
func (f *file) held() iter.Seq2[int, Reg] {
	return func(yield func(int, Reg) bool) {
		for taken := f.taken; taken != 0; taken &= taken - 1 {
			register := bits.TrailingZeros32(taken)
			if r := f.holds[register]; r != 0 && !yield(register, r) {
				return
			}
		}
	}
}

func (a *allocator) releaseDead(live regSet) {
	for class := range classes {
		for _, r := range a.files[class].held() {
			if !live.has(r) {
				a.release(r)
			}
		}
	}
}

// adopt goes back to an earlier state without emitting anything.
func (a *allocator) adopt(files [classes]file) {
	for class := range classes {
		for _, r := range a.files[class].held() {
			a.release(r)
		}
		for register, r := range files[class].held() {
			a.bind(r, register, files[class].dirty>>register&1 != 0)
		}
	}
}

// conform emits what turns the present state into goal, as far as the live values go.
func (a *allocator) conform(goal [classes]file, live regSet) {
	for class := range classes {
		want, have := &goal[class], &a.files[class]
		for register, r := range want.held() {
			if !live.has(r) {
				want.holds[register] = 0
			}
		}
		for _, r := range have.held() {
			if !slices.Contains(want.holds[:], r) {
				a.evict(r)
			}
		}

		a.permute(class, want)
		for register, r := range want.held() {
			if have.holds[register] != r {
				a.copyTo(register, r)
				a.bind(r, register, false)
			}
			have.dirty |= want.dirty & (1 << register)
		}
	}
}

// permute moves values that are in the wrong registers to the right ones. It breaks cycles by eviction.
func (a *allocator) permute(class Class, want *file) {
	have := &a.files[class]
	for {
		moved, blocked := false, Reg(0)
		for register, r := range want.held() {
			v := &a.values[r]
			switch {
			case v.register == noRegister || int(v.register) == register:
			case have.holds[register] != 0:
				blocked = r
			default:
				dirty := a.isDirty(v)
				a.copyTo(register, r)
				a.release(r)
				a.bind(r, register, dirty)
				moved = true
			}
		}
		if blocked == 0 {
			return
		}
		if !moved {
			a.evict(blocked)
		}
	}
}

// planLoop fills the registers that a loop's own values leave free with those it uses most.
func (a *allocator) planLoop(b *block) {
	used := a.weigh(b)
	for class := range classes {
		room := bits.OnesCount32(a.usable[class]) - b.pressure[class]
		keep := used[class]
		if len(keep) > room {
			room = max(room-reloadRoom[class], 0)
			keep = keep[:room]
		}

		for _, r := range a.files[class].held() {
			if len(keep) < room && a.values[r].weight == 0 {
				keep = append(keep, r)
			} else if !slices.Contains(keep, r) {
				a.evict(r)
			}
		}
		for _, r := range keep {
			v := &a.values[r]
			if v.register == noRegister {
				a.reload(r)
			}
			if v.variable {
				a.files[class].dirty |= 1 << v.register
			}
		}
	}
	for i := range a.values {
		a.values[i].weight = 0
	}
}

// reloadRoom is how many registers a loop keeps free if some of its values must come from memory.
var reloadRoom = [classes]int{Scalar: 2, Vector: 1, Mask: 1}

// weigh lists the values from outside that the loop at the present position uses, the most valuable first.
func (a *allocator) weigh(b *block) (used [classes][]Reg) {
	const deepest = 5
	depth := 0
	for i := a.position + 1; i < b.other; i++ {
		in := &a.Code[i]
		switch in.Kind {
		case Loop:
			depth++
		case Repeat:
			depth--
		}

		for k, r := range in.In {
			if r == 0 || !b.live.has(r) {
				continue
			}
			v := &a.values[r]
			if v.weight == 0 {
				used[v.class] = append(used[v.class], r)
			}
			v.weight = min(v.weight+reloadCost(v, in.Folds>>k&1 != 0)<<(3*min(depth, deepest)), never)
		}
	}

	for _, list := range used {
		slices.SortStableFunc(list, func(x, y Reg) int { return cmp.Compare(a.values[y].weight, a.values[x].weight) })
	}
	return used
}

func reloadCost(v *value, foldable bool) int32 {
	switch {
	case v.variable:
		return 8 // a store too, and its latency
	case foldable:
		return 1
	default:
		return 2
	}
}
