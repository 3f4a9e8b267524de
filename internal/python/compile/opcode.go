package compile

// Instr is one instruction: an opcode in the low byte and an unsigned argument above it.
type Instr uint32

// MaxArg is the largest argument that an instruction can hold.
const MaxArg = 1<<24 - 1

// Op returns the instruction's opcode.
func (i Instr) Op() Opcode { return Opcode(i) }

// Arg returns the instruction's argument. A jump's argument is the index of its target.
func (i Instr) Arg() int { return int(i >> 8) }

// Opcode names an operation of the stack machine.
type Opcode uint8

// Each comment gives the top of the stack before and after, topmost value last. "nil" is an empty
// stack entry, which is not None. "name" is Names[arg] and "slot" is the frame's slot number arg.
const (
	Nop     Opcode = iota // --
	Pop                   // x --
	PushNil               // -- nil
	Copy                  // -- x          pushes the arg-th value again (1 is the top)
	Swap                  // --            exchanges the top and the arg-th value

	LoadConst   // -- Consts[arg]
	LoadSupport // -- f                 attribute name of the module SupportModule
	LoadLocal   // -- x                 UnboundLocalError if slot is empty
	StoreLocal  // x --
	DeleteLocal // --                   UnboundLocalError if slot is empty
	ClearLocal  // --                   empties slot, whatever it holds
	MakeCell    // --                   puts a new empty cell in slot
	LoadClosure // -- cell              the cell in slot itself
	LoadCell    // -- x                 if empty: NameError for a free slot, else UnboundLocalError
	StoreCell   // x --
	DeleteCell  // --                   fails like LoadCell

	LoadGlobal       // -- x            globals, then builtins
	StoreGlobal      // x --
	DeleteGlobal     // --
	LoadName         // -- x            the frame's namespace, then globals, then builtins
	StoreName        // x --            into the frame's namespace
	DeleteName       // --
	LoadNamespace    // -- mapping      the frame's namespace
	LoadKeyOrCell    // mapping -- x    mapping[Locals[arg].Name], or else as LoadCell
	LoadKeyOrGlobal  // mapping -- x    mapping[name], or else as LoadGlobal
	SetupAnnotations // --              gives the namespace an __annotations__ dict if it has none

	LoadAttr   // obj -- obj.name
	LoadMethod // obj -- function obj, or obj -- obj.name nil
	StoreAttr  // x obj --
	DeleteAttr // obj --
	LoadItem   // obj key -- obj[key]
	StoreItem  // x obj key --
	DeleteItem // obj key --

	Unary    // x -- result             arg is a UnaryOp
	Not      // x -- bool
	Binary   // x y -- result           arg is a BinaryOp
	InPlace  // x y -- result           arg is a BinaryOp
	Compare  // x y -- result           arg is a CompareOp
	Is       // x y -- bool             negated if arg is 1
	Contains // x container -- bool     negated if arg is 1

	BuildTuple  // arg values -- tuple
	BuildList   // arg values -- list
	BuildSet    // arg values -- set
	BuildDict   // arg pairs of key and value -- dict
	BuildSlice  // start stop step -- slice
	BuildString // arg strings -- string
	FormatValue // x [spec] -- string   arg is a Conversion, plus HasFormatSpec
	ListToTuple // list -- tuple

	// These six pop their operands, then add them to the container that is then the arg-th value.
	ListAppend // x --
	ListExtend // iterable --
	SetAdd     // x --
	SetUpdate  // iterable --
	DictAdd    // key value --
	DictUpdate // mapping --

	MergeKeywords // f args dict mapping -- f args dict    a repeated key is a TypeError that names f
	Unpack        // iterable -- arg values                the first item ends on top
	UnpackStar    // iterable -- after... list before...   see StarCounts; the first item ends on top

	Jump             // --
	JumpIfFalse      // x --
	JumpIfTrue       // x --
	JumpIfNone       // x --
	JumpIfNotNone    // x --
	JumpIfFalseOrPop // x -- x (jumps), or x --
	JumpIfTrueOrPop  // x -- x (jumps), or x --
	GetIter          // iterable -- iterator
	ForIter          // iterator -- iterator item, or iterator -- (jumps)

	// In a call, a self that is not nil is the first positional argument.
	Call   // f self arg values -- result
	CallKw // f self values -- result         KeywordCalls[arg] describes the values
	CallEx // f iterable [dict] -- result     the dict is there if arg is 1; there is no self
	Return // x --                            the stack may still hold values

	// MakeFunction makes a function of the *Code in Consts[arg]. That code's flags say which operands
	// are there: a tuple, a dict, and a flat tuple of names and values. Its Captures give the closure.
	MakeFunction   // [defaults] [keyword defaults] [annotations] -- function
	LoadBuildClass // -- builtins.__build_class__

	ImportName // level fromlist -- module     as __import__(name, globals, None, fromlist, level)
	ImportFrom // module -- module module.name
	ImportStar // module --                    binds its public names in the namespace

	// Calling a generator or coroutine runs no instruction, and its first resumption pushes nothing.
	// `yield from` and `await` are the loop "L: Send end; Yield 1; Jump L; end:". An exception thrown at
	// a Yield 1 goes to the receiver under it; if that returns, the frame goes on as if Send had jumped.
	Yield            // x -- sent              arg is 1 when x comes from a receiver
	Send             // receiver x -- receiver yielded, or receiver x -- returned (jumps)
	GetYieldFromIter // iterable -- receiver
	GetAwaitable     // x -- receiver
	GetAIter         // x -- x.__aiter__()
	GetANext         // iterator -- iterator iterator.__anext__()
	EndAsyncFor      // iterator exception --   reraises anything but StopAsyncIteration

	Raise       // [exception [cause]] --   arg values; with none, raises the exception being handled
	Reraise     // exception --             unwinds further, adding no traceback entry and no context
	FailAssert  // [message] --             arg values; raises AssertionError
	PushExcInfo // exception -- previous exception   it becomes the one being handled; previous may be nil
	PopExcInfo  // previous --              restores the exception being handled
	MatchExcept // exception classes -- exception bool

	BeforeWith // manager -- exit enter    both bound; __aexit__ and __aenter__ if arg is 1
	ExitArgs   // exit previous exception -- exit previous exception exit nil type exception traceback

	// NumOpcodes is the size of a table indexed by opcode.
	NumOpcodes
)

