//go:build !purego

#include "textflag.h"

// Y = max(Y, points + sixteen lanes of the later row)
#define IMPROVE(offset, Y) \
	VPADDW  offset(AX), Y9, Y10; \
	VPMAXSW Y10, Y, Y

// func relaxAVX2(rows, later []row, counts []uint8, edges []edge, floor int16)
TEXT ·relaxAVX2(SB), NOSPLIT, $0-98
	MOVQ         rows_base+0(FP), DI
	MOVQ         later_base+24(FP), SI
	MOVQ         counts_base+48(FP), R8
	MOVQ         counts_len+56(FP), R9
	MOVQ         edges_base+72(FP), BX
	MOVWLZX      floor+96(FP), AX
	VMOVD        AX, X8
	VPBROADCASTW X8, Y8
	TESTQ        R9, R9
	JZ           done

position:
	VMOVDQA Y8, Y0
	VMOVDQA Y8, Y1
	VMOVDQA Y8, Y2
	VMOVDQA Y8, Y3
	VMOVDQA Y8, Y4
	VMOVDQA Y8, Y5
	VMOVDQA Y8, Y6
	VMOVDQA Y8, Y7
	MOVBLZX (R8), CX
	TESTL   CX, CX
	JZ      store

option:
	MOVLQSX      (BX), AX  // edge.next
	SHLQ         $8, AX    // a row is 256 bytes
	ADDQ         SI, AX
	VPBROADCASTW 4(BX), Y9 // edge.points
	IMPROVE(0, Y0)
	IMPROVE(32, Y1)
	IMPROVE(64, Y2)
	IMPROVE(96, Y3)
	IMPROVE(128, Y4)
	IMPROVE(160, Y5)
	IMPROVE(192, Y6)
	IMPROVE(224, Y7)
	ADDQ         $8, BX
	DECL         CX
	JNZ          option

store:
	VMOVDQU Y0, 0(DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	VMOVDQU Y3, 96(DI)
	VMOVDQU Y4, 128(DI)
	VMOVDQU Y5, 160(DI)
	VMOVDQU Y6, 192(DI)
	VMOVDQU Y7, 224(DI)
	ADDQ    $256, DI
	INCQ    R8
	DECQ    R9
	JNZ     position

done:
	VZEROUPPER
	RET
