package tensor

import (
	"slices"
	"unsafe"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// FromSlice returns a tensor whose memory is data, in row-major order. With no shape it is a vector. One size may be -1
// for "the rest".
//
// Nothing is copied, so the tensor sees later writes to data, and data sees those of [Tensor.Assign]. One buffer can
// therefore serve call after call, if it is written only between them, and not between a computation and its
// [Tensor.Backward]. Since such writes come unannounced, nothing derived from the tensor is ever cached. Weights are
// faster as a [Tensor.Clone], which is rearranged for matrix products once and not on each use.
func FromSlice[T Element](data []T, shape ...int) *Tensor {
	return produce("FromSlice", func(*invocation) *ops.Tensor {
		return borrow(data, fit(dtypeOf[T](), len(data), shape))
	})
}

func borrow[T Element](data []T, shape []int) *ops.Tensor {
	dtype := dtypeOf[T]()
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(data))), len(data)*dtype.Size())
	return &ops.Tensor{Layout: graph.Contiguous(dtype, graph.Ns(shape...)), Storage: dense.Borrow(bytes)}
}

// fit completes a shape, and checks that it has count elements.
func fit(dtype dense.DType, count int, given []int) []int {
	if len(given) == 0 {
		return []int{count}
	}
	shape, rest := slices.Clone(given), slices.Index(given, -1)
	if rest >= 0 {
		shape[rest] = 1
	}

	bytes, err := dense.ByteSize(dtype, shape)
	elements := bytes / dtype.Size()
	if rest >= 0 && elements > 0 {
		shape[rest] = count / elements
		elements *= shape[rest]
	}
	if err != nil || elements != count {
		diag.Raise(diag.Value, "shape %s does not fit a slice of %d elements", dense.FormatSizes(given), count)
	}
	return shape
}

// ToSlice returns a copy of the elements in row-major order, or the error that rides in t.
//
// Elements of another type are converted if that can at most round them: floats to any float, for example, and integers
// to floats or to wider integers. For any other conversion call [Tensor.To] first.
func ToSlice[T Element](t *Tensor) ([]T, error) {
	var data []T
	err := attempt("ToSlice", func(in *invocation) { data = elements[T](in, in.computed(t)) })
	return data, err
}

// Item returns the only element of t, converted as [ToSlice] does.
func Item[T Element](t *Tensor) (T, error) {
	var item T
	err := attempt("Item", func(in *invocation) {
		value := in.computed(t)
		if !value.Numel().Is(1) {
			diag.Raise(diag.Value, "a tensor of shape %s does not have exactly one element", ops.FormatSizes(value.Sizes))
		}
		item = elements[T](in, value)[0]
	})
	return item, err
}

func elements[T Element](in *invocation, value *ops.Tensor) []T {
	from, to := value.DType, dtypeOf[T]()
	if rounds := to.Category() >= dense.Floating && dense.CanCast(from, to); !rounds && !holds(to, from) {
		diag.Raise(diag.Type, "reading %v elements as %v could change them: convert the tensor with To first", from, to)
	}

	if from != to || !value.View().IsContiguous() {
		// This goes through the allocator, which refuses a size that the machine cannot hold, as Go's would not.
		value = ops.Empty(in.context(), value.Sizes, to).CopyInPlace(ops.Bind(in.context(), value).Detach()).Tensor()
	}
	return append([]T{}, dense.Flat[T](value.View())...)
}

// holds reports whether every value of one integer or bool type is a value of another.
func holds(wide, narrow dense.DType) bool {
	if narrow.IsInteger() && wide.IsInteger() && wide != narrow {
		return wide.Size() > narrow.Size() && (wide.IsSigned() || !narrow.IsSigned())
	}
	return wide == narrow || narrow == dense.Bool
}