// SupportModule holds the Python functions behind match, except* and type parameters.
// They need no opcodes of their own, so graph capture sees them as ordinary calls.
const SupportModule = "_support"

// UnaryOp is the argument of Unary.
type UnaryOp uint8

// The unary operators.
const (
	Neg UnaryOp = iota
	Pos
	Invert
)

// BinaryOp is the argument of Binary and InPlace.
type BinaryOp uint8

// The binary operators.
const (
	Add BinaryOp = iota
	Sub
	Mul
	MatMul
	TrueDiv
	FloorDiv
	Mod
	Pow
	LShift
	RShift
	And
	Or
	Xor
)

// CompareOp is the argument of Compare.
type CompareOp uint8

// The rich comparisons.
const (
	Lt CompareOp = iota
	Le
	Eq
	Ne
	Gt
	Ge
)

// Conversion is what FormatValue applies to a value before it formats it.
type Conversion uint8

// The conversions of an f-string field: none, !s, !r and !a.
const (
	ConvertNone Conversion = iota
	ConvertStr
	ConvertRepr
	ConvertASCII
)

// HasFormatSpec is set in the argument of FormatValue when a format spec lies on top of the value.
const HasFormatSpec = 4

const starCountBits = 12

// StarCounts decodes the argument of UnpackStar: how many targets precede and follow the starred one.
func StarCounts(arg int) (before, after int) {
	return arg & (1<<starCountBits - 1), arg >> starCountBits
}
