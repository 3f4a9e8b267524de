package dense

// RowCount gives the number of rows, along the last dimension, of a view whose rank is not 0.
func RowCount(v View) int {
	v.Sizes = v.Sizes[:len(v.Sizes)-1]
	return v.Len()
}

// Row gives one row of a contiguous view.
func Row[T any](v View, index int) []T {
	length := v.Sizes[len(v.Sizes)-1]
	return Flat[T](v)[index*length:][:length]
}
