// NEON code. A vector register holds two float64s. Go's assembler has no vector
// add or multiply for them, so all arithmetic is a fused multiply-add or -subtract.

#include "textflag.h"

#define ZERO(v) VEOR v.B16, v.B16, v.B16
#define ZERO4(v0, v1, v2, v3) ZERO(v0); ZERO(v1); ZERO(v2); ZERO(v3)

// MADD does s += factor·x. MADD2 and MADD4 do so for two and four vectors.
#define MADD(factor, x, s) VFMLA factor.D2, x.D2, s.D2
#define MADD2(factor, x0, x1, s0, s1) MADD(factor, x0, s0); MADD(factor, x1, s1)
#define MADD4(factor, x0, x1, x2, x3, s0, s1, s2, s3) MADD2(factor, x0, x1, s0, s1); MADD2(factor, x2, x3, s2, s3)

// ONES fills a vector with 1. It uses R9.
#define ONES(v) MOVD $0x3FF0000000000000, R9; VDUP R9, v.D2

// TOTAL adds the two halves of the vector v into its lower one, f. It uses V31.
#define TOTAL(v, f) VDUP v.D[1], V31.D2; FADDD F31, f

// The products add alpha·a·b to 4 rows of c, and 4, 8 or 12 columns. The sums
// stay in V0 to V23, six for each row; a row of b is in V24 to V29, and an entry of a in V30 or V31.
// R0 counts the depth, R1 to R4 walk the rows of a by R5, R6 walks b, and R7 the rows of c by R8.
#define GEMM_START \
	MOVD depth+0(FP), R0; \
	MOVD a_base+16(FP), R1; \
	MOVD rowStride+40(FP), R9; \
	ADD  R9<<3, R1, R2; \
	ADD  R9<<3, R2, R3; \
	ADD  R9<<3, R3, R4; \
	MOVD colStride+48(FP), R5; \
	LSL  $3, R5; \
	MOVD b_base+56(FP), R6; \
	MOVD c_base+80(FP), R7; \
	MOVD cStride+104(FP), R8; \
	ZERO4(V0, V1, V2, V3); \
	ZERO4(V4, V5, V6, V7); \
	ZERO4(V8, V9, V10, V11); \
	ZERO4(V12, V13, V14, V15); \
	ZERO4(V16, V17, V18, V19); \
	ZERO4(V20, V21, V22, V23)

// STEPn adds the next entry of a row of a, times n entries of b, to that row's sums.
#define STEP4(row, entry, s0, s1, s2, s3, s4, s5) VLD1R.P (row)(R5), [entry.D2]; MADD2(entry, V24, V25, s0, s1)
#define STEP8(row, entry, s0, s1, s2, s3, s4, s5) STEP4(row, entry, s0, s1, s2, s3, s4, s5); MADD2(entry, V26, V27, s2, s3)
#define STEP12(row, entry, s0, s1, s2, s3, s4, s5) STEP8(row, entry, s0, s1, s2, s3, s4, s5); MADD2(entry, V28, V29, s4, s5)

// STOREn adds alpha, in V30, times n sums to the next row of c.
#define UPDATE(s0, s1) VLD1 (R9), [V24.D2, V25.D2]; MADD2(V30, s0, s1, V24, V25); VST1.P [V24.D2, V25.D2], 32(R9)
#define STORE4(row, entry, s0, s1, s2, s3, s4, s5) MOVD R7, R9; ADD R8<<3, R7; UPDATE(s0, s1)
#define STORE8(row, entry, s0, s1, s2, s3, s4, s5) STORE4(row, entry, s0, s1, s2, s3, s4, s5); UPDATE(s2, s3)
#define STORE12(row, entry, s0, s1, s2, s3, s4, s5) STORE8(row, entry, s0, s1, s2, s3, s4, s5); UPDATE(s4, s5)

#define EACH_ROW(DO) \
	DO(R1, V30, V0, V1, V2, V3, V4, V5); \
	DO(R2, V31, V6, V7, V8, V9, V10, V11); \
	DO(R3, V30, V12, V13, V14, V15, V16, V17); \
	DO(R4, V31, V18, V19, V20, V21, V22, V23)

#define LOAD_ALPHA FMOVD alpha+8(FP), F30; VDUP V30.D[0], V30.D2

TEXT ·gemm4NEON(SB), NOSPLIT, $0-120
	GEMM_START
	CBZ R0, store

loop:
	VLD1.P 32(R6), [V24.D2, V25.D2]
	EACH_ROW(STEP4)
	SUBS $1, R0
	BNE  loop

store:
	LOAD_ALPHA
	EACH_ROW(STORE4)
	RET

TEXT ·gemm8NEON(SB), NOSPLIT, $0-120
	GEMM_START
	CBZ R0, store

