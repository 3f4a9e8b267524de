package dense

import (
	"iter"
	"unsafe"
)

// View is a strided window on storage. Strides and Offset count elements.
type View struct {
	Storage *Storage
	DType   DType
	Sizes   []int
	Strides []int
	Offset  int
}

// ContiguousStrides gives the row-major strides of a shape.
func ContiguousStrides(sizes []int) []int {
	strides := make([]int, len(sizes))
	step := 1
	for dim := len(sizes) - 1; dim >= 0; dim-- {
		strides[dim] = step
		step *= max(sizes[dim], 1)
	}
	return strides
}

// NewView allocates a contiguous view whose contents are undefined.
func (a *Allocator) NewView(dtype DType, sizes ...int) (View, error) {
	bytes, err := ByteSize(dtype, sizes)
	if err != nil {
		return View{}, err
	}
	storage, err := a.New(bytes)
	return View{Storage: storage, DType: dtype, Sizes: sizes, Strides: ContiguousStrides(sizes)}, err
}

// Len gives the number of elements.
func (v View) Len() int {
	count := 1
	for _, size := range v.Sizes {
		count *= size
	}
	return count
}

// IsContiguous reports whether the elements follow each other in row-major order.
func (v View) IsContiguous() bool {
	step := 1
	for dim := len(v.Sizes) - 1; dim >= 0; dim-- {
		if v.Sizes[dim] != 1 && v.Strides[dim] != step {
			return v.Len() == 0
		}
		step *= v.Sizes[dim]
	}
	return true
}

// Offsets yields each element's position in the storage, in row-major order.
func (v View) Offsets() iter.Seq[int] {
	return func(yield func(int) bool) {
		index := make([]int, len(v.Sizes))
		offset := v.Offset
		for range v.Len() {
			if !yield(offset) {
				return
			}
			for dim := len(index) - 1; dim >= 0; dim-- {
				index[dim]++
				offset += v.Strides[dim]
				if index[dim] < v.Sizes[dim] {
					break
				}
				offset -= index[dim] * v.Strides[dim]
				index[dim] = 0
			}
		}
	}
}

// Elements gives the whole storage as a slice of T, to be indexed by offsets.
func Elements[T any](s *Storage) []T {
	var element T
	data := s.Bytes()
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(data))), len(data)/int(unsafe.Sizeof(element)))
}

// Flat gives the elements of a contiguous view.
func Flat[T any](v View) []T {
	if v.Len() == 0 {
		return nil
	}
	return Elements[T](v.Storage)[v.Offset:][:v.Len()]
}

// FlatBytes gives the memory of a contiguous view.
func (v View) FlatBytes() []byte {
	if v.Len() == 0 {
		return nil
	}
	return v.Storage.Bytes()[v.Offset*v.DType.Size():][:v.Len()*v.DType.Size()]
}
