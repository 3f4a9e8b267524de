#include "textflag.h"
#include "funcdata.h"

// Both functions of the system are short, and neither blocks nor calls back. They get the Go frame as their stack:
// what lies below it is not theirs to use.
#define CALL_C(function) \
	ADD  $2048, RSP   \
	CALL function(SB) \
	SUB  $2048, RSP

TEXT ·protectFromWrites(SB), 0, $2048-1
	NO_LOCAL_POINTERS
	MOVBU enabled+0(FP), R0
	CALL_C(libc_pthread_jit_write_protect_np)
	RET

TEXT ·flushInstructions(SB), 0, $2048-24
	NO_LOCAL_POINTERS
	MOVD code_base+0(FP), R0
	MOVD code_len+8(FP), R1
	CALL_C(libc_sys_icache_invalidate)
	RET
