package regalloc

import "slices"

// dropDeadCode removes what no effect depends on, and counts the uses of the rest.
func (f *Function) dropDeadCode() {
	needed := make([]bool, len(f.Code))
	for changed := true; changed; {
		changed = false
		for i := len(f.Code) - 1; i >= 0; i-- {
			in := &f.Code[i]
			if needed[i] || in.Kind < Effect && f.values[in.Out].uses == 0 {
				continue
			}
			needed[i], changed = true, true
			for _, r := range in.In {
				if r != 0 {
					f.values[r].uses++
				}
			}
		}
	}

	kept := f.Code[:0]
	for i := range f.Code {
		if needed[i] {
			kept = append(kept, f.Code[i])
		}
	}
	f.Code = kept
}

// foldLoads makes a load with one user that user's memory operand, if no effect lies between them.
func (f *Function) foldLoads() {
	loadOf := make([]int32, len(f.values)) // positions, counted from 1
	barrier := int32(0)
	for i := range f.Code {
		in := &f.Code[i]
		for k := Base - 1; k >= 0 && in.In[Base] == 0; k-- {
			r := in.In[k]
			if in.Folds>>k&1 == 0 || loadOf[r] <= barrier || f.values[r].uses != 1 {
				continue
			}
			load := &f.Code[loadOf[r]-1]
			if load.Element != 0 && load.Element != in.Element {
				continue
			}
			in.In[k], in.In[Base], in.In[Index] = 0, load.In[Base], load.In[Index]
			in.Scale, in.Disp, in.folded, in.repeats = load.Scale, load.Disp, 1<<k, load.Element != 0
			load.Out = 0
		}

		if in.Kind == Load {
			loadOf[in.Out] = int32(i + 1)
		} else if in.Kind >= Effect {
			barrier = int32(i + 1)
		}
	}
	f.Code = slices.DeleteFunc(f.Code, func(in Instr) bool { return in.Kind == Load && in.Out == 0 })
}