loop:
	VLD1.P 64(R6), [V24.D2, V25.D2, V26.D2, V27.D2]
	EACH_ROW(STEP8)
	SUBS $1, R0
	BNE  loop

store:
	LOAD_ALPHA
	EACH_ROW(STORE8)
	RET

// Its loop has 32 instructions for 48 multiply-adds.
TEXT ·gemm12NEON(SB), NOSPLIT, $0-120
	GEMM_START
	CBZ R0, store

loop:
	VLD1.P 64(R6), [V24.D2, V25.D2, V26.D2, V27.D2]
	VLD1.P 32(R6), [V28.D2, V29.D2]
	EACH_ROW(STEP12)
	SUBS $1, R0
	BNE  loop

store:
	LOAD_ALPHA
	EACH_ROW(STORE12)
	RET

// The two rows of yBand are in V0 to V7, and those of xBand in V8 to V15.
TEXT ·bandNEON(SB), NOSPLIT, $0-136
	MOVD   cols+0(FP), R0
	MOVD   a_base+8(FP), R1
	MOVD   rowStride+32(FP), R2
	ADD    R2<<3, R1, R2
	MOVD   xBand_base+40(FP), R3
	VLD1.P 64(R3), [V8.D2, V9.D2, V10.D2, V11.D2]
	VLD1   (R3), [V12.D2, V13.D2, V14.D2, V15.D2]
	MOVD   x_base+88(FP), R4
	MOVD   y_base+112(FP), R5
	ZERO4(V0, V1, V2, V3)
	ZERO4(V4, V5, V6, V7)
	CBZ    R0, store

loop:
	VLD1.P  64(R4), [V16.D2, V17.D2, V18.D2, V19.D2]
	VLD1    (R5), [V20.D2, V21.D2, V22.D2, V23.D2]
	VLD1R.P 8(R1), [V24.D2]
	VLD1R.P 8(R2), [V25.D2]
	MADD4(V24, V16, V17, V18, V19, V0, V1, V2, V3)
	MADD4(V24, V8, V9, V10, V11, V20, V21, V22, V23)
	MADD4(V25, V16, V17, V18, V19, V4, V5, V6, V7)
	MADD4(V25, V12, V13, V14, V15, V20, V21, V22, V23)
	VST1.P  [V20.D2, V21.D2, V22.D2, V23.D2], 64(R5)
	SUBS    $1, R0
	BNE     loop

store:
	ONES(V30)
	MOVD yBand_base+64(FP), R9
	UPDATE(V0, V1)
	UPDATE(V2, V3)
	UPDATE(V4, V5)
	UPDATE(V6, V7)
	RET

// ADD_STRIP adds V30 times the 32 entries at R5 to the sums in V0 to V15.
#define ADD_EIGHT(s0, s1, s2, s3) \
	VLD1.P 64(R5), [V16.D2, V17.D2, V18.D2, V19.D2]; \
	MADD4(V30, V16, V17, V18, V19, s0, s1, s2, s3)
#define ADD_STRIP \
	ADD_EIGHT(V0, V1, V2, V3); \
	ADD_EIGHT(V4, V5, V6, V7); \
	ADD_EIGHT(V8, V9, V10, V11); \
	ADD_EIGHT(V12, V13, V14, V15)

TEXT ·combineNEON(SB), NOSPLIT, $0-104
	MOVD  dst_base+0(FP), R0
	MOVD  x_base+32(FP), R1
	MOVD  rows_base+56(FP), R2
	MOVD  rows_len+64(FP), R3
	MOVD  weights_base+80(FP), R4
	ZERO4(V0, V1, V2, V3)
	ZERO4(V4, V5, V6, V7)
	ZERO4(V8, V9, V10, V11)
	ZERO4(V12, V13, V14, V15)
	FMOVD beta+24(FP), F30
	VDUP  V30.D[0], V30.D2
	MOVD  R0, R5
	ADD_STRIP
	CBZ   R3, store

loop:
	MOVW.P  4(R2), R5
	ADD     R5<<8, R1, R5 // a row has 256 bytes
	VLD1R.P 8(R4), [V30.D2]
	ADD_STRIP
	SUBS    $1, R3
	BNE     loop

store:
	VST1.P [V0.D2, V1.D2, V2.D2, V3.D2], 64(R0)
	VST1.P [V4.D2, V5.D2, V6.D2, V7.D2], 64(R0)
	VST1.P [V8.D2, V9.D2, V10.D2, V11.D2], 64(R0)
	VST1   [V12.D2, V13.D2, V14.D2, V15.D2], (R0)
	RET

TEXT ·gatherNEON(SB), NOSPLIT, $0-128
	MOVD x_base+24(FP), R1
	MOVD stride+48(FP), R6
	LSL  $3, R6
	MOVD rows_base+56(FP), R2
	MOVD rows_len+64(FP), R3
	MOVD weights_base+80(FP), R4
	MOVD ahead_base+104(FP), R7
	ZERO4(V0, V1, V2, V3)
	CBZ  R3, store

