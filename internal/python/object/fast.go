package object

// The functions here serve the commonest operands of an operation, and decline all others, nil included.
// None of them runs Python.

// FastBinary returns a op b for small ints and floats, or nil.
func FastBinary(t *Thread, op BinaryOp, a, b Value) Value {
	var x, y Float
	switch a := a.(type) {
	case Int:
		switch b := b.(type) {
		case Int:
			return intBinary(t, op, a, b)
		case Float:
			x, y = Float(a), b
		default:
			return nil
		}
	case Float:
		switch b := b.(type) {
		case Float:
			x, y = a, b
		case Int:
			x, y = a, Float(b)
		default:
			return nil
		}
	default:
		return nil
	}
	switch {
	case op == Mul:
		x *= y
	case op == Add:
		x += y
	case op == Sub:
		x -= y
	case op == TrueDiv && y != 0:
		x /= y
	default:
		return nil
	}
	return t.Float(x)
}

func intBinary(t *Thread, op BinaryOp, x, y Int) Value {
	var n Int
	exact := true
	switch op {
	case Add:
		n = x + y
		exact = (n > x) == (y > 0)
	case Sub:
		n = x - y
		exact = (n < x) == (y > 0)
	case Mul:
		n, exact = x*y, x == Int(int32(x)) && y == Int(int32(y))
	case FloorDiv, Mod:
		if x < 0 || y <= 0 {
			return nil
		} else if n = x / y; op == Mod {
			n = x - n*y
		}
	case TrueDiv:
		if y == 0 || x != Int(int32(x)) || y != Int(int32(y)) {
			return nil
		}
		return t.Float(Float(x) / Float(y))
	case And:
		n = x & y
	case Or:
		n = x | y
	case Xor:
		n = x ^ y
	case LShift:
		n = x << uint64(y)
		exact = uint64(y) < 64 && n>>uint64(y) == x
	case RShift:
		n, exact = x>>uint64(y), y >= 0
	default:
		return nil
	}
	if !exact {
		return nil
	}
	return t.Int(n)
}

// FastOrder returns a op b for two small ints, floats or strings, or for tuples of such.
func FastOrder(op CompareOp, a, b Value) (truth Bool, ok bool) {
	switch x := a.(type) {
	case Int:
		y, ok := b.(Int)
		return Ordered(op, x, y), ok
	case Float:
		y, ok := b.(Float)
		return Ordered(op, x, y), ok
	case *Str:
		if y, ok := b.(*Str); ok {
			return Ordered(op, x.text, y.text), true
		}
	case *Tuple:
		if y, ok := b.(*Tuple); ok {
			return orderTuples(op, x.Items, y.Items)
		}
	}
	return false, false
}

func orderTuples(op CompareOp, a, b []Value) (truth Bool, ok bool) {
	for i := range min(len(a), len(b)) {
		switch equal, known := atomsEqual(a[i], b[i]); {
		case !known:
			return false, false
		case !equal:
			return FastOrder(op, a[i], b[i])
		}
	}
	return Ordered(op, len(a), len(b)), true
}

// FastTruth returns bool(v) for a constant or a plain container. It tells no recorder.
func FastTruth(v Value) (truth, ok bool) {
	if truth, ok := v.(Bool); ok {
		return bool(truth), true
	}
	switch v.(type) {
	case Int, *singleton, *Str, *Tuple, *List, *Dict:
		truth, _ = Truth(nil, v)
		return truth, true
	}
	return false, false
}

// FastItems borrows the items of a tuple or a list. It tells no recorder.
func FastItems(v Value) (items []Value, ok bool) {
	switch v := v.(type) {
	case *Tuple:
		return v.Items, true
	case *List:
		return v.items, true
	}
	return nil, false
}

// FastItem returns v[key] for a valid index of a list, tuple or string or a name in a dict, or nil.
func FastItem(t *Thread, v, key Value) Value {
	i, isIndex := key.(Int)
	switch v := v.(type) {
	case *List:
		if isIndex {
			return v.At(t, int(i))
		}
	case *Tuple:
		if isIndex && uint64(i) < uint64(len(v.Items)) {
			return v.Items[i]
		}
	case *Str:
		if isIndex && uint64(i) < uint64(v.length) {
			return v.Slice(int(i), int(i)+1)
		}
	case *Dict:
		if name, ok := key.(*Str); ok {
			return v.Lookup(t, name)
		}
	}
	return nil
}

// FastStore sets a list's item at a valid index or a name in a dict, and reports whether it did.
// It tells no recorder.
func FastStore(v, key, value Value) bool {
	switch v := v.(type) {
	case *List:
		if i, ok := key.(Int); ok && uint64(i) < uint64(len(v.items)) {
			v.items[i] = value
			v.version++
			return true
		}
	case *Dict:
		if name, ok := key.(*Str); ok {
			v.Store(nil, name, value)
			return true
		}
	}
	return false
}
