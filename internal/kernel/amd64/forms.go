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
	mask               slot  // EVEX's; an input that is absent means every lane
	tied, folds        uint8 // as in regalloc.Instr
}

var (
	unary       = layout{reg: out, rm: in0, folds: 0b1}
	binary      = layout{reg: out, vvvv: in0, rm: in1, folds: 0b10}
	commutative = layout{reg: out, vvvv: in0, rm: in1, folds: 0b11}
	selection   = layout{reg: out, vvvv: in0, rm: in1, is4: in2, folds: 0b10}
	shift       = layout{vvvv: out, rm: in0}
	extraction  = layout{reg: in0, rm: out}
	load        = layout{reg: out, rm: address, mask: in0}
	store       = layout{reg: in0, rm: address, mask: in1}
	maskedLoad  = layout{reg: out, vvvv: in0, rm: address}
	maskedStore = layout{reg: in0, vvvv: in1, rm: address}
	fused       = layout{reg: out, vvvv: in0, rm: in1, tied: 0b111, folds: 0b111}

	maskedBlend = layout{reg: out, vvvv: in0, rm: in1, mask: in2, folds: 0b10}
	permutation = layout{reg: out, vvvv: in1, rm: in2, tied: 0b1, folds: 0b100}
	// These two take no operand from memory.
	transfer = layout{reg: out, rm: in0}
	logic    = layout{reg: out, vvvv: in0, rm: in1}

	update         = layout{reg: out, rm: in1, tied: 0b1, folds: 0b10}
	updateByConst  = layout{rm: out, tied: 0b1}
	scalarShift    = layout{reg: out, rm: in0, vvvv: in1, folds: 0b1}
	comparison     = layout{reg: in0, rm: in1, folds: 0b10}
	compareToConst = layout{rm: in0, folds: 0b1}
)

type trait uint32

const (
	w           trait = 1 << iota // REX.W, VEX.W or EVEX.W
	evexW                         // EVEX.W alone
	xmm                           // works on 16 bytes whatever the target's width, or VEX.L is 0
	ymm                           // works on 32 bytes whatever the target's width
	legacy                        // has no VEX prefix
	vex                           // has a VEX prefix on AVX-512 too
	imm8                          // ends with Instr.Imm
	imm32                         // ends with Instr.Imm
	conditional                   // Instr.Imm is a condition, to be added to the opcode
	toScalar                      // the result is a general register
	toMask                        // the result is a mask register
	byteOperand                   // needs a REX prefix to reach SIL
	whole                         // a load that can become a memory operand, if it is as long as a register
	repeats                       // EVEX can fill its memory operand from one element

	// A memory operand is as long as the registers, unless one of these says otherwise.
	half
	quarter
	element // one element

	general   = legacy | w | toScalar
	bmi       = vex | w | xmm | toScalar
	maskLogic = vex | ymm | toMask
	d         = repeats         // on doublewords
	q         = repeats | evexW // on quadwords
)

func (f *form) class() regalloc.Class {
	switch {
	case f.traits&toScalar != 0:
		return regalloc.Scalar
	case f.traits&toMask != 0:
		return regalloc.Mask
	default:
		return regalloc.Vector
	}
}

func (f *form) elementSize() int {
	if f.traits&(w|evexW) != 0 {
		return 8
	}
	return 4
}

// element is what regalloc.Instr has in the field of that name, on AVX-512.
func (f *form) element() uint8 {
	if f.traits&repeats == 0 {
		return 0
	}
	return uint8(f.elementSize())
}

// length is the size of the form's longest register.
func (f *form) length(target width) int {
	switch {
	case f.traits&xmm != 0:
		return 16
	case f.traits&ymm != 0:
		return 32
	default:
		return int(target)
	}
}

// span is the size of a memory operand, which is the unit of EVEX's short displacements.
func (f *form) span(target width, repeated bool) int {
	switch {
	case repeated || f.traits&element != 0:
		return f.elementSize()
	case f.traits&half != 0:
		return f.length(target) / 2
	case f.traits&quarter != 0:
		return f.length(target) / 4
	default:
		return f.length(target)
	}
}

// fills reports whether the form, without a mask, is a load that can become another's memory operand.
func (f *form) fills(target width) bool {
	isBroadcast := f.rm == address && f.traits&repeats != 0
	return f.traits&whole != 0 && f.length(target) == int(target) || isBroadcast && target == avx512
}

