package isel

import "github.com/magneto/magneto/internal/kernel/regalloc"

// Jumper is what Blocks needs of an assembler. Flipping the last bit of a condition negates it.
type Jumper interface {
	// Here is the position of the next instruction.
	Here() int
	// Jump appends a jump, whose target Land will give.
	Jump(condition int64) (jump int)
	Land(jump, target int)
}

// Always is the condition of a jump that has none.
const Always = -1

// Blocks holds, for each open block, its pending jump or the head of its loop.
type Blocks []int

// Assemble turns a control instruction into jumps.
func (b *Blocks) Assemble(in *regalloc.Instr, to Jumper) {
	switch in.Kind {
	case regalloc.If:
		*b = append(*b, to.Jump(in.Imm^1))
	case regalloc.Else:
		pending := b.close()
		*b = append(*b, to.Jump(Always))
		to.Land(pending, to.Here())
	case regalloc.Loop:
		*b = append(*b, to.Here())
	case regalloc.Repeat:
		to.Land(to.Jump(in.Imm), b.close())
	default:
		to.Land(b.close(), to.Here())
	}
}

func (b *Blocks) close() int {
	last := (*b)[len(*b)-1]
	*b = (*b)[:len(*b)-1]
	return last
}
