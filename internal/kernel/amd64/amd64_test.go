package amd64

import (
	"strings"
	"testing"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/llvmtest"
)

// A long epilogue needs registers that the tile has, but the inner loop must not pay for that.
func TestTileStaysInRegisters(t *testing.T) {
	const rows, vectors = 6, 2
	b := kernel.NewBuilder("tile", AVX2())
	b.For(b.Int(0), b.Arg(3), 1, func(kernel.Value) {
		var sums [rows * vectors]*kernel.Var
		for i := range sums {
			sums[i] = b.NewVar(b.Const(kernel.F32, 0))
		}
		b.For(b.Int(0), b.Arg(4), 8, func(k kernel.Value) {
			right := kernel.Indexed(b.Arg(1), k, 8)
			held := []kernel.Value{
				b.Load(dense.Float32, right, kernel.All), b.Load(dense.Float32, right.Plus(32), kernel.All),
			}
			for row := range rows {
				x := b.LoadSplat(dense.Float32, kernel.Indexed(b.Arg(0), k, 1).Plus(1000*row))
				for v, y := range held {
					b.Set(sums[row*vectors+v], b.FMA(x, y, b.Get(sums[row*vectors+v])))
				}
			}
		})
		b.Interleave(len(sums), func(i int) {
			b.Store(dense.Float32, kernel.At(b.Arg(2), 32*i), b.Erf(b.Get(sums[i])), kernel.All)
		})
	})

	code, _ := Compile(b.Finish())
	loop := llvmtest.AMD64.Loops(t, code)[0]
	const heading, counting = 2, 3
	if got, want := strings.Count(loop, "\n")-heading, vectors+rows+rows*vectors+counting; got != want {
		t.Errorf("the loop has %d instructions, want %d:\n%s", got, want, loop)
	}
}
