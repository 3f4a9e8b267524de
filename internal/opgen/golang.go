package opgen

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/opgen/derive"
)

// metadataMethods are the methods of ops.Value that read no elements.
var metadataMethods = []string{"Layout", "DType", "Rank", "Sizes", "Size", "Numel", "Shape", "Defined"}

// golang is the language of Magneto's formulas: Go expressions over the declarations of the families' packages.
type golang struct {
	declared map[string]bool
}

func newGolang(root string) (*golang, error) {
	language := &golang{declared: map[string]bool{"b": true}}
	for _, importPath := range importable {
		language.declared[path.Base(importPath)] = true
	}

	files, err := filepath.Glob(filepath.Join(root, "*", "*.go"))
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		if strings.HasSuffix(file, "_gen.go") {
			continue
		}
		tree, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		ast.Inspect(tree, language.declare)
	}
	return language, nil
}

func (g *golang) declare(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.FuncDecl:
		g.declared[node.Name.Name] = true
		return false
	case *ast.TypeSpec:
		g.declared[node.Name.Name] = true
	case *ast.ValueSpec:
		for _, name := range node.Names {
			g.declared[name.Name] = true
		}
	}
	return true
}

// Uses implements derive.Language.
func (g *golang) Uses(formula string, variables []string) (map[string]derive.Use, error) {
	tree, err := parser.ParseExpr(formula)
	if err != nil {
		return nil, fmt.Errorf("%q is not a Go expression: %w", formula, err)
	}

	uses := map[string]derive.Use{}
	eachName(tree, func(name string, use derive.Use) {
		at := slices.IndexFunc(variables, func(variable string) bool { return localName(variable) == name })
		if at >= 0 {
			uses[variables[at]] = max(uses[variables[at]], use)
		} else if !g.declared[name] && types.Universe.Lookup(name) == nil {
			err = fmt.Errorf("unknown name %s in %q", name, formula)
		}
	})
	return uses, err
}

// eachName visits the free names of an expression.
func eachName(tree ast.Node, visit func(name string, use derive.Use)) {
	ast.Inspect(tree, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			visit(node.Name, derive.Data)
		case *ast.KeyValueExpr:
			eachName(node.Value, visit)
		case *ast.SelectorExpr:
			if owner, ok := node.X.(*ast.Ident); ok && slices.Contains(metadataMethods, node.Sel.Name) {
				visit(owner.Name, derive.Metadata)
			} else {
				eachName(node.X, visit)
			}
		case *ast.CallExpr:
			list, onlyLayouts := layoutsArgument(node)
			if onlyLayouts {
				visit(list, derive.Metadata)
			}
			return !onlyLayouts
		default:
			return true
		}
		return false
	})
}

// layoutsArgument recognises ops.Layouts(list).
func layoutsArgument(call *ast.CallExpr) (string, bool) {
	if types.ExprString(call.Fun) != "ops.Layouts" || len(call.Args) != 1 {
		return "", false
	}
	list, ok := call.Args[0].(*ast.Ident)
	return types.ExprString(call.Args[0]), ok && list != nil
}

// usesBuilder reports whether a formula, which is known to parse, names b.
func usesBuilder(formula string) bool {
	found := false
	if tree, err := parser.ParseExpr(formula); err == nil {
		eachName(tree, func(name string, _ derive.Use) { found = found || name == "b" })
	}
	return found
}
