//go:build mpi

package main

import (
	"context"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// runRanks runs a program of testdata/ranks in a folder. TestMain has put this binary on the path as magneto.
func runRanks(t *testing.T, folder, ranks, program string, args ...string) (stdout, stderr string, err error) {
	t.Helper()
	path, err := filepath.Abs(filepath.Join("testdata", "ranks", program))
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()

	var out, problems strings.Builder
	command := exec.CommandContext(ctx, "magneto", append([]string{"run", "--nproc-per-node", ranks, path}, args...)...)
	command.Dir, command.Stdout, command.Stderr, command.WaitDelay = folder, &out, &problems, time.Second
	if err = command.Run(); ctx.Err() != nil {
		t.Fatalf("the job hung:\n%s", &problems)
	}
	return out.String(), problems.String(), err
}

func TestRanks(t *testing.T) {
	for _, program := range []string{"collectives.py", "training.py", "compiled.py", "spawned.py", "unwaited.py"} {
		for _, ranks := range []string{"2", "3"} {
			t.Run(program+"/"+ranks, func(t *testing.T) {
				if _, stderr, err := runRanks(t, t.TempDir(), ranks, program); err != nil {
					t.Errorf("%v\n%s", err, stderr)
				}
			})
		}
	}
}

func TestRanksThatDisagreeAreToldAtOnce(t *testing.T) {
	for fault, message := range map[string]string{
		"lengths":    "from 100000 to 200000 elements",
		"short root": "from 3 to 4 elements",
		"dtypes":     "differ in the dtype",
		"kinds":      "one rank is in all_reduce, and another in barrier",
		"shares":     "rank 0 sends 1 numbers, where this one awaits 2",
		"message":    "the message has 12 bytes, and the tensor 20",
		"too long":   "the message has 1600000 bytes, and the tensor 800000",
		"finished":   "another rank has finished",
	} {
		t.Run(fault, func(t *testing.T) {
			// Open MPI says "Read -1" when it has run off the end of a buffer.
			_, stderr, err := runRanks(t, t.TempDir(), "2", "disagreeing.py", fault)
			if err == nil || !strings.Contains(stderr, message) || strings.Contains(stderr, "Read -1") {
				t.Errorf("got %v, and want a failure that says %q:\n%s", err, message, stderr)
			}
		})
	}
}

func TestFailedJobsEndAndResume(t *testing.T) {
	unbroken, stderr, err := runRanks(t, t.TempDir(), "2", "resumable.py", "none")
	if err != nil || strings.Count(unbroken, "\n") != 6 {
		t.Fatalf("%v\n%s%s", err, unbroken, stderr)
	}
	for fault, message := range map[string]string{
		"raise":  "rank 1 of 2 failed",
		"step":   "rank 1 with PID",
		"save":   "rank 0 with PID",
		"hang":   "all_reduce of 49 elements",
		"differ": "where rank 0 has 0.weight (torch.float32 of size [8, 4]), rank 1 has 0.weight (torch.float32 of size [9, 4])",
		"unused": ": 0.weight, 0.bias.",
	} {
		t.Run(fault, func(t *testing.T) {
			folder := t.TempDir()
			before, stderr, err := runRanks(t, folder, "2", "resumable.py", fault)
			if err == nil || !strings.Contains(stderr, message) {
				t.Fatalf("got %v, and want a failure that says %q:\n%s", err, message, stderr)
			}
			after, stderr, err := runRanks(t, folder, "2", "resumable.py", "none")
			// A kill just after a save loses that step's line, but not its checkpoint.
			lost := 6 - strings.Count(before+after, "\n")
			if err != nil || !strings.HasPrefix(unbroken, before) || !strings.HasSuffix(unbroken, after) || lost < 0 || lost > 1 {
				t.Errorf("%v: the losses are\n%s%s\nand without the fault\n%s%s", err, before, after, unbroken, stderr)
			}
		})
	}
}
