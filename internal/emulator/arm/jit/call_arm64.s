//go:build unix

// func call(code *byte, value unsafe.Pointer) uint32
TEXT ·call(SB), 0, $0-20
	MOVD code+0(FP), R1
	MOVD value+8(FP), R0
	CALL (R1)
	MOVW R1, ret+16(FP)
	RET
