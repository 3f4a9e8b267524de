package compile

import "github.com/magneto/magneto/internal/python/syntax"

// generic runs define, which pushes a definition, where its type parameters are visible: in a function
// that is called at once. Default values are evaluated outside, so they go in as that function's arguments.
func (u *unit) generic(owner syntax.Node, name string, params []*syntax.TypeParam, defaults Flags, define func(*unit)) {
	if len(params) == 0 {
		define(u)
		return
	}
	inner := u.nested(typeParamsOf{owner}, "<generic parameters of "+name+">", int(owner.Pos().Line))
	for _, param := range params {
		inner.typeParameter(param)
	}
	inner.emit(BuildTuple, len(params))
	inner.variable(typeParamsVariable, store)
	for _, flag := range []Flags{FlagDefaults, FlagKeywordDefaults} {
		if defaults&flag != 0 {
			inner.variable([]string{defaultsArg, keywordDefaultsArg}[inner.code.ArgCount], load)
			inner.code.ArgCount++
		}
	}
	define(inner)
	inner.op(Return)

	u.at(owner).emit(BuildTuple, inner.code.ArgCount)
	u.makeFunction(inner)
	u.emit(Swap, 2)
	u.emit(CallEx, 0)
}

func (u *unit) typeParameter(param *syntax.TypeParam) {
	u.at(param).constant(param.Name)
	u.applySupport("type_parameter")
	u.constant(int64(param.Stars))
	u.lazyValue(param.Name, param.Bound)
	u.lazyValue(param.Name, param.Default)
	u.at(param).emit(Call, 3)
	u.emit(Copy, 1)
	u.variable(param.Name, store)
}

// lazyValue pushes a function that evaluates value, or None if there is no value.
func (u *unit) lazyValue(name string, value syntax.Expr) {
	if value == nil {
		u.none()
		return
	}
	inner := u.nested(lazyValueOf{value}, name, int(value.Pos().Line))
	inner.typeExpression(value)
	inner.op(Return)
	u.makeFunction(inner)
}

// typeExpression evaluates an annotation or a default, where *Ts stands for the one item of Ts.
func (u *unit) typeExpression(value syntax.Expr) {
	if starred, ok := value.(*syntax.Starred); ok {
		u.expr(starred.Value)
		u.at(starred).emit(Unpack, 1)
	} else {
		u.expr(value)
	}
}

func (u *unit) typeAlias(n *syntax.TypeAlias) {
	u.generic(n, n.Name, n.TypeParams, 0, func(u *unit) {
		u.at(n).constant(n.Name)
		u.applySupport("type_alias")
		if len(n.TypeParams) > 0 {
			u.variable(typeParamsVariable, load)
		} else {
			u.constant(Tuple{})
		}
		u.lazyValue(n.Name, n.Value)
		u.emit(Call, 2)
	})
	u.variable(n.Name, store)
}
