// Package compile turns Python source into bytecode for a stack machine.
//
// All the state of a running Code is its instruction index, its slots and its stack, so a frame can be
// stopped, copied and resumed between any two instructions.
package compile

import (
	"sort"

	"github.com/magneto/magneto/internal/python/syntax"
)

// Code is a compiled module, class body or function. It never changes, so runtimes may share it.
type Code struct {
	Name      string
	QualName  string
	Filename  string
	FirstLine int
	Doc       Const // a function's docstring, or nil
	Flags     Flags

	// The parameters fill the first slots: positional, keyword-only, then *args and **kwargs.
	ArgCount     int // positional parameters, the positional-only ones included
	PosOnlyCount int
	KwOnlyCount  int

	// Locals describes each slot. The last len(Captures) slots are free: they hold the closure's cells.
	// Zero-argument super() finds its class in the free slot "__class__", and self in slot 0.
	Locals []Local
	// Cells lists the slots whose value (an argument, or nothing) is put in a new cell on entry.
	Cells []int
	// Captures lists the slots of the frame running MakeFunction whose cells make up the closure.
	Captures []int

	Instrs       []Instr
	Spans        []Span  // one for each instruction
	Depths       []int32 // of the stack, before each instruction
	Consts       []Const
	Names        []string
	KeywordCalls []KeywordCall
	Handlers     []Handler // sorted and disjoint
	MaxStack     int
}

// Flags describes a Code. The low bits have the values of CPython's co_flags.
type Flags uint32

// The flags of a Code.
const (
	FlagFunction       Flags = 0x3 // its variables are in slots, and it has no namespace
	FlagVarArgs        Flags = 0x4
	FlagVarKeywords    Flags = 0x8
	FlagGenerator      Flags = 0x20
	FlagCoroutine      Flags = 0x80
	FlagAsyncGenerator Flags = 0x200

	// These say which operands MakeFunction pops.
	FlagDefaults        Flags = 1 << 28
	FlagKeywordDefaults Flags = 1 << 29
	FlagAnnotations     Flags = 1 << 30
)

// Local describes one slot of a frame.
type Local struct {
	Name string
	Cell bool // the slot holds a cell, as every free slot does
	// Inlined marks a variable of a comprehension, which runs in the frame around it (even a module's or a
	// class's). Its slot is empty outside the comprehension, and it may share its name with another slot.
	Inlined bool
}

// Const is a constant: nil (None), bool, int64, *big.Int (only beyond int64), float64, complex128,
// string, Bytes, Ellipsis, Tuple or *Code. A string is UTF-8, with a lone surrogate in its three-byte form.
type Const = any

// Bytes is a bytes constant.
type Bytes = syntax.Bytes

// Ellipsis is the constant `...`.
type Ellipsis = syntax.Ellipsis

// Tuple is a tuple of constants.
type Tuple []Const

// KeywordCall describes the operands of a CallKw: Count values, of which the last len(Names) are named.
type KeywordCall struct {
	Count int
	Names []string
}

// Span is a stretch of source. Lines count from 1; columns count bytes from 0, and EndCol is exclusive.
type Span = syntax.Span

// Handler catches what the instructions in [Start, End) raise: the machine cuts the stack
// down to Depth values, pushes the exception and goes on at Target.
type Handler struct {
	Start, End, Target, Depth int
}

// HandlerAt returns the handler that covers the instruction at pc.
func (c *Code) HandlerAt(pc int) (Handler, bool) {
	i := sort.Search(len(c.Handlers), func(i int) bool { return c.Handlers[i].End > pc })
	if i == len(c.Handlers) || c.Handlers[i].Start > pc {
		return Handler{}, false
	}
	return c.Handlers[i], true
}

// FirstFree returns the index of the first free slot.
func (c *Code) FirstFree() int { return len(c.Locals) - len(c.Captures) }

// Mode says what a source text holds.
type Mode uint8

// The modes of Python's compile(). The code of Eval returns its value, and the others return None.
// The body of a class returns its __class__ cell (which it also stores as __classcell__), or None.
const (
	Exec   Mode = iota // statements
	Eval               // one expression
	Single             // statements typed at a prompt, which print their values
)
