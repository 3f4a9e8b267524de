#include "textflag.h"
#include "funcdata.h"

// The frame is stackFrame bytes, and room to align them. The assembler saves and restores BP, and Go's calling
// convention for assembly leaves every other register free.
TEXT ·enter(SB), 0, $4160-40
	NO_LOCAL_POINTERS
	MOVQ  entry+0(FP), AX
	MOVQ  args+8(FP), DI
	MOVQ  frame+16(FP), SI
	TESTQ SI, SI
	JNZ   call
	LEAQ  63(SP), SI
	ANDQ  $-64, SI

call:
	MOVQ SI, BP
	CALL AX
	MOVQ AX, code+24(FP)
	MOVQ DX, value+32(FP)
	RET
