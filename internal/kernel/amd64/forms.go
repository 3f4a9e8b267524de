package amd64

import "github.com/magneto/magneto/internal/kernel/regalloc"

// form is one encoding of one instruction.
type form struct {
	layout
	opcode uint32 // the prefix, the escape and the opcode proper, as the manuals write them: 0x66_0F38_40
	traits trait
	digit  uint8 // fills the reg field where no operand does
}

// slot names an operand.
type slot uint8

const (
	none slot = iota
	out
	in0
	in1
	in2
	address
)

// layout says which operand goes in which field of the encoding.
type layout struct {
	reg, vvvv, rm, is4 slot
	tied, folds        uint8 // as in regalloc.Instr
}

var (
	unary       = layout{reg: out, rm: in0, folds: 0b1}
	binary      = layout{reg: out, vvvv: in0, rm: in1, folds: 0b10}
	commutative = layout{reg: out, vvvv: in0, rm: in1, folds: 0b11}
	selection   = layout{reg: out, vvvv: in0, rm: in1, is4: in2, folds: 0b10}
	shift       = layout{vvvv: out, rm: in0}
	extraction  = layout{reg: in0, rm: out}
	load        = layout{reg: out, rm: address}
	store       = layout{reg: in0, rm: address}
	maskedLoad  = layout{reg: out, vvvv: in0, rm: address}
	maskedStore = layout{reg: in0, vvvv: in1, rm: address}
	fused       = layout{reg: out, vvvv: in0, rm: in1, tied: 0b111, folds: 0b111}

	update         = layout{reg: out, rm: in1, tied: 0b1, folds: 0b10}
	updateByConst  = layout{rm: out, tied: 0b1}
	scalarShift    = layout{reg: out, rm: in0, vvvv: in1, folds: 0b1}
	comparison     = layout{reg: in0, rm: in1, folds: 0b10}
	compareToConst = layout{rm: in0, folds: 0b1}
)

type trait uint16

const (
	w           trait = 1 << iota // REX.W or VEX.W
	xmm                           // VEX.L is 0
	legacy                        // has no VEX prefix
	imm8                          // ends with Instr.Imm
	imm32                         // ends with Instr.Imm
	conditional                   // Instr.Imm is a condition, to be added to the opcode
	toScalar                      // the result is a general register
	byteOperand                   // needs a REX prefix to reach SIL
	whole                         // a load that can become a memory operand

	general = legacy | w | toScalar
)

func (f *form) class() regalloc.Class {
	if f.traits&toScalar != 0 {
		return regalloc.Scalar
	}
	return regalloc.Vector
}

