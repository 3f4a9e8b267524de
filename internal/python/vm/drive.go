package vm

import (
	"slices"

	"github.com/magneto/magneto/internal/python/compile"
	"github.com/magneto/magneto/internal/python/object"
)

// A native that consumes a generator runs it on the Go stack, where it cannot be stopped and resumed.
// A driver does the native's work in bytecode, with the same effects in the same order.
// Its code has no file name, which hides its frame from programs.
const driverSource = `
def leading(generator, limit):
    items = []
    for item in generator:
        items.append(item)
        if limit and len(items) == limit:
            break
    return items

def collect(native, generator, /, **options):
    return native(leading(generator, 0), **options)

def collect_for(native, owner, generator, /):
    return native(owner, leading(generator, 0))

def add_members(generator, target):
    for item in generator:
        hand_over(set.add, target, item)
    return ()

def make_set(native, generator, /):
    members = native()
    add_members(generator, members)
    return members

def make_dict(native, generator, /, **more):
    entries, earlier = native(), []
    for pair in generator:
        try:
            hand_over(dict.update, entries, (pair,))
        except (TypeError, ValueError) as error:
            if "sequence element #0" in str(error):
                error.args = (str(error).replace("#0", f"#{len(earlier)}"),)
            raise
        earlier.append(None)
    if more:
        hand_over(dict.update, entries, more)
    return entries

def quantify(native, generator, /):
    deciding = not native(())
    for item in generator:
        if item:
            if deciding:
                return True
        elif not deciding:
            return False
    return not deciding

def contest(native, generator, /, *, key=None, **options):
    found = False
    for item in generator:
        score = item if key is None else key(item)
        if not found or (score > record if native.__name__ == "max" else score < record):
            found, best, record = True, item, score
    return best if found else native((), **options)

def add_up(native, generator, /, start=0):
    # Plain numbers wait for the native, which compensates for their rounding.
    total, numbers = native((), start), None
    for item in generator:
        if type(total) in (int, float) and type(item) in (int, float, bool):
            if numbers is None:
                numbers = []
            numbers.append(item)
            continue
        if numbers is not None:
            total, numbers = hand_over(native, numbers, total), None
        total = total + item
    return total if numbers is None else hand_over(native, numbers, total)
`

// consumer names a native's driver, and the place of the generator among its arguments.
type consumer struct {
	driver   string
	position int
}

var consumers = map[string]consumer{
	"list": {"collect", 0}, "tuple": {"collect", 0}, "sorted": {"collect", 0},
	"set": {"make_set", 0}, "dict": {"make_dict", 0}, "sum": {"add_up", 0},
	"any": {"quantify", 0}, "all": {"quantify", 0}, "min": {"contest", 0}, "max": {"contest", 0},
	"str.join": {"collect_for", 1}, "list.extend": {"collect_for", 1},
}

func consumerOf(callee value) (c consumer, found bool) {
	switch callee := callee.(type) {
	case *object.Builtin:
		if name := callee.QualName(); callee.Module == "builtins" || name != callee.Name {
			c, found = consumers[name]
		}
	case *object.Type:
		if callee.IsNative() {
			c, found = consumers[callee.Name]
		}
	}
	return c, found
}

// handOver calls its first argument with the others. See [Execution.HandsOver].
var handOver = object.Func(func(t *thread, args object.Args) (value, error) {
	return object.Call(t, args.Values[0], args.Values[1:]...)
})

// HandsOver reports whether the next instruction is a driver's call that is better run than recorded,
// since it depends on all of a growing table or on the exact values of many numbers.
func (e Execution) HandsOver() bool {
	callee, _ := e.Callee()
	return callee == value(handOver)
}

// drivers holds one runtime's functions from driverSource.
type drivers struct{ globals *object.Dict }

func (d *drivers) find(t *thread, name string) (*object.Function, error) {
	if d.globals == nil {
		globals := object.NewDict(t)
		globals.SetStr(t, "hand_over", handOver)
		code, err := Compiled(compile.Text("", driverSource, compile.Exec))
		if err == nil {
			_, err = Exec(t, code, globals, globals)
		}
		if err != nil {
			return nil, err
		}
		d.globals = globals
	}
	return d.globals.GetStr(t, name).(*object.Function), nil
}

// drive is a call of a driver in place of an instruction.
type drive struct {
	driver   string
	args     object.Args
	operands int // that it takes off the stack
	then     continuation
}

func isGenerator(v value) bool { return v != nil && v.Type() == GeneratorType }

// iterableSlot gives the place of what the next instruction spreads or unpacks, or nil.
func (f *Frame) iterableSlot() *value {
	switch instr := f.code.instrs[f.pc]; instr.Op() { //nolint:exhaustive // those that consume an iterable
	case compile.ListExtend, compile.SetUpdate, compile.Unpack, compile.UnpackStar:
		return &f.slots[f.sp-1]
	case compile.CallEx:
		return &f.slots[f.sp-1-instr.Arg()]
	}
	return nil
}

// planDrive returns nil unless the next instruction consumes a generator.
func (f *Frame) planDrive() *drive {
	instr, slot := f.code.instrs[f.pc], f.iterableSlot()
	if slot == nil {
		return f.planCall(instr)
	}
	if !isGenerator(*slot) {
		return nil
	}
	driver, second := "leading", value(object.Int(0))
	if instr.Op() == compile.Unpack {
		second = object.Int(instr.Arg() + 1)
	} else if instr.Op() == compile.SetUpdate {
		driver, second = "add_members", f.peek(instr.Arg()+1)
	}
	return &drive{driver: driver, args: object.Args{Values: []value{*slot, second}}, then: thenRetry}
}

func (f *Frame) planCall(instr compile.Instr) *drive {
	slots, _ := f.calleeSlot()
	if slots == nil {
		return nil
	}
	operands := f.sp - (len(f.slots) - len(slots))
	args := object.Args{Values: slices.Clone(slots[:operands])}
	if instr.Op() == compile.CallKw {
		args.Names = f.code.KeywordCalls[instr.Arg()].Names
	}
	if method, ok := slots[0].(*object.BoundMethod); ok && slots[1] == nil {
		args.Values[0], args.Values[1] = method.Func, method.Self
	} else if slots[1] == nil {
		args.Values = slices.Delete(args.Values, 1, 2)
	}
	c, found := consumerOf(args.Values[0])
	given := args.Positional()[1:]
	if !found || len(given) <= c.position || !isGenerator(given[c.position]) {
		return nil
	}
	if len(given) > c.position+1 && c.driver != "add_up" {
		return nil // as in max(a, b), which consumes nothing
	}
	return &drive{driver: c.driver, args: args, operands: operands, then: thenPush}
}

// CanDrive reports whether the next instruction consumes a generator in a way that Drive can take over.
func (e Execution) CanDrive() bool { return e.m.frame.planDrive() != nil }

// Drive is Step, but if the instruction consumes a generator, it only pushes a frame that will do so.
func (e Execution) Drive() (result value, done bool, err error) {
	m, f := e.m, e.m.frame
	plan := f.planDrive()
	if plan == nil {
		return e.Step()
	}
	f.pc++
	f.drop(plan.operands)
	driver, err := object.State[drivers](m.t).find(m.t, plan.driver)
	if err == nil {
		err = m.callFunction(driver, nil, plan.args, plan.then)
	}
	return m.settle(err)
}
