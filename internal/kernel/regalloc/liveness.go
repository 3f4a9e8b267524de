package regalloc

import (
	"math"
	"math/bits"
	"slices"
)

// never is the next use of a value that has none further down the code.
const never = math.MaxInt32 / 4

type regSet []uint64

func (s regSet) has(r Reg) bool { return s[r/64]>>(r%64)&1 != 0 }

// block is what is known at a control instruction.
type block struct {
	live     regSet       // just after the instruction
	other    int          // the position of the other end of a loop
	pressure [classes]int // for a Loop: the most registers that it needs besides those live at its head
}

// liveness walks the code backwards.
type liveness struct {
	*Function
	blocks map[int]*block
	live   regSet
	count  [classes]int
	peak   [classes]int
	joins  []regSet       // for each open If: what its other path needs
	peaks  [][classes]int // for each open Loop: the peak outside it
}

// analyse notes in each instruction which values die and when the others are next used.
func (f *Function) analyse() map[int]*block {
	l := &liveness{Function: f, blocks: map[int]*block{}, live: make(regSet, len(f.values)/64+1)}
	l.survey()
	for i := len(f.Code) - 1; i >= 0; i-- {
		if in := &f.Code[i]; in.Kind >= If {
			l.control(in.Kind, l.blocks[i], i)
		} else {
			l.instruction(in, int32(i))
		}
	}
	return l.blocks
}

// survey finds where values are born, and pairs the ends of loops.
func (l *liveness) survey() {
	for i := range l.values {
		l.values[i].next = never
	}

	var loops []int
	for i := range l.Code {
		in := &l.Code[i]
		if out := &l.values[in.Out]; in.Out != 0 && out.born >= 0 {
			out.variable = true
			l.values[in.In[0]].becomes = in.Out
		} else if in.Out != 0 {
			out.born = int32(i)
		}

		if in.Kind >= If {
			l.blocks[i] = &block{}
		}
		switch in.Kind {
		case Loop:
			loops = append(loops, i)
		case Repeat:
			head := pop(&loops)
			l.blocks[head].other, l.blocks[i].other = i, head
		}
	}
}

func pop[T any](stack *[]T) T {
	top := (*stack)[len(*stack)-1]
	*stack = (*stack)[:len(*stack)-1]
	return top
}

func (l *liveness) add(r Reg) {
	if !l.live.has(r) {
		class := l.values[r].class
		l.live[r/64] |= 1 << (r % 64)
		l.count[class]++
		l.peak[class] = max(l.peak[class], l.count[class])
	}
}

func (l *liveness) addAll(set regSet) {
	for i, word := range set {
		for word &^= l.live[i]; word != 0; word &= word - 1 {
			l.add(Reg(i*64 + bits.TrailingZeros64(word)))
		}
	}
}

func (l *liveness) instruction(in *Instr, position int32) {
	if out := &l.values[in.Out]; in.Out != 0 {
		in.next[inputs] = out.next
		if l.live.has(in.Out) {
			l.live[in.Out/64] &^= 1 << (in.Out % 64)
			l.count[out.class]--
		} else {
			in.kills |= deadResult
		}
	}

	for k, r := range in.In {
		if r != 0 {
			in.next[k] = l.values[r].next
			if !l.live.has(r) {
				in.kills |= 1 << k
			}
		}
	}
	for _, r := range in.In {
		if r != 0 {
			l.add(r)
			l.values[r].next = position
		}
	}
}

func (l *liveness) control(kind Kind, b *block, position int) {
	b.live = slices.Clone(l.live)
	switch kind {
	case End:
		l.joins = append(l.joins, b.live)
	case Else:
		clear(l.live)
		l.count = [classes]int{}
		l.addAll(pop(&l.joins))
		l.joins = append(l.joins, b.live)
	case If:
		l.addAll(pop(&l.joins))
	case Repeat:
		l.peaks = append(l.peaks, l.peak)
		l.peak = l.count
		l.keepAround(b.other, position)
	default:
		outer := pop(&l.peaks)
		for class := range classes {
			b.pressure[class] = l.peak[class] - l.count[class]
			l.peak[class] = max(l.peak[class], outer[class])
		}
	}
}

// keepAround makes what a loop reads from outside live at its end, for the next pass.
func (l *liveness) keepAround(head, end int) {
	for i := head; i < end; i++ {
		for _, r := range l.Code[i].In {
			if r != 0 && int(l.values[r].born) < head {
				l.add(r)
			}
		}
	}
}
