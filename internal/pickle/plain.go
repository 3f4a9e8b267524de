package pickle

import (
	"io"
	"slices"
)

// Node is a value that is neither a literal nor nil, as Parse gives it.
type Node struct {
	// Items are those of a container, or else the operands of the instruction that made the value.
	Items []any
}

// Parse reads one pickle without giving meaning to anything that it names.
func Parse(source io.Reader) (any, error) { return Load[any](source, inert{}, nil) }

type inert struct{}

func (inert) Literal(value any) (any, error)                { return value, nil }
func (inert) Collect(_ Container, items []any) (any, error) { return &Node{slices.Clone(items)}, nil }
func (inert) Global(module, name any) (any, error)          { return &Node{[]any{module, name}}, nil }
func (inert) Call(function, args any) (any, error)          { return &Node{[]any{function, args}}, nil }
func (inert) New(operands []any) (any, error)               { return &Node{slices.Clone(operands)}, nil }
func (inert) Persistent(id any) (any, error)                { return &Node{[]any{id}}, nil }
func (i inert) SetState(target, state any) error            { return i.Extend(ListOf, target, []any{state}) }

func (inert) Extend(_ Container, target any, items []any) error {
	node, ok := target.(*Node)
	if !ok {
		return &Error{"a pickle adds to a value that is not a container"}
	}
	node.Items = append(node.Items, items...)
	return nil
}
