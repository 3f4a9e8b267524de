package ops

// Widen gives the value in the dtype that arithmetic is done in. A formula of several steps starts so, and casts
// back at its end, so that 16-bit floats are rounded once. None stays None.
func (v Value) Widen() Value {
	if !v.Defined() {
		return v
	}
	return v.Cast(v.DType().Wide())
}

// WidenFloat is Widen for an operator that takes real floats only.
func (v Value) WidenFloat(operator string) Value {
	if !v.DType().IsFloat() {
		RefuseDType(operator, v.DType())
	}
	return v.Widen()
}

// Span lists the dimensions from first up to, but without, end.
func Span(first, end int) []int {
	dims := make([]int, 0, max(end-first, 0))
	for dim := first; dim < end; dim++ {
		dims = append(dims, dim)
	}
	return dims
}

// PerChannel views a vector so that it broadcasts along dimension 1 of a tensor of the given rank. None stays None.
func (v Value) PerChannel(rank int) Value {
	if !v.Defined() {
		return v
	}
	for range rank - 2 {
		v = v.Unsqueeze(-1)
	}
	return v
}

// Times is Mul, but None stands for ones.
func (v Value) Times(factor Value) Value {
	if !factor.Defined() {
		return v
	}
	return v.Mul(factor)
}

// Plus is Add, but None stands for zeros.
func (v Value) Plus(term Value) Value {
	if !term.Defined() {
		return v
	}
	return v.Add(term)
}
