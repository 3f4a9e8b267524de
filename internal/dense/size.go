package dense

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/magneto/magneto/internal/diag"
)

// ByteSize gives the bytes that a dense tensor needs, refusing negative sizes and products that overflow.
func ByteSize(dtype DType, sizes []int) (int, error) {
	for _, size := range sizes {
		if size < 0 {
			return 0, diag.Errorf(diag.Runtime,
				"Trying to create tensor with negative dimension %d: %s", size, FormatSizes(sizes))
		}
	}
	if slices.Contains(sizes, 0) {
		return 0, nil
	}
	bytes := dtype.Size()
	for _, size := range sizes {
		if bytes > math.MaxInt/size {
			return 0, diag.Errorf(diag.Runtime, "Storage size calculation overflowed with sizes=%s", FormatSizes(sizes))
		}
		bytes *= size
	}
	return bytes, nil
}

// FormatSizes writes a shape as error messages show it: [2, 3].
func FormatSizes(sizes []int) string {
	parts := make([]string, len(sizes))
	for dim, size := range sizes {
		parts[dim] = strconv.Itoa(size)
	}
	return "[" + strings.Join(parts, ", ") + "]"
}
