#include "textflag.h"
#include "funcdata.h"

// The frame is stackFrame bytes, and room to align them. It starts above the saved link register. Go's calling
// convention for assembly leaves free every register that kernels use.
TEXT ·enter(SB), 0, $4160-40
	NO_LOCAL_POINTERS
	MOVD entry+0(FP), R2
	MOVD args+8(FP), R0
	MOVD frame+16(FP), R1
	CBNZ R1, call
	ADD  $(8+63), RSP, R1
	AND  $-64, R1

call:
	CALL (R2)
	MOVD R0, code+24(FP)
	MOVD R1, value+32(FP)
	RET