// forms is keyed by mnemonic, with a suffix where one mnemonic has several forms.
var forms = map[string]*form{
	"vaddps": {commutative, 0x00_000F_58, 0, 0}, "vaddpd": {commutative, 0x66_000F_58, 0, 0},
	"vmulps": {commutative, 0x00_000F_59, 0, 0}, "vmulpd": {commutative, 0x66_000F_59, 0, 0},
	"vsubps": {binary, 0x00_000F_5C, 0, 0}, "vsubpd": {binary, 0x66_000F_5C, 0, 0},
	"vminps": {binary, 0x00_000F_5D, 0, 0}, "vminpd": {binary, 0x66_000F_5D, 0, 0},
	"vdivps": {binary, 0x00_000F_5E, 0, 0}, "vdivpd": {binary, 0x66_000F_5E, 0, 0},
	"vmaxps": {binary, 0x00_000F_5F, 0, 0}, "vmaxpd": {binary, 0x66_000F_5F, 0, 0},
	"vcmpps": {binary, 0x00_000F_C2, imm8, 0}, "vcmppd": {binary, 0x66_000F_C2, imm8, 0},
	"vsqrtps": {unary, 0x00_000F_51, 0, 0}, "vsqrtpd": {unary, 0x66_000F_51, 0, 0},
	"vroundps": {unary, 0x66_0F3A_08, imm8, 0}, "vroundpd": {unary, 0x66_0F3A_09, imm8, 0},

	"vfmadd231ps": {fused, 0x66_0F38_B8, 0, 0}, "vfmadd231pd": {fused, 0x66_0F38_B8, w, 0},
	"vfnmadd231ps": {fused, 0x66_0F38_BC, 0, 0}, "vfnmadd231pd": {fused, 0x66_0F38_BC, w, 0},

	"vandps": {commutative, 0x00_000F_54, 0, 0}, "vpand": {commutative, 0x66_000F_DB, 0, 0},
	"vorps": {commutative, 0x00_000F_56, 0, 0}, "vpor": {commutative, 0x66_000F_EB, 0, 0},
	"vxorps": {commutative, 0x00_000F_57, 0, 0}, "vpxor": {commutative, 0x66_000F_EF, 0, 0},
	"vandnps": {binary, 0x00_000F_55, 0, 0}, "vpandn": {binary, 0x66_000F_DF, 0, 0},

	"vpaddd": {commutative, 0x66_000F_FE, 0, 0}, "vpaddq": {commutative, 0x66_000F_D4, 0, 0},
	"vpsubd": {binary, 0x66_000F_FA, 0, 0}, "vpsubq": {binary, 0x66_000F_FB, 0, 0},
	"vpmulld": {commutative, 0x66_0F38_40, 0, 0}, "vpmuludq": {commutative, 0x66_000F_F4, 0, 0},
	"vpminsd": {commutative, 0x66_0F38_39, 0, 0}, "vpmaxsd": {commutative, 0x66_0F38_3D, 0, 0},
	"vpcmpeqd": {commutative, 0x66_000F_76, 0, 0}, "vpcmpeqq": {commutative, 0x66_0F38_29, 0, 0},
	"vpcmpgtd": {binary, 0x66_000F_66, 0, 0}, "vpcmpgtq": {binary, 0x66_0F38_37, 0, 0},

	"vpsllvd": {binary, 0x66_0F38_47, 0, 0}, "vpsllvq": {binary, 0x66_0F38_47, w, 0},
	"vpsrlvd": {binary, 0x66_0F38_45, 0, 0}, "vpsrlvq": {binary, 0x66_0F38_45, w, 0},
	"vpslld": {shift, 0x66_000F_72, imm8, 6}, "vpsllq": {shift, 0x66_000F_73, imm8, 6},
	"vpsrld": {shift, 0x66_000F_72, imm8, 2}, "vpsrlq": {shift, 0x66_000F_73, imm8, 2},
	"vpsravd": {binary, 0x66_0F38_46, 0, 0}, "vpsrad": {shift, 0x66_000F_72, imm8, 4},

	"vcvtdq2ps": {unary, 0x00_000F_5B, 0, 0}, "vcvttps2dq": {unary, 0xF3_000F_5B, 0, 0},
	"vcvtdq2pd": {unary, 0xF3_000F_E6, 0, 0}, "vcvttpd2dq": {unary, 0x66_000F_E6, 0, 0},
	"vcvtps2pd": {unary, 0x00_000F_5A, 0, 0}, "vcvtpd2ps": {unary, 0x66_000F_5A, 0, 0},
	"vcvtph2ps": {unary, 0x66_0F38_13, 0, 0}, "vcvtps2ph": {extraction, 0x66_0F3A_1D, imm8, 0},
	"vpmovsxdq": {unary, 0x66_0F38_25, 0, 0}, "vpmovzxwd": {unary, 0x66_0F38_33, 0, 0},

	"vblendps": {binary, 0x66_0F3A_0C, imm8, 0}, "vblendvps": {selection, 0x66_0F3A_4A, 0, 0},
	"vunpcklpd": {binary, 0x66_000F_14, 0, 0}, "vunpckhpd": {binary, 0x66_000F_15, 0, 0},
	"vmovsldup": {unary, 0xF3_000F_12, 0, 0}, "vmovshdup": {unary, 0xF3_000F_16, 0, 0},
	"vshufps": {binary, 0x00_000F_C6, imm8, 0}, "vpshufb": {binary, 0x66_0F38_00, 0, 0},
	"vpermpd": {unary, 0x66_0F3A_01, w | imm8, 0}, "vperm2f128": {binary, 0x66_0F3A_06, imm8, 0},
	"vinsertf128": {binary, 0x66_0F3A_18, imm8, 0}, "vextractf128": {extraction, 0x66_0F3A_19, imm8, 0},
	"vpbroadcastd": {unary, 0x66_0F38_58, 0, 0}, "vpbroadcastq": {unary, 0x66_0F38_59, 0, 0},

	"vmovaps":   {unary, 0x00_000F_28, 0, 0},
	"vmovq":     {unary, 0x66_000F_6E, w | xmm, 0},
	"vpextrd":   {extraction, 0x66_0F3A_16, xmm | imm8 | toScalar, 0},
	"vpextrq":   {extraction, 0x66_0F3A_16, w | xmm | imm8 | toScalar, 0},
	"vmovmskps": {layout{reg: out, rm: in0}, 0x00_000F_50, toScalar, 0},

	"vmovups.load32": {load, 0x00_000F_10, whole, 0}, "vmovups.store32": {store, 0x00_000F_11, 0, 0},
	"vmovups.load16": {load, 0x00_000F_10, xmm, 0}, "vmovups.store16": {store, 0x00_000F_11, xmm, 0},
	"vmovsd.load": {load, 0xF2_000F_10, xmm, 0}, "vmovsd.store": {store, 0xF2_000F_11, xmm, 0},
	"vmovss.load": {load, 0xF3_000F_10, xmm, 0}, "vmovss.store": {store, 0xF3_000F_11, xmm, 0},
	"vmaskmovps.load": {maskedLoad, 0x66_0F38_2C, 0, 0}, "vmaskmovps.store": {maskedStore, 0x66_0F38_2E, 0, 0},
	"vbroadcastss": {load, 0x66_0F38_18, 0, 0}, "vbroadcastsd": {load, 0x66_0F38_19, 0, 0},
	"vpmovsxbd.load": {load, 0x66_0F38_21, 0, 0}, "vpmovzxbd.load": {load, 0x66_0F38_31, 0, 0},
	"vpmovsxwd.load": {load, 0x66_0F38_23, 0, 0}, "vpmovzxwd.load": {load, 0x66_0F38_33, 0, 0},
	"prefetcht0": {layout{rm: address}, 0x00_000F_18, legacy, 1},

	"mov": {unary, 0x8B, general, 0}, "movsxd": {unary, 0x63, general, 0},
	"lea": {load, 0x8D, general, 0}, "sub": {update, 0x2B, general, 0},
	"imul": {update, 0x0F_AF, general, 0}, "imul.const": {unary, 0x69, general | imm32, 0},
	"and": {update, 0x23, general, 0}, "and.const": {updateByConst, 0x81, general | imm32, 4},
	"or": {update, 0x0B, general, 0}, "or.const": {updateByConst, 0x81, general | imm32, 1},
	"xor": {update, 0x33, general, 0}, "xor.const": {updateByConst, 0x81, general | imm32, 6},
	"cmp": {comparison, 0x3B, general, 0}, "cmp.const": {compareToConst, 0x81, general | imm32, 7},
	"idiv": {layout{rm: in0}, 0xF7, general, 7},

	"shl": {updateByConst, 0xC1, general | imm8, 4}, "shlx": {scalarShift, 0x66_0F38_F7, w | xmm | toScalar, 0},
	"shr": {updateByConst, 0xC1, general | imm8, 5}, "shrx": {scalarShift, 0xF2_0F38_F7, w | xmm | toScalar, 0},
	"sar": {updateByConst, 0xC1, general | imm8, 7}, "sarx": {scalarShift, 0xF3_0F38_F7, w | xmm | toScalar, 0},

	"andn":      {binary, 0x00_0F38_F2, w | xmm | toScalar, 0},
	"cmov":      {update, 0x0F_40, general | conditional, 0},
	"mov.const": {layout{rm: out}, 0xC7, general | imm32, 0},

	"mov.load8": {load, 0x8B, general | whole, 0}, "mov.store8": {store, 0x89, general, 0},
	"mov.load4": {load, 0x8B, legacy | toScalar, 0}, "mov.store4": {store, 0x89, legacy, 0},
	"movzx.load2": {load, 0x0F_B7, general, 0}, "mov.store2": {store, 0x66_0000_89, legacy, 0},
	"movzx.load1": {load, 0x0F_B6, general, 0}, "mov.store1": {store, 0x88, legacy | byteOperand, 0},
	"movsxd.load": {load, 0x63, general, 0},
	"movsx.load2": {load, 0x0F_BF, general, 0},
	"movsx.load1": {load, 0x0F_BE, general, 0},
}
