package compile

import "math/bits"

// argKind says what an instruction's argument means.
type argKind uint8

const (
	argNone argKind = iota
	argNumber
	argConst
	argName
	argSlot
	argJump
	argCode   // a constant, whose flags add operands
	argCall   // an entry of KeywordCalls
	argPops   // how many more values are popped
	argPairs  // how many pairs are popped
	argPushes // how many values are pushed
	argStar   // see StarCounts
	argFormat // see HasFormatSpec
	argReach  // how deep it reaches into the stack
)

// opcodes gives the part of each opcode's stack effect that its argument does not change.
var opcodes = [NumOpcodes]struct {
	name         string
	arg          argKind
	pops, pushes int
}{
	Nop:              {"Nop", argNone, 0, 0},
	Pop:              {"Pop", argNone, 1, 0},
	PushNil:          {"PushNil", argNone, 0, 1},
	Copy:             {"Copy", argReach, 0, 1},
	Swap:             {"Swap", argReach, 0, 0},
	LoadConst:        {"LoadConst", argConst, 0, 1},
	LoadSupport:      {"LoadSupport", argName, 0, 1},
	LoadLocal:        {"LoadLocal", argSlot, 0, 1},
	StoreLocal:       {"StoreLocal", argSlot, 1, 0},
	DeleteLocal:      {"DeleteLocal", argSlot, 0, 0},
	ClearLocal:       {"ClearLocal", argSlot, 0, 0},
	MakeCell:         {"MakeCell", argSlot, 0, 0},
	LoadClosure:      {"LoadClosure", argSlot, 0, 1},
	LoadCell:         {"LoadCell", argSlot, 0, 1},
	StoreCell:        {"StoreCell", argSlot, 1, 0},
	DeleteCell:       {"DeleteCell", argSlot, 0, 0},
	LoadGlobal:       {"LoadGlobal", argName, 0, 1},
	StoreGlobal:      {"StoreGlobal", argName, 1, 0},
	DeleteGlobal:     {"DeleteGlobal", argName, 0, 0},
	LoadName:         {"LoadName", argName, 0, 1},
	StoreName:        {"StoreName", argName, 1, 0},
	DeleteName:       {"DeleteName", argName, 0, 0},
	LoadNamespace:    {"LoadNamespace", argNone, 0, 1},
	LoadKeyOrCell:    {"LoadKeyOrCell", argSlot, 1, 1},
	LoadKeyOrGlobal:  {"LoadKeyOrGlobal", argName, 1, 1},
	SetupAnnotations: {"SetupAnnotations", argNone, 0, 0},
	LoadAttr:         {"LoadAttr", argName, 1, 1},
	LoadMethod:       {"LoadMethod", argName, 1, 2},
	StoreAttr:        {"StoreAttr", argName, 2, 0},
	DeleteAttr:       {"DeleteAttr", argName, 1, 0},
	LoadItem:         {"LoadItem", argNone, 2, 1},
	StoreItem:        {"StoreItem", argNone, 3, 0},
	DeleteItem:       {"DeleteItem", argNone, 2, 0},
	Unary:            {"Unary", argNumber, 1, 1},
	Not:              {"Not", argNone, 1, 1},
	Binary:           {"Binary", argNumber, 2, 1},
	InPlace:          {"InPlace", argNumber, 2, 1},
	Compare:          {"Compare", argNumber, 2, 1},
	Is:               {"Is", argNumber, 2, 1},
	Contains:         {"Contains", argNumber, 2, 1},
	BuildTuple:       {"BuildTuple", argPops, 0, 1},
	BuildList:        {"BuildList", argPops, 0, 1},
	BuildSet:         {"BuildSet", argPops, 0, 1},
	BuildDict:        {"BuildDict", argPairs, 0, 1},
	BuildSlice:       {"BuildSlice", argNone, 3, 1},
	BuildString:      {"BuildString", argPops, 0, 1},
	FormatValue:      {"FormatValue", argFormat, 1, 1},
	ListToTuple:      {"ListToTuple", argNone, 1, 1},
	ListAppend:       {"ListAppend", argReach, 1, 0},
	ListExtend:       {"ListExtend", argReach, 1, 0},
	SetAdd:           {"SetAdd", argReach, 1, 0},
	SetUpdate:        {"SetUpdate", argReach, 1, 0},
	DictAdd:          {"DictAdd", argReach, 2, 0},
	DictUpdate:       {"DictUpdate", argReach, 1, 0},
	MergeKeywords:    {"MergeKeywords", argNone, 4, 3},
	Unpack:           {"Unpack", argPushes, 1, 0},
	UnpackStar:       {"UnpackStar", argStar, 1, 1},
	Jump:             {"Jump", argJump, 0, 0},
	JumpIfFalse:      {"JumpIfFalse", argJump, 1, 0},
	JumpIfTrue:       {"JumpIfTrue", argJump, 1, 0},
	JumpIfNone:       {"JumpIfNone", argJump, 1, 0},
	JumpIfNotNone:    {"JumpIfNotNone", argJump, 1, 0},
	JumpIfFalseOrPop: {"JumpIfFalseOrPop", argJump, 1, 0},
	JumpIfTrueOrPop:  {"JumpIfTrueOrPop", argJump, 1, 0},
	GetIter:          {"GetIter", argNone, 1, 1},
	ForIter:          {"ForIter", argJump, 1, 2},
	Call:             {"Call", argPops, 2, 1},
	CallKw:           {"CallKw", argCall, 2, 1},
	CallEx:           {"CallEx", argPops, 2, 1},
	Return:           {"Return", argNone, 1, 0},
	MakeFunction:     {"MakeFunction", argCode, 0, 1},
	LoadBuildClass:   {"LoadBuildClass", argNone, 0, 1},
	ImportName:       {"ImportName", argName, 2, 1},
	ImportFrom:       {"ImportFrom", argName, 1, 2},
	ImportStar:       {"ImportStar", argNone, 1, 0},
	Yield:            {"Yield", argNumber, 1, 1},
	Send:             {"Send", argJump, 2, 2},
	GetYieldFromIter: {"GetYieldFromIter", argNone, 1, 1},
	GetAwaitable:     {"GetAwaitable", argNone, 1, 1},
	GetAIter:         {"GetAIter", argNone, 1, 1},
	GetANext:         {"GetANext", argNone, 0, 1},
	EndAsyncFor:      {"EndAsyncFor", argNone, 2, 0},
	Raise:            {"Raise", argPops, 0, 0},
	Reraise:          {"Reraise", argNone, 1, 0},
	FailAssert:       {"FailAssert", argPops, 0, 0},
	PushExcInfo:      {"PushExcInfo", argNone, 1, 2},
	PopExcInfo:       {"PopExcInfo", argNone, 1, 0},
	MatchExcept:      {"MatchExcept", argNone, 2, 2},
	BeforeWith:       {"BeforeWith", argNumber, 1, 2},
	ExitArgs:         {"ExitArgs", argNone, 0, 5},
}

