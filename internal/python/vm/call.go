package vm

import (
	"github.com/magneto/magneto/internal/python/compile"
	"github.com/magneto/magneto/internal/python/object"
)

func init() {
	handle(map[compile.Opcode]handler{
		compile.Call: func(m *machine, f *Frame, count int) error { return m.callFromStack(f, count, nil) },
		compile.CallKw: func(m *machine, f *Frame, arg int) error {
			call := &f.code.KeywordCalls[arg]
			return m.callFromStack(f, call.Count, call.Names)
		},
		compile.CallEx:        callEx,
		compile.MergeKeywords: mergeKeywords,
		compile.MakeFunction:  makeFunction,
		compile.Return: func(m *machine, f *Frame, _ int) error {
			result, then := f.top(), f.then
			m.finish(f)
			return m.deliver(then, result)
		},
	})
	object.FunctionType.Define(object.Members{"__new__": object.Constructor(constructFunction)})
}

func (m *machine) callFromStack(f *Frame, count int, names []string) error {
	operands := f.take(count + 2)
	if method, ok := operands[0].(*object.BoundMethod); ok && operands[1] == nil {
		operands[0], operands[1] = method.Func, method.Self
	}
	args := object.Args{Values: operands[1:], Names: names}
	if operands[1] == nil {
		args.Values = operands[2:]
	}
	err := m.call(operands[0], nil, args, thenPush)
	for i := f.sp; i < f.sp+len(operands) && i < len(f.slots); i++ {
		f.slots[i] = nil // large tensors must not outlive their last use
	}
	return err
}

// call starts fn(self, *args), where self may be nil. If that runs Python, it only pushes the frame.
func (m *machine) call(fn, self value, args object.Args, then continuation) error {
	if function, ok := fn.(*object.Function); ok {
		return m.callFunction(function, self, args, then)
	}
	if self != nil {
		args = args.Prepend(self)
	}
	switch fn := fn.(type) {
	case *object.Builtin:
		if generator := advancedBy(fn, args); generator != nil && then == thenPush {
			return m.resume(generator, object.None, thenNext)
		}
		if then == thenPush {
			return m.frame.give(fn.Call(m.t, args))
		}
	case *object.BoundMethod:
		if function, ok := fn.Func.(*object.Function); ok {
			return m.callFunction(function, fn.Self, args, then)
		}
	case *object.Instance:
		if function, ok := fn.Type().Slot(m.t, object.SlotCall).(*object.Function); ok {
			return m.callFunction(function, fn, args, then)
		}
	case *object.Type:
		if then == thenPush && fn == superType {
			return m.frame.give(newSuper(m.t, fn, args))
		}
		if then == thenPush && !fn.IsNative() && object.IsMethodOf(fn.Type().Slot(m.t, object.SlotCall), object.TypeType) {
			return m.instantiate(fn, args)
		}
	}
	result, err := object.CallArgs(m.t, fn, args)
	if err != nil {
		return err
	}
	return m.deliver(then, result)
}

// advancedBy returns the generator in a call next(generator), which is how context managers enter.
func advancedBy(fn *object.Builtin, args object.Args) *Generator {
	if len(args.Values) != 1 || len(args.Names) != 0 {
		return nil
	}
	generator, ok := args.Values[0].(*Generator)
	if !ok || fn.Name != "next" || fn.Module != "builtins" || generator.Type() != GeneratorType {
		return nil
	}
	return generator
}

func (m *machine) callFunction(fn *object.Function, self value, args object.Args, then continuation) error {
	f, err := m.bind(fn, self, args)
	if err != nil {
		return err
	}
	if f.code.has(suspends) {
		return m.deliver(then, newGenerator(m.t, fn, f))
	}
	return m.enter(f, then)
}

func (m *machine) instantiate(class *object.Type, args object.Args) error {
	caller := m.frame
	made, err := object.Construct(m.t, class, args)
	if err != nil {
		return err
	}
	if !object.HasType(made, class) {
		return caller.give(made, nil)
	}
	initializer, ok := made.Type().Slot(m.t, object.SlotInit).(*object.Function)
	if !ok {
		return caller.give(made, object.Initialize(m.t, made, args))
	}
	err = m.callFunction(initializer, made, args, thenInit)
	return caller.give(made, err) // only now, since the arguments lay on the stack
}

