package passes

import (
	"math"
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
)

// widestHead is the most features with which the scores cost much beside the products, whose own kernels block better.
const widestHead = 256

// spelledAttention is a softmax between two products, whose scores nothing else reads. Its nodes are old ones.
// The scores may be scaled, and then either hidden in places or added to.
type spelledAttention struct {
	attr    graph.AttentionAttr
	product *graph.Node
	// sizes are the scores', in the four dimensions of an Attention.
	sizes []graph.Int

	terms []*graph.Node
	// condition says which scores are kept, or which are not if it hides.
	condition *graph.Node
	hides     bool
}

// attention gives an Attention that does the work of a MatMul and of what leads to it, or nil.
func (r *rewriter) attention(old *graph.Node) *graph.Node {
	if old.DType != dense.Float32 && old.DType != dense.Float64 {
		return nil
	}
	a := &spelledAttention{attr: graph.AttentionAttr{Scale: 1, Spelled: true, Hidden: math.Inf(-1)}}
	scores := r.beforeSoftmax(a, old.Inputs[0])
	if scores == nil || !r.findProduct(a, scores) {
		return nil
	}

	a.sizes = fourDimensions(a.sizes)
	inputs := []*graph.Node{a.product.Inputs[0], a.product.Inputs[1], old.Inputs[1]}
	for i, input := range inputs {
		inputs[i] = r.inBatch(r.values[input.ID], a.sizes)
		if inputs[i] == nil || inputs[i].IsEmpty() || r.beforeWidening(input) != r.values[input.ID] {
			return nil
		}
	}
	if max(inputs[0].Sizes[3].Hint(), inputs[2].Sizes[3].Hint()) > widestHead {
		return nil
	}
	inputs[1] = r.view(Base(inputs[1]), transposed(inputs[1].Layout))
	if a.terms != nil || a.condition != nil {
		if inputs = append(inputs, r.mask(a)); inputs[3] == nil {
			return nil
		}
	}

	sizes := append(slices.Clone(a.sizes[:3]), inputs[2].Sizes[3])
	layout := headsSideBySide(old.DType, sizes)
	shown, ok := reshaped(layout, old.Sizes)
	if !ok {
		layout, shown = graph.Contiguous(old.DType, sizes), graph.Contiguous(old.DType, old.Sizes)
	}
	return r.view(r.add(graph.Attention, layout, a.attr, inputs...), shown)
}

// behind looks through the reshapes and copies that lead to a node with that many readers, and gives it. It gives nil
// if others read the elements too, or if rows and columns do not stay what they are.
func (r *rewriter) behind(a *spelledAttention, node *graph.Node, readers int32) *graph.Node {
	for node.Rank() >= 2 && node.Alike(graph.Contiguous(node.DType, node.Sizes)) {
		if a.sizes != nil && !slices.Equal(matrixOf(a.sizes), matrixOf(node.Sizes)) {
			break
		}
		if a.sizes == nil || len(significant(node.Sizes)) > len(significant(a.sizes)) {
			a.sizes = node.Sizes
		}

		switch {
		case node.Op == graph.View && r.uses[node.ID] == 1 && node.Covers(node.Inputs[0].Layout):
		case node.Op == graph.View || r.uses[node.ID] != readers:
			return nil
		case node.Op == graph.Cast && node.Inputs[0].DType == node.DType:
			readers = 1
		default:
			return node
		}
		node = node.Inputs[0]
	}
	return nil
}

// beforeSoftmax gives x, if weights is exp(x - max(x)) times the reciprocal of its sum along each row.
func (r *rewriter) beforeSoftmax(a *spelledAttention, weights *graph.Node) *graph.Node {
	if weights = r.behind(a, weights, 1); weights == nil || weights.Op != graph.Mul {
		return nil
	}
	exponentials, reciprocal := r.behind(a, weights.Inputs[0], 2), r.perRow(weights.Inputs[1])
	if exponentials == nil || exponentials.Op != graph.Exp || reciprocal == nil || reciprocal.Op != graph.Div {
		return nil
	}
	if r.number(reciprocal.Inputs[0]) != 1 || !r.reducesRows(reciprocal.Inputs[1], graph.Sum, exponentials) {
		return nil
	}

	lowered := r.behind(a, exponentials.Inputs[0], 1)
	if lowered == nil || lowered.Op != graph.Sub {
		return nil
	}
	peak := r.perRow(lowered.Inputs[1])
	if peak == nil || !r.reducesRows(peak, graph.Maximum, lowered.Inputs[0]) {
		return nil
	}
	return r.behind(a, lowered.Inputs[0], 2)
}

// perRow gives the column that a View repeats along each row, if nothing else reads it.
func (r *rewriter) perRow(view *graph.Node) *graph.Node {
	column, last := Base(view), view.Rank()-1
	if column == view || r.uses[column.ID] != 1 || view.Strides[last] != graph.N(0) {
		return nil
	}
	layout := view.Layout
	layout.Sizes = append(slices.Clone(view.Sizes[:last]), graph.N(1))
	if !layout.Alike(column.Layout) {
		return nil
	}
	return column
}

func (r *rewriter) reducesRows(node *graph.Node, how graph.Combine, of *graph.Node) bool {
	attr, ok := node.Attr.(graph.ReduceAttr)
	return ok && r.uses[node.ID] == 1 && attr.Combine == how && slices.Equal(attr.Dims, []int{node.Rank() - 1}) &&
		Base(node.Inputs[0]) == Base(of) && node.Inputs[0].Alike(of.Layout)
}

