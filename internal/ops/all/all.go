// Package all links every family of operators into a program.
package all

// Each family ties its functions to the table when it is initialised.
import (
	_ "github.com/magneto/magneto/internal/ops/create"
	_ "github.com/magneto/magneto/internal/ops/index"
	_ "github.com/magneto/magneto/internal/ops/order"
	_ "github.com/magneto/magneto/internal/ops/pointwise"
	_ "github.com/magneto/magneto/internal/ops/random"
	_ "github.com/magneto/magneto/internal/ops/reduce"
	_ "github.com/magneto/magneto/internal/ops/shape"
	_ "github.com/magneto/magneto/internal/ops/view"
)
