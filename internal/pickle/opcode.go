// Package pickle reads and writes the opcodes of Python's pickle format. It reads protocols 0 to 5 and writes 2 to 5.
// What the values are is left to a Builder, so it knows nothing of Python objects or tensors.
package pickle

// HighestProtocol is the newest version of the format.
const HighestProtocol = 5

// Opcode is the first byte of an instruction.
type Opcode byte

// The opcodes that a user of Writer emits by itself.
const (
	Mark         Opcode = '('
	Stop         Opcode = '.'
	PopMark      Opcode = '1'
	Pop          Opcode = '0'
	None         Opcode = 'N'
	True         Opcode = 0x88
	False        Opcode = 0x89
	EmptyTuple   Opcode = ')'
	Tuple        Opcode = 't'
	Tuple1       Opcode = 0x85
	Tuple2       Opcode = 0x86
	Tuple3       Opcode = 0x87
	EmptyList    Opcode = ']'
	Appends      Opcode = 'e'
	EmptyDict    Opcode = '}'
	SetItems     Opcode = 'u'
	EmptySet     Opcode = 0x8f
	AddItems     Opcode = 0x90
	FrozenSet    Opcode = 0x91
	Reduce       Opcode = 'R'
	NewObject    Opcode = 0x81
	Build        Opcode = 'b'
	PersistentID Opcode = 'Q'
)

// The opcodes that have an argument, or that are only read. Digits give the width of the argument or of its length.
const (
	opProtocol       Opcode = 0x80
	opFrame          Opcode = 0x95
	opDuplicate      Opcode = '2'
	opIntText        Opcode = 'I'
	opLongText       Opcode = 'L'
	opInt1           Opcode = 'K'
	opInt2           Opcode = 'M'
	opInt4           Opcode = 'J'
	opLong1          Opcode = 0x8a
	opLong4          Opcode = 0x8b
	opFloatText      Opcode = 'F'
	opFloat8         Opcode = 'G'
	opOldStringText  Opcode = 'S'
	opOldString1     Opcode = 'U'
	opOldString4     Opcode = 'T'
	opStringText     Opcode = 'V'
	opString1        Opcode = 0x8c
	opString4        Opcode = 'X'
	opString8        Opcode = 0x8d
	opBytes1         Opcode = 'C'
	opBytes4         Opcode = 'B'
	opBytes8         Opcode = 0x8e
	opByteArray8     Opcode = 0x96
	opList           Opcode = 'l'
	opAppend         Opcode = 'a'
	opDict           Opcode = 'd'
	opSetItem        Opcode = 's'
	opGetText        Opcode = 'g'
	opGet1           Opcode = 'h'
	opGet4           Opcode = 'j'
	opPutText        Opcode = 'p'
	opPut1           Opcode = 'q'
	opPut4           Opcode = 'r'
	opMemoize        Opcode = 0x94
	opGlobal         Opcode = 'c'
	opStackGlobal    Opcode = 0x93
	opInstance       Opcode = 'i'
	opObject         Opcode = 'o'
	opNewObjectEx    Opcode = 0x92
	opPersistentText Opcode = 'P'
)

// Error says that data is not a pickle.
type Error struct{ Message string }

func (e *Error) Error() string { return e.Message }
