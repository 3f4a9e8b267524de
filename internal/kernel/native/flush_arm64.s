//go:build unix && !darwin

#include "textflag.h"

// Each cache is walked by its shortest line, whose size in words CTR_EL0 gives as a logarithm.
TEXT ·flushInstructions(SB), NOSPLIT, $0-24
	MOVD code_base+0(FP), R0
	MOVD code_len+8(FP), R1
	ADD  R0, R1
	MRS  CTR_EL0, R2
	MOVD $4, R3

	UBFX $16, R2, $4, R4
	LSL  R4, R3, R4
	MOVD R0, R5

data:
	DC  CVAU, R5
	ADD R4, R5
	CMP R1, R5
	BLO data
	DSB $0b1011 // ISH

	AND $15, R2, R4
	LSL R4, R3, R4

instructions:
	WORD $0xD50B7520 // IC IVAU, R0
	ADD  R4, R0
	CMP  R1, R0
	BLO  instructions
	DSB  $0b1011
	ISB  $0b1111
	RET
