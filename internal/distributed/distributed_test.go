package distributed

import (
	"bytes"
	"strings"
	"testing"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/mpi"
)

// What needs MPI is tested through the command, in cmd/magneto.

func TestLocate(t *testing.T) {
	const slurm = "SLURM_PROCID=5 SLURM_STEP_NUM_TASKS=8 SLURM_LOCALID=1 SLURM_NTASKS_PER_NODE=2"
	for environment, want := range map[string]Place{
		"OMPI_COMM_WORLD_RANK=3 OMPI_COMM_WORLD_SIZE=4 OMPI_COMM_WORLD_LOCAL_RANK=1 OMPI_COMM_WORLD_LOCAL_SIZE=2": {3, 4, 1, 2},

		"PMIX_RANK=5 " + slurm: {5, 8, 1, 2},
		slurm:                  {},
		"RANK=1 WORLD_SIZE=2":  {},
	} {
		variables := map[string]string{}
		for pair := range strings.FieldsSeq(environment) {
			name, value, _ := strings.Cut(pair, "=")
			variables[name] = value
		}
		got, isRank := Locate(func(name string) string { return variables[name] })
		if got != want || isRank != (want.Size > 0) {
			t.Errorf("%s gives %v, %v", environment, got, isRank)
		}
	}
}

func TestOneRankCopies(t *testing.T) {
	input, output := []byte{1, 2, 3}, make([]byte, 3)
	err := Alone.Run(Collective{Kind: mpi.AllGather, DType: dense.Uint8}, input, output)
	if err != nil || !bytes.Equal(input, output) {
		t.Errorf("got %v, %v", output, err)
	}
}

func TestWhatMPIWouldTrustIsRefused(t *testing.T) {
	pair, eight := &Group{Size: 2}, make([]byte, 8)
	for message, c := range map[string]Collective{
		"do not suit a group of 2": {Kind: mpi.AllGather, DType: dense.Float32},
		"do not divide 2 elements": {Kind: mpi.AllToAll, DType: dense.Float32, Sent: []int{3, -1}, Received: []int{1, 1}},
		"no rank 2":                {Kind: mpi.Broadcast, DType: dense.Float32, Peer: 2},
		"cannot reduce":            {Kind: mpi.AllReduce, DType: dense.Float32, Combiner: "bxor"},
		"no collective named":      {Kind: "shuffle", DType: dense.Float32},
	} {
		if _, err := c.operation(pair, eight, eight); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("%v gives %v, and not %q", c, err, message)
		}
	}
}
