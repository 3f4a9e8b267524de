package contract

import (
	"flag"
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/amd64"
	"github.com/magneto/magneto/internal/kernel/arm64"
	"github.com/magneto/magneto/internal/kernel/isa"
	"github.com/magneto/magneto/internal/kernel/llvmtest"
)

var analyser = flag.String("mca", "", "estimate the speed of tiles with this llvm-mca, of LLVM 19 or later")

// family is how to make and read the code of one target.
type family struct {
	target kernel.Target
	encode isa.Encoder
	llvmtest.Architecture
	// peaks has, for each core, how many vector multiply-adds it can start in a cycle.
	peaks map[string]float64
}

var (
	multiplyAdd = regexp.MustCompile(`(?m)^(fmla|vfmadd)`)
	totalCycles = regexp.MustCompile(`Total Cycles: +(\d+)`)
)

// innerLoop plans a product, and lists the innermost loop of its tile.
func (f family) innerLoop(t *testing.T, c *trial) string {
	t.Helper()
	var code []byte
	Plan(isa.NewCache(isa.Encoded(f.target, func(program *kernel.Program) (_ []byte, frameSize int) {
		code, frameSize = f.encode(program) // the tiles come last
		return code, frameSize
	}), 4), c.problem(1))

	loops := f.Loops(t, code)
	return loops[slices.IndexFunc(loops, multiplyAdd.MatchString)] // a loop ends before those around it
}

// cycles is llvm-mca's estimate for one pass of a loop.
func (f family) cycles(t *testing.T, core, loop string) float64 {
	t.Helper()
	const passes = 200
	command := exec.CommandContext(t.Context(), *analyser,
		"-mtriple="+f.Triple, "-mcpu="+core, "-iterations="+strconv.Itoa(passes), "-all-views=false", "-summary-view")
	command.Stdin = strings.NewReader(loop)
	report, err := command.CombinedOutput()
	total := totalCycles.FindSubmatch(report)
	if err != nil || total == nil {
		t.Fatalf("%v: %s", err, report)
	}
	cycles, _ := strconv.ParseFloat(string(total[1]), 64)
	return cycles / passes
}

func TestTileEstimates(t *testing.T) {
	if *analyser == "" {
		t.Skip("this needs -mca")
	}

	for _, f := range []family{
		{amd64.AVX2(), amd64.Compile, llvmtest.AMD64, map[string]float64{"znver3": 2}},
		{amd64.AVX512(), amd64.Compile, llvmtest.AMD64, map[string]float64{"skylake-avx512": 2}},
		{arm64.NEON(), arm64.Compile, llvmtest.ARM64, map[string]float64{
			"neoverse-n1": 2, "neoverse-n2": 2, "neoverse-v1": 4, "neoverse-v2": 4,
		}},
	} {
		for _, s := range [][3]int{{192, 384, 1536}, {192, 3072, 768}} {
			loop := f.innerLoop(t, linear(s[0], s[1], s[2], true))
			for _, core := range slices.Sorted(maps.Keys(f.peaks)) {
				share := float64(len(multiplyAdd.FindAllString(loop, -1))) / f.cycles(t, core, loop) / f.peaks[core]
				t.Logf("%s on %s, %v: %.0f%% of the peak", f.target.Name, core, s, 100*share)
				if share < 0.85 {
					t.Errorf("this loop is too slow:\n%s", loop)
				}
			}
		}
	}
}