func (op Opcode) String() string { return opcodes[op].name }

// fallsThrough reports whether the next instruction can follow this one.
func (op Opcode) fallsThrough() bool {
	return op != Jump && op != Return && op != Raise && op != Reraise && op != FailAssert
}

// jumpEffect returns the change in the stack's depth when a jump is taken.
func (op Opcode) jumpEffect() int {
	if op == Jump || op == JumpIfFalseOrPop || op == JumpIfTrueOrPop {
		return 0
	}
	return -1
}

// Effect returns how many values an instruction pops and pushes when it does not jump.
func (c *Code) Effect(instr Instr) (pops, pushes int) {
	info, arg := &opcodes[instr.Op()], instr.Arg()
	pops, pushes = info.pops, info.pushes
	switch info.arg {
	case argPops:
		pops += arg
	case argPairs:
		pops += 2 * arg
	case argPushes:
		pushes += arg
	case argStar:
		before, after := StarCounts(arg)
		pushes += before + after
	case argFormat:
		pops += arg / HasFormatSpec
	case argCall:
		pops += c.KeywordCalls[arg].Count
	case argCode:
		if function, ok := c.Consts[arg].(*Code); ok {
			pops += bits.OnesCount32(uint32(function.Flags & (FlagDefaults | FlagKeywordDefaults | FlagAnnotations)))
		}
	}
	return pops, pushes
}
