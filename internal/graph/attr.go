package graph

import (
	"strconv"
	"strings"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/parallel"
)

// InputAttr describes an Input. The offsets of its Views count from an origin that each run supplies,
// and may be negative. Different inputs do not share memory.
type InputAttr struct {
	Index int
	// Stable marks weights: the same storage is expected on each run, so what is derived from it alone
	// may be cached against the storage's identity and version.
	Stable bool
}

// Nominal marks a Cast that only gives a value back the strides that it was declared with. Its input has the layout
// that the back end prefers, so users should read that where they can.
type Nominal struct{}

func (Nominal) String() string { return "nominal" }

// Failure is the error of a Check.
type Failure struct {
	Kind diag.Kind
	// Message has "{}" where the offending value, an integer, belongs.
	Message string
}

// Err gives the error for an offending value.
func (f Failure) Err(value int64) error {
	return &diag.Error{Kind: f.Kind, Message: strings.ReplaceAll(f.Message, "{}", strconv.FormatInt(value, 10))}
}

// Combine says how a Reduce or a Scatter merges values.
type Combine uint8

// Minima and maxima propagate NaN, and on bool they are "all" and "any".
const (
	// Replace is for Scatter only.
	Replace Combine = iota
	Sum
	Product
	Minimum
	Maximum
	// ArgMin and ArgMax are for Reduce only. They give the int64 row-major position, among the reduced
	// dimensions, of the first NaN or else the first extreme.
	ArgMin
	ArgMax
)

func (c Combine) String() string {
	return [...]string{"replace", "sum", "product", "min", "max", "argmin", "argmax"}[c]
}

// ReduceAttr describes a Reduce. Reducing no elements gives the identity of Combine.
type ReduceAttr struct {
	Combine Combine
	// Dims ascend.
	Dims []int
}

// PadAttr describes a Pad. What comes after the input follows from the node's sizes. No amount is negative.
type PadAttr struct {
	Before []Int
	Value  Scalar
}

// ConvAttr describes a Conv, with one entry per spatial dimension. Padding is zeros, on both sides.
type ConvAttr struct {
	Stride   []int
	Padding  []int
	Dilation []int
	Groups   int
}

// AttentionAttr describes an Attention.
type AttentionAttr struct {
	Scale float64
	// Causal lets query i see the keys up to i only.
	Causal bool
	// Spelled attention stands for a softmax between two products, and does as they would: a row that is wholly -inf
	// gives NaN, and where a bool mask is false the score is Hidden.
	Spelled bool
	Hidden  float64
	// Backward gives gradients in place of the result, whose own gradient is then a last operand, and e must equal f.
	// They are [b, g, l*h/g + 2*s, e], in the wide dtype: the rows of each head's queries, the keys and the values.
	Backward bool
}

// RoutineAttr describes a Routine.
type RoutineAttr struct {
	Name    string
	Results []Layout
	// Run fills every element of out. All views have the strides that their nodes declare.
	// Long work passes the turn now and then, and may stop half done once that has an error.
	Run     func(turn *parallel.Turn, in, out []dense.View) error
	CanFail bool
	// Keep is for a routine that cannot be run twice. It gives what makes the next run repeat this one's results.
	Keep func(out []dense.View) (rewind func())
	// Generator is the stream that Run draws from, if any.
	Generator *dense.Generator
}

func (r *RoutineAttr) String() string { return r.Name }
