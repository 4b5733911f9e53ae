#include "go_asm.h"
#include "textflag.h"

#define SYS_rt_sigprocmask 135
#define SYS_clone 220
#define SYS_exit_group 94
#define SIG_SETMASK 2

// func clone(calls *call, flags uintptr) int
TEXT ·clone(SB), NOSPLIT, $16-24
	MOVD calls+0(FP), R9

	// A Go signal handler must never run in the child.
	MOVD $-1, R0
	MOVD R0, all-16(SP)
	MOVD $SIG_SETMASK, R0
	MOVD $all-16(SP), R1
	MOVD $saved-8(SP), R2
	MOVD $8, R3
	MOVD $SYS_rt_sigprocmask, R8
	SVC

	MOVD flags+8(FP), R0
	MOVD ZR, R1
	MOVD ZR, R2
	MOVD ZR, R3
	MOVD ZR, R4
	MOVD $SYS_clone, R8
	SVC
	CBZ  R0, child
	MOVD R0, ret+16(FP)

	MOVD $SIG_SETMASK, R0
	MOVD $saved-8(SP), R1
	MOVD ZR, R2
	MOVD $8, R3
	MOVD $SYS_rt_sigprocmask, R8
	SVC
	RET

	// The child shares the stack, and so leaves it alone.
child:
	MOVD call_number(R9), R8
	MOVD (call_args+0)(R9), R0
	MOVD (call_args+8)(R9), R1
	MOVD (call_args+16)(R9), R2
	MOVD (call_args+24)(R9), R3
	MOVD (call_args+32)(R9), R4
	MOVD (call_args+40)(R9), R5
	SVC
	MOVD R0, call_result(R9)
	MOVD call_least(R9), R10
	CMP  R10, R0
	BLT  ended
	MOVD call_most(R9), R10
	CMP  R10, R0
	BGT  ended
	MOVD call_next(R9), R9
	B    child

ended:
	MOVD $127, R0
	MOVD $SYS_exit_group, R8
	SVC
	B    ended
