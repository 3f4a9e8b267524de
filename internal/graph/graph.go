// Package graph holds the one graph IR, and the symbolic integers that its sizes are made of.
//
// A graph is pure: a node is a value, and a write makes a new one. Every node stands for a block of memory laid
// out as eager PyTorch would lay it out, and a View reads that memory through any strides. So one primitive
// covers every view operator, with exact aliasing. The back end may keep a value in any layout, or in registers
// only, provided that Views see the same elements and outputs have their declared strides.
package graph

// Node is one application of a primitive.
type Node struct {
	ID     int
	Op     Op
	Inputs []*Node
	// Attr has the type that Op's comment names.
	Attr any
	// Layout is dense and starts at 0, except for a View, where it addresses the memory of Inputs[0].
	Layout
	// Origin is the graph's when the node was added.
	Origin int
}

// Update says what an input's memory holds once the graph has run.
type Update struct {
	Input *Node
	// Value is the last of a chain of Writes that starts at Input.
	Value *Node
}

// Graph is a straight-line program.
type Graph struct {
	// Nodes are in program order, so each follows its inputs.
	Nodes  []*Node
	Inputs []*Node
	// Each output gets storage of its own, even if a node is listed twice. None is a View or an Input.
	Outputs []*Node
	Updates []Update
	// Symbols is nil when every size and scalar is a constant.
	Symbols *Symbols
	// Origin numbers the place in a user's program that new nodes come from, or is 0.
	Origin int
}

// Add appends a node.
func (g *Graph) Add(op Op, layout Layout, attr any, inputs ...*Node) *Node {
	node := &Node{ID: len(g.Nodes), Op: op, Inputs: inputs, Attr: attr, Layout: layout, Origin: g.Origin}
	g.Nodes = append(g.Nodes, node)
	return node
}

// CanFail reports whether running the node may raise an error.
func (n *Node) CanFail() bool {
	return n.Op == Check || n.Op == Routine && n.Attr.(*RoutineAttr).CanFail
}

// HasEffect reports whether the node must run, in order, even if nothing reads it.
func (n *Node) HasEffect() bool {
	return n.CanFail() || n.Op == Routine && n.Attr.(*RoutineAttr).Generator != nil
}