// findProduct follows scores back to their MatMul, and notes what is done to them on the way.
func (r *rewriter) findProduct(a *spelledAttention, scores *graph.Node) bool {
	for isScaled := false; scores != nil; {
		isOpen := !isScaled && a.condition == nil
		at := slices.IndexFunc(scores.Inputs, func(input *graph.Node) bool { return r.comesFromProduct(input, 0) })
		switch {
		case scores.Op == graph.MatMul:
			a.product = scores
			return a.attr.Scale > 0 && a.attr.Scale < math.MaxFloat32 && scores.Inputs[0].DType == scores.DType
		case at < 0:
			return false
		case scores.Op == graph.Add && isOpen:
			a.terms = append(a.terms, scores.Inputs[1-at])
		case scores.Op == graph.Where && isOpen && a.terms == nil && at > 0:
			a.condition, a.hides, a.attr.Hidden = scores.Inputs[0], at == 2, r.number(scores.Inputs[3-at])
			if math.IsNaN(a.attr.Hidden) {
				return false
			}
		case scores.Op == graph.Mul:
			a.attr.Scale, isScaled = a.attr.Scale*r.number(scores.Inputs[1-at]), true
		case scores.Op == graph.Div && at == 0:
			a.attr.Scale, isScaled = a.attr.Scale/r.number(scores.Inputs[1]), true
		default:
			return false
		}
		scores = r.behind(a, scores.Inputs[at], 1)
	}
	return false
}

// comesFromProduct reports whether a MatMul with as many elements lies a few pointwise steps before a node.
func (r *rewriter) comesFromProduct(node *graph.Node, steps int) bool {
	const mostSteps = 6
	base := Base(node)
	if steps > mostSteps || IsInputMemory(base) || base.Numel() != node.Numel() || base.DType == dense.Bool {
		return false
	}
	return base.Op == graph.MatMul || base.Op.IsPointwise() &&
		slices.ContainsFunc(base.Inputs, func(input *graph.Node) bool { return r.comesFromProduct(input, steps+1) })
}

// number gives the constant that an old node holds in every run, or NaN.
func (r *rewriter) number(old *graph.Node) float64 {
	if scalar, ok := r.values[old.ID].Attr.(graph.Scalar); ok && scalar.IsConst() {
		return scalar.Float()
	}
	return math.NaN()
}

// mask gives the last operand of the Attention, or nil if it has no strides in that shape.
func (r *rewriter) mask(a *spelledAttention) (mask *graph.Node) {
	if a.condition != nil {
		if mask = r.inBatch(r.values[a.condition.ID], a.sizes); mask != nil && a.hides {
			return r.applyOnce(graph.Not, mask)
		}
		return mask
	}

	for _, old := range slices.Backward(a.terms) {
		switch term := r.inBatch(r.values[old.ID], a.sizes); {
		case term == nil:
			return nil
		case mask == nil:
			mask = term
		default:
			mask = r.applyOnce(graph.Add, mask, term)
		}
	}
	return mask
}

// applyOnce applies a pointwise primitive, but only once along the dimensions in which all inputs are broadcast.
func (b *builder) applyOnce(op graph.Op, inputs ...*graph.Node) *graph.Node {
	whole, sizes := inputs[0].Sizes, slices.Clone(inputs[0].Sizes)
	for dim := range sizes {
		if !slices.ContainsFunc(inputs, func(input *graph.Node) bool { return input.Strides[dim] != graph.N(0) }) {
			sizes[dim] = graph.N(1)
		}
	}
	for i, input := range inputs {
		layout := input.Layout
		layout.Sizes = sizes
		inputs[i] = b.view(Base(input), layout)
	}

	result := b.add(op, graph.Contiguous(inputs[0].DType, sizes), nil, inputs...)
	spread := graph.Layout{DType: result.DType, Sizes: whole, Strides: slices.Clone(result.Strides)}
	for dim, size := range sizes {
		if size == graph.N(1) {
			spread.Strides[dim] = graph.N(0)
		}
	}
	return b.view(result, spread)
}

// inBatch gives some matrices the leading dimensions of scores, or gives nil if no strides can.
func (b *builder) inBatch(matrices *graph.Node, scores []graph.Int) *graph.Node {
	layout, ok := reshaped(matrices.Layout, slices.Concat(scores[:2], matrixOf(matrices.Sizes)))
	if !ok {
		return nil
	}
	return b.view(Base(matrices), layout)
}

// reshaped gives the layout that has the same elements, in row-major order, in another shape.
func reshaped(layout graph.Layout, sizes []graph.Int) (graph.Layout, bool) {
	return graph.Contiguous(layout.DType, sizes).Restride(graph.Contiguous(layout.DType, layout.Sizes), layout)
}

func transposed(layout graph.Layout) graph.Layout {
	layout.Sizes, layout.Strides = slices.Clone(layout.Sizes), slices.Clone(layout.Strides)
	slices.Reverse(matrixOf(layout.Sizes))
	slices.Reverse(matrixOf(layout.Strides))
	return layout
}

func matrixOf(dims []graph.Int) []graph.Int { return dims[len(dims)-2:] }

// significant gives the leading sizes that are not 1.
func significant(sizes []graph.Int) []graph.Int {
	return slices.DeleteFunc(slices.Clone(sizes[:len(sizes)-2]), func(size graph.Int) bool { return size == graph.N(1) })
}

// fourDimensions takes the last leading dimension for the heads, and all others for the batch.
func fourDimensions(sizes []graph.Int) []graph.Int {
	leading := append([]graph.Int{graph.N(1)}, significant(sizes)...)
	last := len(leading) - 1
	return append([]graph.Int{graph.ProductOf(leading[:last]), leading[last]}, matrixOf(sizes)...)
}
