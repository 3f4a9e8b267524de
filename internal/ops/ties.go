package ops

// Ties gives the derivative of an extreme, which keeps its dims: the elements that equal it share it evenly.
func Ties(self, extreme Value, dims []int) Value {
	hits := self.Eq(extreme).LogicalOr(self.Isnan().LogicalAnd(extreme.Isnan())).Cast(self.DType())
	return hits.Div(hits.Sum(dims, true))
}
