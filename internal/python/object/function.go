package object

import "slices"

// Code is the body of a Python function. The virtual machine implements it.
type Code interface {
	Value
	Invoke(t *Thread, fn *Function, args Args) (Value, error)
	// FreeCount is the number of cells that a function's closure must have.
	FreeCount() int
}

// Function is a Python function. Call [Thread.Write] before changing a field.
type Function struct {
	Object
	Code        Code
	Globals     *Dict
	Closure     []*Cell
	Defaults    *Tuple // nil if there are none, as are the rest
	KwDefaults  *Dict
	Annotations Value
	TypeParams  Value
	Name        *Str
	QualName    *Str
	Module      Value
	Doc         Value
}

// Call runs the function.
func (f *Function) Call(t *Thread, args Args) (Value, error) { return f.Code.Invoke(t, f, args) }

// Fields makes functions [Stateful].
func (f *Function) Fields() []any {
	return []any{
		&f.Code, &f.Globals, &f.Closure, &f.Defaults, &f.KwDefaults, &f.Annotations, &f.TypeParams,
		&f.Name, &f.QualName, &f.Module, &f.Doc,
	}
}

// Cell holds a variable that closures share.
type Cell struct {
	Header
	value Value
}

// NewCell returns a cell, which is empty if value is nil.
func NewCell(t *Thread, value Value) *Cell { return &Cell{t.Born(), value} }

// Type is cell.
func (*Cell) Type() *Type { return CellType }

// Get returns the contents, or nil.
func (c *Cell) Get(t *Thread) Value {
	t.Report(c, ReadAll, nil)
	return c.value
}

// Set replaces the contents. Nil empties the cell.
func (c *Cell) Set(t *Thread, value Value) {
	t.Report(c, WriteKey, nil)
	c.version++
	c.value = value
}

// BoundMethod is a callable with its first argument given.
type BoundMethod struct{ Func, Self Value }

// Type is method, or that of builtins if the function is one.
func (m *BoundMethod) Type() *Type {
	if native, ok := m.Func.(*Builtin); ok && native.owner != nil {
		return BuiltinType
	}
	return MethodType
}

// Call calls the function with self in front.
func (m *BoundMethod) Call(t *Thread, args Args) (Value, error) {
	return callWithFirst(t, m.Func, m.Self, args)
}

// Fields makes bound methods [Stateful].
func (m *BoundMethod) Fields() []any { return []any{&m.Func, &m.Self} }

// Call is fn(*args).
func Call(t *Thread, fn Value, args ...Value) (Value, error) {
	return callWithFirst(t, fn, nil, Args{Values: args})
}

// callWithFirst calls fn with one more argument in front, unless that is nil. The callee gets a copy on the
// thread's stack of arguments, so neither this function nor its caller allocates.
func callWithFirst(t *Thread, fn, first Value, args Args) (Value, error) {
	start := len(t.arguments)
	if first != nil {
		t.arguments = append(t.arguments, first)
	}
	t.arguments = append(t.arguments, args.Values...)
	end := len(t.arguments)
	var names []string
	if len(args.Names) > 0 {
		names = slices.Clone(args.Names)
	}
	result, err := CallArgs(t, fn, Args{t.arguments[start:end:end], names})
	for i := start; i < len(t.arguments); i++ {
		t.arguments[i] = nil
	}
	t.arguments = t.arguments[:start]
	return result, err
}

// CallMethod is v.name(*args).
func CallMethod(t *Thread, v Value, name string, args ...Value) (Value, error) {
	method, err := GetAttr(t, v, name)
	if err != nil {
		return nil, err
	}
	return Call(t, method, args...)
}

// CallArgs calls fn with positional and keyword arguments.
func CallArgs(t *Thread, fn Value, args Args) (Value, error) {
	if err := t.Enter(); err != nil {
		return nil, err
	}
	result, err := call(t, fn, args)
	t.Leave()
	return result, err
}

func call(t *Thread, fn Value, args Args) (Value, error) {
	switch fn := fn.(type) {
	case *Builtin:
		return fn.Call(t, args)
	case *Type:
		if fn.meta == nil {
			return Instantiate(t, fn, args)
		}
	case Callable:
		if fn.Type().IsNative() {
			return fn.Call(t, args)
		}
	}
	method := fn.Type().Slot(t, SlotCall)
	if method == nil {
		return nil, TypeError.Errorf("'%s' object is not callable", TypeName(fn))
	}
	return CallUnbound(t, method, fn, args)
}

// IsCallable is callable(v).
func IsCallable(t *Thread, v Value) bool {
	switch v.(type) {
	case Callable, *Type:
		return true
	}
	return v.Type().Slot(t, SlotCall) != nil
}

// Instantiate is type.__call__: __new__, then __init__.
func Instantiate(t *Thread, class *Type, args Args) (Value, error) {
	if class == TypeType && len(args.Values) == 1 && len(args.Names) == 0 {
		return args.Values[0].Type(), nil
	}
	if len(args.Names) == 0 && class.IsNative() && isPlainException(t, class) {
		return constructException(t, class, CopyTuple(args.Values...)), nil
	}
	made, err := Construct(t, class, args)
	if err != nil || !HasType(made, class) {
		return made, err
	}
	if err := Initialize(t, made, args); err != nil {
		return nil, err
	}
	return made, nil
}

// isPlainException reports whether an instance of a native class is nothing but its arguments.
func isPlainException(t *Thread, class *Type) bool {
	return IsMethodOf(class.Slot(t, SlotInit), BaseException) && IsMethodOf(class.Slot(t, SlotNew), BaseException) &&
		!class.IsSubtype(OSError) && !class.IsSubtype(SyntaxError)
}

// Initialize calls __init__ on a new instance.
func Initialize(t *Thread, made Value, args Args) error {
	initializer := made.Type().Slot(t, SlotInit)
	if IsDefault(initializer) {
		return nil
	}
	result, err := CallUnbound(t, initializer, made, args)
	if err != nil {
		return err
	}
	return CheckInitResult(result)
}

// Construct calls a class's __new__.
func Construct(t *Thread, class *Type, args Args) (Value, error) {
	constructor := class.Slot(t, SlotNew)
	if IsDefault(constructor) {
		return newPlainObject(t, class, args)
	}
	constructor, err := Bind(t, constructor, nil, class)
	if err != nil {
		return nil, err
	}
	return callWithFirst(t, constructor, class, args)
}

// CheckInitResult refuses an __init__ that returned something.
func CheckInitResult(result Value) error {
	if result != None {
		return TypeError.Errorf("__init__() should return None, not '%s'", TypeName(result))
	}
	return nil
}

// IsDefault reports whether a special method is missing or is the one that object defines.
func IsDefault(method Value) bool { return method == nil || IsMethodOf(method, ObjectType) }

// IsMethodOf reports whether method is a native that this very type defines.
func IsMethodOf(method Value, typ *Type) bool {
	native, ok := method.(*Builtin)
	return ok && native.owner == typ
}
