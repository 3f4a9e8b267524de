package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strconv"
	"syscall"

	"github.com/magneto/magneto/internal/distributed"
	"github.com/magneto/magneto/internal/mpi"
)

// launch runs this very command line under mpirun, where each copy finds that it is a rank.
func launch(ranks int) error {
	if ranks < 0 {
		return fmt.Errorf("--nproc-per-node must be at least 1, not %d", ranks)
	} else if mpi.ErrAbsent != nil {
		return mpi.ErrAbsent
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	// As with torchrun, the ranks are all on this host, may outnumber its cores, and run as whoever asked.
	count := strconv.Itoa(ranks)
	options := []string{"-n", count, "--host", "localhost:" + count, "--oversubscribe", "--bind-to", "none", "--allow-run-as-root"}
	mpirun := exec.Command("mpirun", slices.Concat(options, []string{self}, os.Args[1:])...)
	mpirun.Stdin, mpirun.Stdout, mpirun.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := mpirun.Start(); err != nil {
		return fmt.Errorf("--nproc-per-node needs Open MPI: %w", err)
	}

	// A terminal sends Ctrl-C to mpirun itself, which would take a second one as an order to skip its cleaning up.
	signal.Ignore(os.Interrupt)
	stops := make(chan os.Signal, 1)
	signal.Notify(stops, syscall.SIGTERM)
	go func() { _ = mpirun.Process.Signal(<-stops) }() // it may have ended already

	err = mpirun.Wait()
	if ended, ok := errors.AsType[*exec.ExitError](err); ok {
		return exitStatus(max(ended.ExitCode(), 1))
	}
	return err
}

// runAsRank leaves the job in good order only if the program succeeds. Otherwise the launcher stops the other ranks.
func runAsRank(place distributed.Place, run func() error) error {
	place.Settle()
	err := run()
	if status, ended := errors.AsType[exitStatus](err); ended && status == 0 {
		distributed.Leave()
	} else if ended && place.Size > 1 {
		fmt.Fprintf(os.Stderr, "magneto: rank %d of %d failed with status %d\n", place.Rank, place.Size, status)
	}
	return err
}