loop:
	MOVW.P  4(R7), R5
	MUL     R6, R5
	ADD     R1, R5
	PRFM    (R5), PLDL1KEEP
	MOVW.P  4(R2), R5
	MUL     R6, R5
	ADD     R1, R5
	VLD1R.P 8(R4), [V30.D2]
	ADD_EIGHT(V0, V1, V2, V3)
	SUBS    $1, R3
	BNE     loop

store:
	MOVD dst_base+0(FP), R0
	VST1 [V0.D2, V1.D2, V2.D2, V3.D2], (R0)
	RET

TEXT ·axpyNEON(SB), NOSPLIT, $0-56
	FMOVD alpha+0(FP), F30
	VDUP  V30.D[0], V30.D2
	MOVD  x_base+8(FP), R1
	MOVD  y_base+32(FP), R2
	MOVD  x_len+16(FP), R0
	LSR   $3, R0
	CBZ   R0, done

loop:
	VLD1.P 64(R1), [V4.D2, V5.D2, V6.D2, V7.D2]
	VLD1   (R2), [V0.D2, V1.D2, V2.D2, V3.D2]
	MADD4(V30, V4, V5, V6, V7, V0, V1, V2, V3)
	VST1.P [V0.D2, V1.D2, V2.D2, V3.D2], 64(R2)
	SUBS   $1, R0
	BNE    loop

done:
	RET

TEXT ·dotNEON(SB), NOSPLIT, $0-56
	MOVD x_base+0(FP), R1
	MOVD y_base+24(FP), R2
	MOVD x_len+8(FP), R0
	LSR  $3, R0
	ZERO4(V0, V1, V2, V3)
	CBZ  R0, done

loop:
	VLD1.P 64(R1), [V4.D2, V5.D2, V6.D2, V7.D2]
	VLD1.P 64(R2), [V8.D2, V9.D2, V10.D2, V11.D2]
	MADD(V4, V8, V0)
	MADD(V5, V9, V1)
	MADD(V6, V10, V2)
	MADD(V7, V11, V3)
	SUBS   $1, R0
	BNE    loop
	ONES(V30)
	MADD2(V30, V2, V3, V0, V1)
	MADD(V30, V1, V0)
	TOTAL(V0, F0)

done:
	FMOVD F0, ret+48(FP)
	RET

// MOMENTS takes two entries of each operand into three sums: x = a − u − u0, y = b − v − v0.
// V28 is u0, V29 is v0 and V30 is 1.
#define MOMENTS(aa, ab, bb) \
	VLD1.P 16(R1), [V16.D2]; \
	VLD1.P 16(R2), [V17.D2]; \
	VLD1.P 16(R3), [V18.D2]; \
	VLD1.P 16(R4), [V19.D2]; \
	VLD1.P 16(R5), [V20.D2]; \
	VFMLS  V30.D2, V19.D2, V17.D2; \
	VFMLS  V30.D2, V20.D2, V18.D2; \
	VFMLS  V30.D2, V28.D2, V17.D2; \
	VFMLS  V30.D2, V29.D2, V18.D2; \
	ZERO(V21); \
	ZERO(V22); \
	MADD2(V16, V17, V18, V21, V22); \
	MADD2(V21, V17, V18, aa, ab); \
	MADD(V22, V18, bb)

TEXT ·momentsNEON(SB), NOSPLIT, $0-160
	MOVD  w_base+0(FP), R1
	MOVD  a_base+24(FP), R2
	MOVD  b_base+48(FP), R3
	MOVD  u_base+72(FP), R4
	MOVD  v_base+96(FP), R5
	FMOVD u0+120(FP), F28
	FMOVD v0+128(FP), F29
	VDUP  V28.D[0], V28.D2
	VDUP  V29.D[0], V29.D2
	ONES(V30)
	ZERO4(V0, V1, V2, V3)
	ZERO4(V4, V5, V6, V7)
	MOVD  w_len+8(FP), R0
	LSR   $3, R0
	CBZ   R0, done

loop:
	MOMENTS(V0, V1, V2)
	MOMENTS(V4, V5, V6)
	MOMENTS(V0, V1, V2)
	MOMENTS(V4, V5, V6)
	SUBS $1, R0
	BNE  loop
	MADD4(V30, V4, V5, V6, V7, V0, V1, V2, V3)
	TOTAL(V0, F0)
	TOTAL(V1, F1)
	TOTAL(V2, F2)

done:
	FMOVD F0, aa+136(FP)
	FMOVD F1, ab+144(FP)
	FMOVD F2, bb+152(FP)
	RET
