//go:build !mpi

package mpi

import "errors"

// ErrAbsent is nil only in a build that has MPI.
var ErrAbsent = errors.New("this build of Magneto has no MPI, so it runs a world of one rank only. Install Open MPI, " +
	"and build with: CGO_ENABLED=1 go install -tags mpi github.com/magneto/magneto/cmd/magneto@latest")

// Communicator is a set of ranks. This build makes none.
type Communicator struct{ Rank, Size int }

// Request is an operation that is under way. This build makes none.
type Request struct{}

// Start fails.
func Start() (*Communicator, error) { return nil, ErrAbsent }

// Finish has nothing to do.
func Finish() {}

// Subset fails.
func (*Communicator) Subset([]int, int) (*Communicator, error) { return nil, ErrAbsent }

// Duplicate fails.
func (*Communicator) Duplicate() (*Communicator, error) { return nil, ErrAbsent }

// Begin fails.
func (*Communicator) Begin(Operation) (*Request, error) { return nil, ErrAbsent }

// Probe fails.
func (*Communicator) Probe(int, int) (*Envelope, error) { return nil, ErrAbsent }

// Test fails.
func (*Request) Test() (bool, error) { return false, ErrAbsent }
