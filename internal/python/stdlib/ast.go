package stdlib

import (
	"math/big"
	"reflect"
	"strings"

	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/syntax"
	"github.com/magneto/magneto/internal/python/vm"
)

// astModule hands the parser's tree to the ast module, as dicts that have each node's fields and its "node" name.
var astModule = &object.ModuleDef{Name: "_parser", Members: members{"parse_tree": object.Func(parseTree)}}

func parseTree(t *thread, args object.Args) (value, error) {
	var source, filename string
	var isExpression bool
	err := args.Unpack(t, "parse(source, filename, is_expression, /)", &source, &filename, &isExpression)
	if err != nil {
		return nil, err
	}
	var tree any
	if isExpression {
		tree, err = syntax.ParseExpr(syntax.NewFile(filename, source))
	} else {
		tree, err = syntax.Parse(syntax.NewFile(filename, source))
	}
	if err != nil {
		return vm.Compiled(nil, err)
	}
	return exportTree(t, reflect.ValueOf(tree))
}

func exportTree(t *thread, v reflect.Value) (value, error) {
	if leaf := exportLeaf(v); leaf != nil {
		return leaf, nil
	} else if err := t.Enter(); err != nil {
		return nil, err
	}
	defer t.Leave()
	if v.Kind() == reflect.Struct {
		return exportNode(t, v)
	} else if v.Kind() != reflect.Slice {
		return exportTree(t, v.Elem())
	}
	items := object.NewList(t, nil)
	for i := range v.Len() {
		item, err := exportTree(t, v.Index(i))
		if err != nil {
			return nil, err
		}
		items.Append(t, item)
	}
	return items, nil
}

func exportNode(t *thread, v reflect.Value) (value, error) {
	node := object.NewDict(t)
	node.SetStr(t, "node", object.NewStr(v.Type().Name()))
	for field, contents := range v.Fields() {
		if !field.IsExported() {
			continue
		}
		child, err := exportTree(t, contents)
		if err != nil {
			return nil, err
		}
		node.SetStr(t, strings.ToLower(field.Name), child)
	}
	return node, nil
}

// exportLeaf returns nil for what has parts.
func exportLeaf(v reflect.Value) value {
	if !v.IsValid() {
		return object.None
	}
	switch leaf := v.Interface().(type) {
	case syntax.Span:
		return object.TupleOf([]int{int(leaf.Line), int(leaf.Col), int(leaf.EndLine), int(leaf.EndCol)}, intValue)
	case syntax.Token:
		return object.NewStr(leaf.String())
	case syntax.Bytes:
		return object.Bytes(leaf)
	case syntax.Ellipsis:
		return object.Ellipsis
	case *big.Int:
		return object.NewBigInt(leaf)
	case string:
		return object.NewStr(leaf)
	case bool:
		return object.Bool(leaf)
	case float64:
		return object.Float(leaf)
	case complex128:
		return object.Complex(leaf)
	}
	if v.CanInt() || v.CanUint() {
		return object.Int(v.Convert(reflect.TypeFor[int64]()).Int())
	}
	return nil
}
