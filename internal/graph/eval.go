package graph

// EvalAll gives the constants that ints are in a run whose symbols have the given values.
func EvalAll(ints []Int, symbols []int) []Int {
	if len(symbols) == 0 || ints == nil {
		return ints
	}
	constants := make([]Int, len(ints))
	for i, n := range ints {
		constants[i] = N(n.Eval(symbols))
	}
	return constants
}

// Eval gives the constant layout of a run whose symbols have the given values.
func (l Layout) Eval(symbols []int) Layout {
	if len(symbols) == 0 {
		return l
	}
	return Layout{l.DType, EvalAll(l.Sizes, symbols), EvalAll(l.Strides, symbols), N(l.Offset.Eval(symbols))}
}

// EvalAttr is Eval for the Attr of a node that is not a Routine.
func EvalAttr(attr any, symbols []int) any {
	if len(symbols) == 0 {
		return attr
	}
	switch attr := attr.(type) {
	case Scalar:
		return attr.Eval(symbols)
	case Layout:
		return attr.Eval(symbols)
	case PadAttr:
		return PadAttr{EvalAll(attr.Before, symbols), attr.Value.Eval(symbols)}
	}
	return attr
}