// forms is keyed by mnemonic, with a suffix where one mnemonic has several forms. AVX2 and AVX-512 share the form
// of an instruction that both have, under the older name.
var forms = map[string]*form{
	"vaddps": {commutative, 0x00_000F_58, d, 0}, "vaddpd": {commutative, 0x66_000F_58, q, 0},
	"vmulps": {commutative, 0x00_000F_59, d, 0}, "vmulpd": {commutative, 0x66_000F_59, q, 0},
	"vsubps": {binary, 0x00_000F_5C, d, 0}, "vsubpd": {binary, 0x66_000F_5C, q, 0},
	"vminps": {binary, 0x00_000F_5D, d, 0}, "vminpd": {binary, 0x66_000F_5D, q, 0},
	"vdivps": {binary, 0x00_000F_5E, d, 0}, "vdivpd": {binary, 0x66_000F_5E, q, 0},
	"vmaxps": {binary, 0x00_000F_5F, d, 0}, "vmaxpd": {binary, 0x66_000F_5F, q, 0},
	"vcmpps": {binary, 0x00_000F_C2, imm8, 0}, "vcmppd": {binary, 0x66_000F_C2, imm8, 0},
	"vsqrtps": {unary, 0x00_000F_51, d, 0}, "vsqrtpd": {unary, 0x66_000F_51, q, 0},
	"vroundps": {unary, 0x66_0F3A_08, imm8 | d, 0}, "vroundpd": {unary, 0x66_0F3A_09, imm8 | q, 0},

	"vfmadd231ps": {fused, 0x66_0F38_B8, d, 0}, "vfmadd231pd": {fused, 0x66_0F38_B8, w | q, 0},
	"vfnmadd231ps": {fused, 0x66_0F38_BC, d, 0}, "vfnmadd231pd": {fused, 0x66_0F38_BC, w | q, 0},

	"vandps": {commutative, 0x00_000F_54, d, 0}, "vpand": {commutative, 0x66_000F_DB, d, 0},
	"vorps": {commutative, 0x00_000F_56, d, 0}, "vpor": {commutative, 0x66_000F_EB, d, 0},
	"vxorps": {commutative, 0x00_000F_57, d, 0}, "vpxor": {commutative, 0x66_000F_EF, d, 0},
	"vandnps": {binary, 0x00_000F_55, d, 0}, "vpandn": {binary, 0x66_000F_DF, d, 0},

	"vpaddd": {commutative, 0x66_000F_FE, d, 0}, "vpaddq": {commutative, 0x66_000F_D4, q, 0},
	"vpsubd": {binary, 0x66_000F_FA, d, 0}, "vpsubq": {binary, 0x66_000F_FB, q, 0},
	"vpmulld": {commutative, 0x66_0F38_40, d, 0}, "vpmuludq": {commutative, 0x66_000F_F4, 0, 0},
	"vpminsd": {commutative, 0x66_0F38_39, d, 0}, "vpmaxsd": {commutative, 0x66_0F38_3D, d, 0},
	"vpcmpeqd": {commutative, 0x66_000F_76, 0, 0}, "vpcmpeqq": {commutative, 0x66_0F38_29, 0, 0},
	"vpcmpgtd": {binary, 0x66_000F_66, 0, 0}, "vpcmpgtq": {binary, 0x66_0F38_37, 0, 0},

	"vpsllvd": {binary, 0x66_0F38_47, d, 0}, "vpsllvq": {binary, 0x66_0F38_47, w | q, 0},
	"vpsrlvd": {binary, 0x66_0F38_45, d, 0}, "vpsrlvq": {binary, 0x66_0F38_45, w | q, 0},
	"vpslld": {shift, 0x66_000F_72, imm8, 6}, "vpsllq": {shift, 0x66_000F_73, imm8 | evexW, 6},
	"vpsrld": {shift, 0x66_000F_72, imm8, 2}, "vpsrlq": {shift, 0x66_000F_73, imm8 | evexW, 2},
	"vpsravd": {binary, 0x66_0F38_46, d, 0}, "vpsrad": {shift, 0x66_000F_72, imm8, 4},

	"vcvtdq2ps": {unary, 0x00_000F_5B, d, 0}, "vcvttps2dq": {unary, 0xF3_000F_5B, d, 0},
	"vcvtdq2pd": {unary, 0xF3_000F_E6, half, 0}, "vcvttpd2dq": {unary, 0x66_000F_E6, q, 0},
	"vcvtps2pd": {unary, 0x00_000F_5A, half, 0}, "vcvtpd2ps": {unary, 0x66_000F_5A, q, 0},
	"vcvtph2ps": {unary, 0x66_0F38_13, half, 0}, "vcvtps2ph": {extraction, 0x66_0F3A_1D, imm8, 0},
	"vpmovsxdq": {unary, 0x66_0F38_25, half, 0}, "vpmovzxwd": {unary, 0x66_0F38_33, half, 0},

	"vblendps": {binary, 0x66_0F3A_0C, imm8, 0}, "vblendvps": {selection, 0x66_0F3A_4A, 0, 0},
	"vunpcklpd": {binary, 0x66_000F_14, q, 0}, "vunpckhpd": {binary, 0x66_000F_15, q, 0},
	"vmovsldup": {unary, 0xF3_000F_12, 0, 0}, "vmovshdup": {unary, 0xF3_000F_16, 0, 0},
	"vshufps": {binary, 0x00_000F_C6, imm8, 0}, "vpshufb": {binary, 0x66_0F38_00, 0, 0},
	"vpermpd": {unary, 0x66_0F3A_01, w | imm8, 0}, "vperm2f128": {binary, 0x66_0F3A_06, imm8, 0},
	"vinsertf128": {binary, 0x66_0F3A_18, imm8, 0}, "vextractf128": {extraction, 0x66_0F3A_19, imm8, 0},
	"vpbroadcastd": {unary, 0x66_0F38_58, 0, 0}, "vpbroadcastq": {unary, 0x66_0F38_59, 0, 0},

	"vmovaps":   {unary, 0x00_000F_28, 0, 0},
	"vmovq":     {unary, 0x66_000F_6E, w | xmm | element, 0},
	"vpextrd":   {extraction, 0x66_0F3A_16, xmm | imm8 | toScalar, 0},
	"vpextrq":   {extraction, 0x66_0F3A_16, w | xmm | imm8 | toScalar, 0},
	"vmovmskps": {transfer, 0x00_000F_50, toScalar, 0},

	"vmovups.load32": {load, 0x00_000F_10, whole | ymm, 0}, "vmovups.store32": {store, 0x00_000F_11, ymm, 0},
	"vmovups.load16": {load, 0x00_000F_10, xmm, 0}, "vmovups.store16": {store, 0x00_000F_11, xmm, 0},
	"vmovsd.load": {load, 0xF2_000F_10, xmm | element | evexW, 0}, "vmovsd.store": {store, 0xF2_000F_11, xmm | element | evexW, 0},
	"vmovss.load": {load, 0xF3_000F_10, xmm | element, 0}, "vmovss.store": {store, 0xF3_000F_11, xmm | element, 0},
	"vmaskmovps.load": {maskedLoad, 0x66_0F38_2C, 0, 0}, "vmaskmovps.store": {maskedStore, 0x66_0F38_2E, 0, 0},
	"vbroadcastss": {load, 0x66_0F38_18, element | d, 0}, "vbroadcastsd": {load, 0x66_0F38_19, element | q, 0},
	"vpmovsxbd.load": {load, 0x66_0F38_21, quarter, 0}, "vpmovzxbd.load": {load, 0x66_0F38_31, quarter, 0},
	"vpmovsxwd.load": {load, 0x66_0F38_23, half, 0}, "vpmovzxwd.load": {load, 0x66_0F38_33, half, 0},
	"prefetcht0": {layout{rm: address}, 0x00_000F_18, legacy, 1},

	// AVX-512 alone.
	"vpmullq": {commutative, 0x66_0F38_40, q, 0},
	"vpminsq": {commutative, 0x66_0F38_39, q, 0}, "vpmaxsq": {commutative, 0x66_0F38_3D, q, 0},
	"vpsravq": {binary, 0x66_0F38_46, q, 0}, "vpsraq": {shift, 0x66_000F_72, imm8 | evexW, 4},
	"vpmovqd": {extraction, 0xF3_0F38_35, 0, 0}, "vpmovdw": {extraction, 0xF3_0F38_33, 0, 0},

	"vcmpps.mask": {binary, 0x00_000F_C2, imm8 | toMask | d, 0}, "vpcmpd": {binary, 0x66_0F3A_1F, imm8 | toMask | d, 0},
	"vcmppd.mask": {binary, 0x66_000F_C2, imm8 | toMask | q, 0}, "vpcmpq": {binary, 0x66_0F3A_1F, imm8 | toMask | q, 0},
	"vblendmps": {maskedBlend, 0x66_0F38_65, d, 0}, "vblendmpd": {maskedBlend, 0x66_0F38_65, q, 0},

	"vshuff32x4": {binary, 0x66_0F3A_23, imm8, 0}, "vpermt2ps": {permutation, 0x66_0F38_7F, 0, 0},
	"vinsertf32x8": {binary, 0x66_0F3A_1A, imm8 | half, 0}, "vextractf32x8": {extraction, 0x66_0F3A_1B, imm8, 0},
	"vpbroadcastd.general": {transfer, 0x66_0F38_7C, 0, 0}, "vpbroadcastq.general": {transfer, 0x66_0F38_7C, w, 0},

	"vmovups.load64": {load, 0x00_000F_10, whole, 0}, "vmovups.store64": {store, 0x00_000F_11, 0, 0},
	"vmovupd.load": {load, 0x66_000F_10, evexW, 0}, "vmovupd.store": {store, 0x66_000F_11, evexW, 0},
	"vmovdqu8.load": {load, 0xF2_000F_6F, xmm, 0}, "vmovdqu16.load": {load, 0xF2_000F_6F, ymm | evexW, 0},
	"vpmovsxbd": {unary, 0x66_0F38_21, quarter, 0}, "vpmovzxbd": {unary, 0x66_0F38_31, quarter, 0},
	"vpmovsxwd":     {unary, 0x66_0F38_23, half, 0},
	"vpmovdb.store": {store, 0xF3_0F38_31, quarter, 0}, "vpmovdw.store": {store, 0xF3_0F38_33, half, 0},

	"kandw": {logic, 0x00_000F_41, maskLogic, 0}, "kandnw": {logic, 0x00_000F_42, maskLogic, 0},
	"korw": {logic, 0x00_000F_45, maskLogic, 0}, "kxorw": {logic, 0x00_000F_47, maskLogic, 0},
	"kunpckbw": {logic, 0x66_000F_4B, maskLogic, 0},
	"kshiftrw": {transfer, 0x66_0F3A_30, vex | w | xmm | imm8 | toMask, 0},
	"kmovw":    {unary, 0x00_000F_90, vex | xmm | toMask, 0}, "kmovw.store": {store, 0x00_000F_91, vex | xmm, 0},
	"kmovw.general": {transfer, 0x00_000F_93, vex | xmm | toScalar, 0},

	// General registers.
	"mov": {unary, 0x8B, general, 0}, "movsxd": {unary, 0x63, general, 0},
	"lea": {load, 0x8D, general, 0}, "sub": {update, 0x2B, general, 0},
	"imul": {update, 0x0F_AF, general, 0}, "imul.const": {unary, 0x69, general | imm32, 0},
	"and": {update, 0x23, general, 0}, "and.const": {updateByConst, 0x81, general | imm32, 4},
	"or": {update, 0x0B, general, 0}, "or.const": {updateByConst, 0x81, general | imm32, 1},
	"xor": {update, 0x33, general, 0}, "xor.const": {updateByConst, 0x81, general | imm32, 6},
	"cmp": {comparison, 0x3B, general, 0}, "cmp.const": {compareToConst, 0x81, general | imm32, 7},
	"idiv": {layout{rm: in0}, 0xF7, general, 7},

	"shl": {updateByConst, 0xC1, general | imm8, 4}, "shlx": {scalarShift, 0x66_0F38_F7, bmi, 0},
	"shr": {updateByConst, 0xC1, general | imm8, 5}, "shrx": {scalarShift, 0xF2_0F38_F7, bmi, 0},
	"sar": {updateByConst, 0xC1, general | imm8, 7}, "sarx": {scalarShift, 0xF3_0F38_F7, bmi, 0},

	"andn":      {binary, 0x00_0F38_F2, bmi, 0},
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
