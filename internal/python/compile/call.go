package compile

import (
	"slices"

	"github.com/magneto/magneto/internal/python/syntax"
)

func isUnpacked(keyword *syntax.Keyword) bool { return keyword.Name == "" }

func (u *unit) call(n *syntax.Call) {
	u.checkKeywords(n.Keywords)
	if slices.ContainsFunc(n.Args, isStarred) || slices.ContainsFunc(n.Keywords, isUnpacked) {
		u.expr(n.Func)
		if first, ok := soleStarred(n.Args); ok {
			u.expr(first)
		} else {
			u.sequence(n, syntax.ListKind, n.Args)
		}
		u.callUnpacked(n, n.Keywords)
		return
	}

	span := n.Span
	if method, ok := n.Func.(*syntax.Attribute); ok {
		u.expr(method.Value)
		u.attribute(LoadMethod, method)
		span = fromAttributeName(method, span)
	} else {
		u.expr(n.Func)
		u.op(PushNil)
	}
	u.exprs(n.Args...)
	if len(n.Keywords) == 0 {
		u.at(span).emit(Call, len(n.Args))
		return
	}
	names := make([]string, len(n.Keywords))
	for i, keyword := range n.Keywords {
		names[i] = keyword.Name
		u.expr(keyword.Value)
	}
	u.code.KeywordCalls = append(u.code.KeywordCalls, KeywordCall{len(n.Args) + len(names), names})
	u.at(span).emit(CallKw, len(u.code.KeywordCalls)-1)
}

func soleStarred(args []syntax.Expr) (syntax.Expr, bool) {
	if len(args) == 1 {
		if starred, ok := args[0].(*syntax.Starred); ok {
			return starred.Value, true
		}
	}
	return nil, false
}

func (u *unit) checkKeywords(keywords []*syntax.Keyword) {
	seen := map[string]bool{}
	for _, keyword := range keywords {
		if seen[keyword.Name] && !isUnpacked(keyword) {
			u.fail(keyword, "keyword argument repeated: %s", keyword.Name)
		}
		seen[keyword.Name] = true
	}
}

// callUnpacked finishes a call whose function and positional arguments are on the stack.
func (u *unit) callUnpacked(at syntax.Node, keywords []*syntax.Keyword) {
	if len(keywords) == 0 {
		u.at(at).emit(CallEx, 0)
		return
	}
	for keywords = u.namedArguments(keywords); len(keywords) > 0; u.at(at).op(MergeKeywords) {
		if isUnpacked(keywords[0]) {
			u.expr(keywords[0].Value)
			keywords = keywords[1:]
		} else {
			keywords = u.namedArguments(keywords)
		}
	}
	u.at(at).emit(CallEx, 1)
}

// namedArguments builds a dict of the keywords before the first **, and returns the others.
func (u *unit) namedArguments(keywords []*syntax.Keyword) []*syntax.Keyword {
	count := prefixLength(keywords, isUnpacked)
	for _, keyword := range keywords[:count] {
		u.constant(keyword.Name)
		u.expr(keyword.Value)
	}
	u.emit(BuildDict, count)
	return keywords[count:]
}
