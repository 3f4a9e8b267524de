package kernel

// Op is an instruction of the IR: the whole of what a target must implement.
type Op uint8

// The instructions. Below, a, b and c are Args[0], Args[1] and Args[2].
const (
	OpConst Op = iota // the bits Imm in every lane; for a mask, Imm is 0 or 1
	OpArg             // word Imm of the argument block
	OpLocal           // the address of byte Imm of the private memory
	OpIota            // each lane's number, as I32

	OpAdd
	OpSub
	OpMul
	OpDiv  // floats, and Int: rounds towards zero, wraps, and gives 0 for a divisor of 0
	OpFMA  // a*b + c, rounded once
	OpFNMA // c - a*b, rounded once
	OpSqrt
	OpMin // a if a < b, else b
	OpMax // a if a > b, else b
	OpFloor
	OpCeil
	OpTrunc
	OpRound // ties go to even

	OpAnd
	OpOr
	OpXor
	OpAndNot // a &^ b
	OpShl    // a vector's count is unsigned and may exceed the width; an Int's is taken modulo 64
	OpShr    // shifts zeros in
	OpSar    // shifts the sign in

	OpEqual // comparisons give a Mask for vectors, and 0 or 1 for Int
	OpNotEqual
	OpLess
	OpLessEqual
	OpSelect // b if a, else c

	OpConvert  // between I32 and I64, F32 or F64, and between F32 and F64; what I32 cannot hold becomes its minimum
	OpBitcast  // between vectors of one width
	OpFromHalf // float16 bits in I32 to F32
	OpToHalf   // F32 to float16 bits in I32

	OpSplat    // the low bits of the Int a in every lane
	OpExtract  // the bits of lane Imm, sign-extended to an Int
	OpMaskBits // an Int with bit i set where lane i is
	OpBlend    // lane i of b where bit i of Imm is set, else of a
	OpEvens    // cut into groups of Imm lanes: a0 b0 a2 b2 ...
	OpOdds     // cut into groups of Imm lanes: a1 b1 a3 b3 ...

	// Memory is an 8-, 16-, 32- or 64-bit integer (Uint32 for Int only), Float32 or Float64. Args[3] may limit a
	// vector access to the lanes of a mask, where Target.Masks allows, or to a count that is an Int constant, there
	// and for all 32- and 64-bit elements.
	OpLoad
	OpLoadSplat // one 32- or 64-bit element in every lane
	OpStore     // of c
	OpPrefetch

	OpVar // a new variable that holds a
	OpGet // the value of the variable a
	OpSet // gives the variable a the value b

	OpIf // runs up to the matching OpElse or OpEnd if the Int a is not zero
	OpElse
	OpEnd
	OpLoop
	OpRepeat // goes back to the matching OpLoop if the Int a is not zero
	OpFail   // ends the kernel with Status{Imm, a}

	// NumOps sizes tables indexed by Op.
	NumOps
)

type typeSet uint8

const (
	floats   typeSet = 1<<F32 | 1<<F64
	integers typeSet = 1<<Int | 1<<I32 | 1<<I64
	numbers          = floats | integers
	anyType          = numbers | 1<<Mask
)

func (s typeSet) has(t Type) bool { return s>>t&1 != 0 }

var opInfo = [NumOps]struct {
	name     string
	operands typeSet // set for instructions whose operands all have one type
}{
	OpConst: {name: "const"}, OpArg: {name: "arg"}, OpLocal: {name: "local"}, OpIota: {name: "iota"},

	OpAdd: {"add", numbers}, OpSub: {"sub", numbers}, OpMul: {"mul", numbers}, OpDiv: {"div", numbers},
	OpFMA: {"fma", floats}, OpFNMA: {"fnma", floats}, OpSqrt: {"sqrt", floats},
	OpMin: {"min", numbers}, OpMax: {"max", numbers},
	OpFloor: {"floor", floats}, OpCeil: {"ceil", floats}, OpTrunc: {"trunc", floats}, OpRound: {"round", floats},

	OpAnd: {"and", anyType}, OpOr: {"or", anyType}, OpXor: {"xor", anyType}, OpAndNot: {"andnot", anyType},
	OpShl: {"shl", integers}, OpShr: {"shr", integers}, OpSar: {"sar", integers},

	OpEqual: {"eq", numbers}, OpNotEqual: {"ne", numbers}, OpLess: {"lt", numbers}, OpLessEqual: {"le", numbers},
	OpSelect: {name: "select"},

	OpConvert: {name: "convert"}, OpBitcast: {name: "bitcast"},
	OpFromHalf: {"fromhalf", 1 << I32}, OpToHalf: {"tohalf", 1 << F32},

	OpSplat: {"splat", 1 << Int}, OpExtract: {"extract", numbers &^ (1 << Int)}, OpMaskBits: {"maskbits", 1 << Mask},
	OpBlend: {"blend", numbers &^ (1 << Int)},
	OpEvens: {"evens", numbers &^ (1 << Int)}, OpOdds: {"odds", numbers &^ (1 << Int)},

	OpLoad: {name: "load"}, OpLoadSplat: {name: "loadsplat"}, OpStore: {name: "store"}, OpPrefetch: {name: "prefetch"},
	OpVar: {name: "var"}, OpGet: {name: "get"}, OpSet: {name: "set"},

	OpIf: {"if", 1 << Int}, OpElse: {name: "else"}, OpEnd: {name: "end"},
	OpLoop: {name: "loop"}, OpRepeat: {"repeat", 1 << Int}, OpFail: {"fail", 1 << Int},
}

func (op Op) String() string { return opInfo[op].name }

// IsInvariant reports whether op's result is the same throughout a run and may be used in any block.
func (op Op) IsInvariant() bool { return op <= OpIota }

// IsMemory reports whether op's first operands are an address.
func (op Op) IsMemory() bool { return OpLoad <= op && op <= OpPrefetch }

// isPure reports whether op's result depends on its operands alone.
func (op Op) isPure() bool { return op < OpLoad }