func callEx(m *machine, f *Frame, hasKeywords int) error {
	var keywords *object.Dict
	if hasKeywords == 1 {
		keywords = f.pop().(*object.Dict)
	}
	iterable, fn := f.pop(), f.pop()
	tuple, ok := iterable.(*object.Tuple)
	if !ok {
		if !object.IsIterable(m.t, iterable) {
			return object.TypeError.Errorf("%s argument after * must be an iterable, not %s",
				calleeName(m.t, fn), object.TypeName(iterable))
		}
		items, err := object.Collect(m.t, iterable)
		if err != nil {
			return err
		}
		tuple = object.NewTuple(items...)
	}
	args, err := object.ArgsFrom(m.t, tuple.Items, keywords)
	if err != nil {
		return err
	}
	return m.call(fn, nil, args, thenPush)
}

func mergeKeywords(m *machine, f *Frame, _ int) error {
	mapping := f.pop()
	keywords, fn := f.top().(*object.Dict), f.peek(3)
	if dict, ok := mapping.(*object.Dict); ok && dict.Len(m.t) == 0 {
		return nil
	} else if ok && keywords.Len(m.t) == 0 {
		keywords.Assign(m.t, dict)
		return nil
	}
	isMapping, err := object.EachItem(m.t, mapping, func(key, arg value) error {
		if earlier, _ := keywords.Get(m.t, key); earlier != nil {
			return object.TypeError.Errorf("%s got multiple values for keyword argument %s",
				calleeName(m.t, fn), object.Describe(m.t, key))
		}
		return keywords.Set(m.t, key, arg)
	})
	if !isMapping && err == nil {
		return object.TypeError.Errorf("%s argument after ** must be a mapping, not %s",
			calleeName(m.t, fn), object.TypeName(mapping))
	}
	return err
}

func calleeName(t *thread, fn value) string {
	name, _ := object.LookupAttr(t, fn, "__qualname__")
	text, ok := name.(*object.Str)
	if !ok {
		return object.TypeName(fn) + " object"
	}
	module, _ := object.LookupAttr(t, fn, "__module__")
	if prefix, ok := module.(*object.Str); ok && prefix.String() != "builtins" {
		return prefix.String() + "." + text.String() + "()"
	}
	return text.String() + "()"
}

var moduleNameKey = object.NewStr("__name__")

func newFunction(t *thread, code *Code, globals *object.Dict) *object.Function {
	return &object.Function{
		Object: object.NewObject(t, object.FunctionType),
		Code:   code, Globals: globals, Module: globals.Lookup(t, moduleNameKey),
		Name: code.name, QualName: code.qualName, Doc: code.doc, TypeParams: object.EmptyTuple,
	}
}

func makeFunction(m *machine, f *Frame, arg int) error {
	code := f.code.consts[arg].(*Code)
	fn := newFunction(m.t, code, f.globals)
	if code.has(compile.FlagAnnotations) {
		fn.Annotations = f.pop()
	}
	if code.has(compile.FlagKeywordDefaults) {
		fn.KwDefaults = f.pop().(*object.Dict)
	}
	if code.has(compile.FlagDefaults) {
		fn.Defaults = f.pop().(*object.Tuple)
	}
	for _, slot := range code.Captures {
		fn.Closure = append(fn.Closure, m.cell(slot))
	}
	f.push(fn)
	return nil
}

// constructFunction is types.FunctionType(...).
func constructFunction(t *thread, _ *object.Type, args object.Args) (value, error) {
	var (
		code              *Code
		globals, keywords *object.Dict
		name              *object.Str
		defaults          *object.Tuple
		closure           = object.EmptyTuple
	)
	err := args.Unpack(t, "function(code, globals, name??, argdefs??, closure??, kwdefaults??)",
		&code, &globals, &name, &defaults, &closure, &keywords)
	if err != nil {
		return nil, err
	}
	fn := newFunction(t, code, globals)
	fn.Defaults, fn.KwDefaults = defaults, keywords
	if name != nil {
		fn.Name = name
	}
	for _, item := range closure.Items {
		if cell, ok := item.(*object.Cell); ok {
			fn.Closure = append(fn.Closure, cell)
		}
	}
	if len(fn.Closure) != len(code.Captures) {
		return nil, object.ValueError.Errorf("%s requires closure of length %d, not %d",
			code.Name, len(code.Captures), len(fn.Closure))
	}
	return fn, nil
}
