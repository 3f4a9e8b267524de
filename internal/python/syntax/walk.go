package syntax

// Visitor is called for the children of a node.
type Visitor func(Node)

// Each visits the nodes that are not nil.
func (v Visitor) Each(nodes ...Node) {
	for _, node := range nodes {
		if node != nil {
			v(node)
		}
	}
}

// Children visits the nodes directly under a node. It leaves out what is under a node that opens
// a scope (def, class, type, lambda, a comprehension), since those parts belong to different scopes.
func (v Visitor) Children(node Node) {
	if !v.operands(node) && !v.simpleStatement(node) && !v.compoundStatement(node) {
		v.pattern(node)
	}
}

func (v Visitor) operands(node Node) bool {
	switch n := node.(type) {
	case *Attribute:
		v(n.Value)
	case *Subscript:
		v.Each(n.Value, n.Index)
	case *Slice:
		v.Each(n.Lower, n.Upper, n.Step)
	case *Starred:
		v(n.Value)
	case *NamedExpr:
		v.Each(n.Value, n.Target)
	case *UnaryOp:
		v(n.Operand)
	case *BinOp:
		v.Each(n.Left, n.Right)
	case *BoolOp:
		v.Each(n.Values...)
	case *Compare:
		v.Each(n.Operands...)
	case *IfExp:
		v.Each(n.Test, n.Body, n.Else)
	case *Call:
		v(n.Func)
		v.Each(n.Args...)
		for _, keyword := range n.Keywords {
			v(keyword.Value)
		}
	case *Sequence:
		v.Each(n.Items...)
	case *Dict:
		v.Each(n.Keys...)
		v.Each(n.Values...)
	case *Await:
		v(n.Value)
	case *Yield:
		v.Each(n.Value)
	case *FString:
		v.Each(n.Parts...)
	case *Field:
		if v(n.Value); n.Spec != nil {
			v(n.Spec)
		}
	default:
		return false
	}
	return true
}

func (v Visitor) simpleStatement(node Node) bool {
	switch n := node.(type) {
	case *ExprStmt:
		v(n.Value)
	case *Assign:
		v(n.Value)
		v.Each(n.Targets...)
	case *AugAssign:
		v.Each(n.Target, n.Value)
	case *AnnAssign:
		v.Each(n.Value, n.Target, n.Annotation)
	case *Delete:
		v.Each(n.Targets...)
	case *Return:
		v.Each(n.Value)
	case *Raise:
		v.Each(n.Exception, n.Cause)
	case *Assert:
		v.Each(n.Test, n.Message)
	default:
		return false
	}
	return true
}

func (v Visitor) blocks(blocks ...[]Stmt) {
	for _, block := range blocks {
		v.Each(block...)
	}
}

func (v Visitor) compoundStatement(node Node) bool {
	switch n := node.(type) {
	case *If:
		v(n.Test)
		v.blocks(n.Body, n.Else)
	case *While:
		v(n.Test)
		v.blocks(n.Body, n.Else)
	case *For:
		v.Each(n.Iter, n.Target)
		v.blocks(n.Body, n.Else)
	case *With:
		for _, item := range n.Items {
			v.Each(item.Manager, item.Target)
		}
		v.Each(n.Body...)
	case *Try:
		v.Each(n.Body...)
		for _, handler := range n.Handlers {
			v(handler)
		}
		v.blocks(n.Else, n.Finally)
	case *Except:
		v.Each(n.Type)
		v.Each(n.Body...)
	case *Match:
		v(n.Subject)
		for _, clause := range n.Cases {
			v.Each(clause.Pattern, clause.Guard)
			v.Each(clause.Body...)
		}
	default:
		return false
	}
	return true
}

func (v Visitor) pattern(node Node) {
	switch n := node.(type) {
	case *ValuePattern:
		v(n.Value)
	case *CapturePattern:
		v.Each(n.Pattern)
	case *OrPattern:
		v.Each(n.Alternatives...)
	case *SequencePattern:
		v.Each(n.Items...)
	case *MappingPattern:
		v.Each(n.Keys...)
		v.Each(n.Values...)
	case *ClassPattern:
		v(n.Class)
		v.Each(n.Args...)
	}
}
