#include "go_asm.h"
#include "textflag.h"

#define SYS_rt_sigprocmask 14
#define SYS_clone 56
#define SYS_exit_group 231
#define SIG_SETMASK 2

// func clone(calls *call, flags uintptr) int
TEXT ·clone(SB), NOSPLIT, $16-24
	MOVQ calls+0(FP), BX

	// A Go signal handler must never run in the child.
	MOVQ $-1, all-16(SP)
	MOVQ $SIG_SETMASK, DI
	LEAQ all-16(SP), SI
	LEAQ saved-8(SP), DX
	MOVQ $8, R10
	MOVQ $SYS_rt_sigprocmask, AX
	SYSCALL

	MOVQ flags+8(FP), DI
	XORQ SI, SI
	XORQ DX, DX
	XORQ R10, R10
	XORQ R8, R8
	MOVQ $SYS_clone, AX
	SYSCALL
	TESTQ AX, AX
	JEQ  child
	MOVQ AX, ret+16(FP)

	MOVQ $SIG_SETMASK, DI
	LEAQ saved-8(SP), SI
	XORQ DX, DX
	MOVQ $8, R10
	MOVQ $SYS_rt_sigprocmask, AX
	SYSCALL
	RET

	// The child shares the stack, and so leaves it alone.
child:
	MOVQ call_number(BX), AX
	MOVQ (call_args+0)(BX), DI
	MOVQ (call_args+8)(BX), SI
	MOVQ (call_args+16)(BX), DX
	MOVQ (call_args+24)(BX), R10
	MOVQ (call_args+32)(BX), R8
	MOVQ (call_args+40)(BX), R9
	SYSCALL
	MOVQ AX, call_result(BX)
	CMPQ AX, call_least(BX)
	JLT  ended
	CMPQ AX, call_most(BX)
	JGT  ended
	MOVQ call_next(BX), BX
	JMP  child

ended:
	MOVQ $127, DI
	MOVQ $SYS_exit_group, AX
	SYSCALL
	JMP  ended
