#include "textflag.h"

// func dotInt16AVX2(floats *float32, packed *byte, n int) float32
TEXT ·dotInt16AVX2(SB), NOSPLIT, $0-28
	MOVQ   floats+0(FP), SI
	MOVQ   packed+8(FP), DI
	MOVQ   n+16(FP), CX
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1

loop:
	// Widen 16 values to floats, and add their products to the sums in Y0 and Y1.
	VPMOVSXWD   (DI), Y2
	VPMOVSXWD   16(DI), Y3
	VCVTDQ2PS   Y2, Y2
	VCVTDQ2PS   Y3, Y3
	VFMADD231PS (SI), Y2, Y0
	VFMADD231PS 32(SI), Y3, Y1
	ADDQ        $32, DI
	ADDQ        $64, SI
	SUBQ        $16, CX
	JG          loop

	// Add up the 16 sums.
	VADDPS       Y1, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VADDPS       X1, X0, X0
	VHADDPS      X0, X0, X0
	VHADDPS      X0, X0, X0
	VZEROUPPER
	MOVSS        X0, ret+24(FP)
	RET
