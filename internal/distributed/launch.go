package distributed

import (
	"os"
	"runtime"
	"strconv"

	"github.com/magneto/magneto/internal/system"
)

// Place is where a launcher has put this process.
type Place struct{ Rank, Size, LocalRank, LocalSize int }

// launcher names the variables in which one kind of launcher gives a Place. The first tells that it is the one.
type launcher struct{ sign, rank, size, localRank, localSize string }

var launchers = []launcher{
	{
		"OMPI_COMM_WORLD_SIZE",
		"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_LOCAL_RANK", "OMPI_COMM_WORLD_LOCAL_SIZE",
	},
	// Slurm sets its variables for any job, and only PMIx says that the tasks are ranks.
	{"PMIX_RANK", "SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "SLURM_LOCALID", "SLURM_NTASKS_PER_NODE"},
}

// Locate reads the environment that mpirun or srun gives a rank. It reports false for any other process.
func Locate(getenv func(string) string) (Place, bool) {
	number := func(name string) int {
		n, _ := strconv.Atoi(getenv(name))
		return n
	}
	for _, l := range launchers {
		if getenv(l.sign) != "" && number(l.size) > 0 {
			local := number(l.localRank)
			return Place{number(l.rank), number(l.size), local, max(number(l.localSize), local+1)}, true
		}
	}
	return Place{}, false
}

// Settle gives the process the variables that torchrun would, and its share of the host's cores.
func (p Place) Settle() {
	for name, n := range map[string]int{
		"RANK": p.Rank, "WORLD_SIZE": p.Size, "LOCAL_RANK": p.LocalRank, "LOCAL_WORLD_SIZE": p.LocalSize,
	} {
		_ = os.Setenv(name, strconv.Itoa(n)) // fails only for a malformed name
	}
	// MPI needs no meeting point, but programs read these.
	setDefault("MASTER_ADDR", "localhost")
	setDefault("MASTER_PORT", "29500")
	if os.Getenv("OMPI_COMM_WORLD_SIZE") != "" { // Slurm has already divided the cores
		setDefault("OMP_NUM_THREADS", strconv.Itoa(p.share()))
	}
}

func (p Place) share() int {
	own, host := system.Threads(), system.ParentProcessors()
	// Unless told otherwise, mpirun ties a rank to one core or one socket, and leaves the others idle.
	if os.Getenv("OMPI_MCA_hwloc_base_binding_policy") == "" && host > runtime.NumCPU() && system.UseParentProcessors() {
		runtime.GOMAXPROCS(host)
		own = system.Threads()
	}
	if host <= runtime.GOMAXPROCS(0) {
		return max(1, own/p.LocalSize)
	}
	return max(1, min(own, host/p.LocalSize))
}

func setDefault(name, value string) {
	if os.Getenv(name) == "" {
		_ = os.Setenv(name, value) // fails only for a malformed name
	}
}
