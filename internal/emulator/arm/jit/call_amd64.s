//go:build unix || windows

// func call(code *byte, value unsafe.Pointer) uint32
//
// The code may change any register: Go's wrapper restores R14, and the frame holds BP.
TEXT ·call(SB), 0, $8-20
	MOVQ code+0(FP), AX
	MOVQ value+8(FP), BX
	CALL AX
	MOVL AX, ret+16(FP)
	RET
