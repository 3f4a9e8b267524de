package regalloc

import "math/bits"

// file is what one class's registers hold. A live value that is in none, or is not dirty, is in its home.
type file struct {
	holds [32]Reg
	taken uint32
	dirty uint32
}

type allocator struct {
	*Function
	machine Machine
	blocks  map[int]*block
	usable  [classes]uint32

	files    [classes]file
	locked   [classes]uint32 // by the current instruction
	saved    [][classes]file // for each open block: the state in which it must end
	position int
	operands Operands
}

func (a *allocator) run() {
	for a.position = range a.Code {
		in := &a.Code[a.position]
		a.locked = [classes]uint32{}
		switch {
		case in.Kind >= If:
			a.control(in)
		case in.Kind == Move:
			a.move(in)
		default:
			a.instruction(in)
		}
	}
}

func (a *allocator) bind(r Reg, register int, dirty bool) {
	v := &a.values[r]
	f := &a.files[v.class]
	v.register, v.last = int8(register), int8(register)
	f.holds[register] = r
	f.taken |= 1 << register
	if dirty {
		f.dirty |= 1 << register
	}
}

// release forgets that r has a register.
func (a *allocator) release(r Reg) {
	v := &a.values[r]
	if v.register == noRegister {
		return
	}
	f := &a.files[v.class]
	f.holds[v.register] = 0
	f.taken &^= 1 << v.register
	f.dirty &^= 1 << v.register
	v.register = noRegister
}

func (a *allocator) isDirty(v *value) bool { return a.files[v.class].dirty>>v.register&1 != 0 }

// evict sends r to its home.
func (a *allocator) evict(r Reg) {
	if v := &a.values[r]; a.isDirty(v) {
		a.machine.Spill(v.class, a.homeOf(v), int(v.register))
	}
	a.release(r)
}

func (a *allocator) homeOf(v *value) Home {
	if v.home.Area == nowhere {
		size := a.machine.SlotSize(v.class)
		offset := (a.FrameSize + size - 1) / size * size
		v.home, a.FrameSize = Home{Frame, int64(offset)}, offset+size
	}
	return v.home
}

// vacate returns an empty register that is not locked: the preferred one if it can.
func (a *allocator) vacate(class Class, preferred int8) int {
	f := &a.files[class]
	open := a.usable[class] &^ a.locked[class]
	if free := open &^ f.taken; free != 0 {
		if preferred != noRegister && free>>preferred&1 != 0 {
			return int(preferred)
		}
		return bits.TrailingZeros32(free)
	}

	victim, furthest := 0, -1
	for ; open != 0; open &= open - 1 {
		register := bits.TrailingZeros32(open)
		distance := max(int(a.values[f.holds[register]].next)-a.position, 0)
		if f.dirty>>register&1 == 0 {
			distance *= 2 // it needs no store
		}
		if distance > furthest {
			victim, furthest = register, distance
		}
	}
	a.evict(f.holds[victim])
	return victim
}

func (a *allocator) lock(r Reg) {
	if v := &a.values[r]; r != 0 && v.register != noRegister {
		a.locked[v.class] |= 1 << v.register
	}
}

func (a *allocator) reload(r Reg) {
	v := &a.values[r]
	register := a.vacate(v.class, v.last)
	a.machine.Reload(v.class, register, a.homeOf(v))
	a.bind(r, register, false)
}

// copyTo puts the value of r in a register that stays unbound.
func (a *allocator) copyTo(register int, r Reg) {
	if v := &a.values[r]; v.register == noRegister {
		a.machine.Reload(v.class, register, a.homeOf(v))
	} else {
		a.machine.Move(v.class, register, int(v.register))
	}
}

func (a *allocator) move(in *Instr) {
	from, to := &a.values[in.In[0]], &a.values[in.Out]
	a.release(in.Out)

	register := int(from.register)
	if in.kills&deadResult == 0 && (in.kills&1 == 0 || register == noRegister) {
		a.lock(in.In[0])
		register = a.vacate(to.class, to.last)
		a.copyTo(register, in.In[0])
	}
	a.retireInputs(in)
	a.define(in, register)
}

func (a *allocator) retireInputs(in *Instr) {
	for k, r := range in.In {
		if in.kills>>k&1 != 0 {
			a.release(r)
		} else if r != 0 {
			a.values[r].next = in.next[k]
		}
	}
}

func (a *allocator) define(in *Instr, register int) {
	if in.kills&deadResult == 0 {
		a.bind(in.Out, register, true)
		a.values[in.Out].next = in.next[inputs]
	}
}

func (a *allocator) instruction(in *Instr) {
	o := &a.operands
	a.chooseMemoryOperand(in, o)
	reloaded := a.loadInputs(in, o)

	if in.Tied != 0 {
		o.Out = a.overwrite(in, o, reloaded)
	}
	a.retireInputs(in)
	if in.Out != 0 {
		if in.Tied == 0 {
			a.locked = [classes]uint32{}
			o.Out = a.vacate(a.values[in.Out].class, a.hint(in))
		}
		a.define(in, o.Out)
	}
	a.machine.Emit(in, o)
}

// hint is the register that spares a move later: that of the variable which the result becomes.
func (a *allocator) hint(in *Instr) int8 {
	if variable := a.values[in.Out].becomes; variable != 0 {
		return a.values[variable].last
	}
	return a.values[in.In[0]].last
}

func (a *allocator) chooseMemoryOperand(in *Instr, o *Operands) {
	*o = Operands{Memory: -1}
	if in.folded != 0 {
		o.Memory, o.Repeats = bits.TrailingZeros8(in.folded), in.repeats
	}
	if in.In[Base] != 0 {
		return
	}

	for k := Base - 1; k >= 0; k-- {
		r := in.In[k]
		v := &a.values[r]
		once := r != in.In[(k+1)%Base] && r != in.In[(k+2)%Base]
		if in.Folds>>k&1 != 0 && once && v.register == noRegister && v.home.Area < Immediate {
			o.Memory, o.Home = k, a.homeOf(v)
			return
		}
	}
}

// loadInputs locks the inputs in registers, and reports which of them it had to load.
func (a *allocator) loadInputs(in *Instr, o *Operands) (reloaded uint8) {
	for _, r := range in.In {
		a.lock(r)
	}
	for k, r := range in.In {
		if r == 0 || k == o.Memory {
			continue
		}
		if a.values[r].register == noRegister {
			a.reload(r)
			a.lock(r)
			reloaded |= 1 << k
		}
		o.In[k] = int(a.values[r].register)
	}
	return reloaded
}

// overwrite returns the register of a tied input that can be given up, and copies one if none can.
func (a *allocator) overwrite(in *Instr, o *Operands, reloaded uint8) int {
	candidates := in.Tied
	if o.Memory >= 0 {
		candidates &^= 1 << o.Memory
	}

	spare := candidates & in.kills
	if spare == 0 {
		spare = candidates & reloaded
	}
	if spare != 0 {
		k := bits.Len8(spare) - 1 // an accumulator comes last
		a.release(in.In[k])
		return o.In[k]
	}

	k := bits.Len8(candidates) - 1
	o.In[k] = a.vacate(a.values[in.Out].class, a.hint(in))
	a.copyTo(o.In[k], in.In[k])
	return o.In[k]
}
