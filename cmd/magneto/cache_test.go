package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/magneto/magneto/internal/backend"
)

// sharedCacheProgram compiles a new kernel in each round, beginning with the round that it is given.
// Its results are whole numbers, and Python checks them.
const sharedCacheProgram = `
import sys, torch
from torch._dynamo.utils import counters

def f(x, k):
    return (x @ x.T * k + k).sum().long()

first, rounds = map(int, sys.argv[1:])
for i in range(rounds):
    k = 2 + (first + i) % rounds
    torch.compiler.reset()
    with torch._dynamo.config.patch(specialize_int=True):
        assert torch.compile(f)(torch.ones(3 + k % 2, 5), k).item() == (3 + k % 2) ** 2 * 6 * k
    print("round", flush=True)
print(counters["precompile"]["kernels_loaded"] > 0, counters["precompile"]["kernels_saved"] > 0)
`

func TestProcessesShareACacheWhileSomeAreKilled(t *testing.T) {
	if backend.InstructionSet() == "portable" {
		t.Skip("there is no machine code to keep")
	}
	const processes, rounds = 8, 24
	folder := t.TempDir()
	start := func(t *testing.T, first, rounds int) (*exec.Cmd, *bufio.Scanner) {
		t.Helper()
		command := exec.CommandContext(t.Context(), "magneto", "run", "-c", sharedCacheProgram, strconv.Itoa(first), strconv.Itoa(rounds))
		command.Env = append(os.Environ(), "MAGNETO_CACHE_DIR="+folder, "TORCH_COMPILE_JOB_ID=shared",
			"TORCH_CACHING_PRECOMPILE=1", "TORCH_STRICT_PRECOMPILE="+strconv.FormatBool(filepath.Separator == '/'))
		command.Stderr = os.Stderr
		output, err := command.StdoutPipe()
		if err == nil {
			err = command.Start()
		}
		if err != nil {
			t.Fatal(err)
		}
		return command, bufio.NewScanner(output)
	}
	finish := func(command *exec.Cmd, lines *bufio.Scanner) (last string) {
		for lines.Scan() {
			last = lines.Text()
		}
		if err := command.Wait(); err != nil {
			t.Error(err)
		}
		return last
	}

	// Every other process has a twin that never runs out of kernels to write, and is killed as it goes.
	var survivors []func() string
	for i := range processes {
		command, lines := start(t, 3*i, rounds)
		survivors = append(survivors, func() string { return finish(command, lines) })
		if i%2 == 0 {
			victim, progress := start(t, 100*i, 1<<20)
			for range 2 + i {
				progress.Scan()
			}
			if err := victim.Process.Kill(); err != nil || victim.Wait() == nil {
				t.Errorf("a process ended by itself: %v", err)
			}
		}
	}
	for _, wait := range survivors {
		wait()
	}
	finish(start(t, 0, rounds))
	if got := finish(start(t, 0, rounds)); got != "True False" {
		t.Errorf("with a full cache, loaded and saved are %s", got)
	}

	// A kill seldom lands inside a write, so also leave each entry as a power cut could.
	entries, _ := filepath.Glob(filepath.Join(folder, "v1", "*"))
	for i, path := range entries {
		data, _ := os.ReadFile(path)
		if data = data[:len(data)-i%2*len(data)/2]; i%2 == 0 {
			clear(data[len(data)/2:])
		}
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got := finish(start(t, 0, rounds)); !strings.HasSuffix(got, "True") {
		t.Errorf("with a damaged cache, loaded and saved are %s", got)
	}
}
