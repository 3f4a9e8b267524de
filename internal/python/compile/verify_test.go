package compile

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// verify follows every path through a Code, without trusting the depths that the generator tracked.
func verify(code *Code) error {
	depths := map[int]int{0: 0}
	for pending := []int{0}; len(pending) > 0; pending = pending[1:] {
		pc := pending[0]
		next, err := successors(code, pc, depths[pc])
		if err != nil {
			return fmt.Errorf("%s, instruction %d: %w", code.QualName, pc, err)
		}
		for _, edge := range next {
			if depth, seen := depths[edge.pc]; !seen {
				depths[edge.pc] = edge.depth
				pending = append(pending, edge.pc)
			} else if depth != edge.depth {
				return fmt.Errorf("%s, instruction %d: depths %d and %d", code.QualName, edge.pc, depth, edge.depth)
			}
		}
	}
	if len(depths) != len(code.Instrs) {
		return fmt.Errorf("%s has unreachable instructions", code.QualName)
	}
	for _, value := range code.Consts {
		if inner, ok := value.(*Code); ok {
			if err := verify(inner); err != nil {
				return err
			}
		}
	}
	return nil
}

type edge struct{ pc, depth int }

func successors(code *Code, pc, depth int) (next []edge, err error) {
	if pc >= len(code.Instrs) || depth > code.MaxStack {
		return nil, fmt.Errorf("outside the code or the stack, at depth %d", depth)
	}
	if int(code.Depths[pc]) != depth {
		return nil, fmt.Errorf("at depth %d, not the recorded %d", depth, code.Depths[pc])
	}
	instr := code.Instrs[pc]
	op, arg := instr.Op(), instr.Arg()
	pops, pushes := code.Effect(instr)
	if pops > depth || opcodes[op].arg == argReach && (arg < 1 || pops+arg > depth) {
		return nil, fmt.Errorf("%s reaches under a stack of %d", op, depth)
	}
	if opcodes[op].arg == argSlot && op != ClearLocal {
		if plain := op == LoadLocal || op == StoreLocal || op == DeleteLocal; plain == code.Locals[arg].Cell {
			return nil, fmt.Errorf("%s on the wrong kind of slot", op)
		}
	}
	if op == Return && depth != 1 {
		return nil, fmt.Errorf("returns from depth %d", depth)
	}
	if handler, ok := code.HandlerAt(pc); ok {
		if depth-pops < handler.Depth {
			return nil, fmt.Errorf("%s pops what its handler keeps", op)
		}
		next = append(next, edge{handler.Target, handler.Depth + 1})
	}
	if opcodes[op].arg == argJump {
		next = append(next, edge{arg, depth + op.jumpEffect()})
	}
	if op.fallsThrough() {
		next = append(next, edge{pc + 1, depth - pops + pushes})
	}
	return next, nil
}

// TestCorpus compiles and verifies every Python file under the folders in MAGNETO_PYTHON_CORPUS.
func TestCorpus(t *testing.T) {
	folders := filepath.SplitList(os.Getenv("MAGNETO_PYTHON_CORPUS"))
	if len(folders) == 0 {
		t.Skip("set MAGNETO_PYTHON_CORPUS to folders of Python source")
	}
	for _, folder := range folders {
		count := 0
		err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || !strings.HasSuffix(path, ".py") {
				return err
			}
			count++
			src, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			if code, err := Source(path, src, Exec); err != nil {
				t.Error(err)
			} else if err := verify(code); err != nil {
				t.Errorf("%s: %v", path, err)
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
		t.Logf("%s: %d files", folder, count)
	}
}
