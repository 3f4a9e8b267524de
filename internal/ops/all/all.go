// Package all links every family of operators into a program.
package all

// Each family ties its functions to the table when it is initialised.
import (
	_ "github.com/magneto/magneto/internal/ops/activation"
	_ "github.com/magneto/magneto/internal/ops/collective"
	_ "github.com/magneto/magneto/internal/ops/complexes"
	_ "github.com/magneto/magneto/internal/ops/create"
	_ "github.com/magneto/magneto/internal/ops/foreach"
	_ "github.com/magneto/magneto/internal/ops/fourier"
	_ "github.com/magneto/magneto/internal/ops/index"
	_ "github.com/magneto/magneto/internal/ops/linalg"
	_ "github.com/magneto/magneto/internal/ops/loss"
	_ "github.com/magneto/magneto/internal/ops/matrix"
	_ "github.com/magneto/magneto/internal/ops/neural"
	_ "github.com/magneto/magneto/internal/ops/norm"
	_ "github.com/magneto/magneto/internal/ops/optimize"
	_ "github.com/magneto/magneto/internal/ops/order"
	_ "github.com/magneto/magneto/internal/ops/pointwise"
	_ "github.com/magneto/magneto/internal/ops/random"
	_ "github.com/magneto/magneto/internal/ops/reduce"
	_ "github.com/magneto/magneto/internal/ops/shape"
	_ "github.com/magneto/magneto/internal/ops/spatial"
	_ "github.com/magneto/magneto/internal/ops/special"
	_ "github.com/magneto/magneto/internal/ops/statistics"
	_ "github.com/magneto/magneto/internal/ops/view"
)
