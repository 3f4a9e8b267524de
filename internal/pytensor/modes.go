package pytensor

import (
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/python/object"
)

var (
	settingsType = object.NewType("torch._C._Settings", object.ObjectType)
	modesType    = object.NewType("torch._C._Modes", object.ObjectType)
)

// Settings is what the threads of one runtime share. Python never sees it, but a recorder does.
type Settings struct {
	object.Header
	engine *dispatch.Engine
	class  *object.Type
	// compiler spells out the settings that change what is compiled.
	compiler string
}

// Type implements object.Value.
func (*Settings) Type() *object.Type { return settingsType }

// Fields implements object.Stateful.
func (s *Settings) Fields() []any { return []any{&s.engine.DefaultDType, &s.compiler} }

// SetCompilerKey keeps graphs from serving calls that are made under another key.
func SetCompilerKey(t *object.Thread, key string) {
	if settings := ModesOf(t).settings; settings.compiler != key || t.Recorder != nil {
		t.Write(settings)
		settings.compiler = key
	}
}

// Attach gives a runtime its engine, which the caller closes. It must come before any tensor is made.
func Attach(t *object.Thread, engine *dispatch.Engine) { object.State[Settings](t).engine = engine }

// Overrides says which __torch_function__ methods are in force.
type Overrides uint8

// The levels, from the one that a thread starts with.
const (
	AllOverrides Overrides = iota
	ModeOverridesOnly
	NoOverrides
)

// Modes is the state of one thread. Python never sees it, but a recorder does.
type Modes struct {
	object.Header
	Context   *dispatch.Context
	Overrides Overrides
	// FunctionModes is the stack of TorchFunctionModes. It is replaced, never changed in place.
	FunctionModes []object.Value
	// SavedHooks is the stack of hooks on saved tensors, each a pack and then an unpack function. It too is replaced.
	SavedHooks []object.Value

	// Compiled counts the calls of compiled functions that are under way. It is no mode, and no recorder sees it.
	Compiled int

	settings *Settings
}

// Type implements object.Value.
func (*Modes) Type() *object.Type { return modesType }

// Fields implements object.Stateful.
func (m *Modes) Fields() []any {
	return []any{&m.Context.Modes, &m.Overrides, &m.FunctionModes, &m.SavedHooks}
}

// Settings gives the state of the thread's runtime.
func (m *Modes) Settings() *Settings { return m.settings }

// ModesOf gives a thread's state and tells no recorder: the caller reports its own Read or Write.
func ModesOf(t *object.Thread) *Modes {
	if modes, ok := t.Tensors.(*Modes); ok {
		return modes
	}
	settings := object.State[Settings](t)
	if settings.engine == nil {
		settings.engine = dispatch.NewEngine(0)
	}
	modes := &Modes{Context: settings.engine.NewContext(), settings: settings}
	t.Tensors, modes.Context.Owner, modes.Context.Cancellation = modes, t, t.Runtime.Lifetime()
	return modes
}

// Context gives the thread's way to call operators, all of which read its modes and the default dtype.
func Context(t *object.Thread) *dispatch.Context {
	modes := ModesOf(t)
	t.Read(modes)
	t.Read(modes.settings)
	return modes.Context
}

// EditModes gives the thread's modes for a change.
func EditModes(t *object.Thread) *Modes {
	modes := ModesOf(t)
	t.Write(modes)
	return modes
}

// Restart puts a thread that serves one call after another in these modes, whatever the last call left.
// Its operators stop when its present context ends.
func Restart(t *object.Thread, start dispatch.Modes) *dispatch.Context {
	m := ModesOf(t)
	if m.Context.Modes != start || m.Overrides != AllOverrides || len(m.FunctionModes)+len(m.SavedHooks) > 0 {
		t.Write(m)
		m.Context.Modes, m.Overrides, m.FunctionModes, m.SavedHooks = start, AllOverrides, nil, nil
	}
	m.Context.Cancellation = t.Context
	return m.Context
}

// EditEngine gives the runtime's engine for a change to its default dtype.
func EditEngine(t *object.Thread) *dispatch.Engine {
	settings := ModesOf(t).settings
	t.Write(settings)
	return settings.engine
}
