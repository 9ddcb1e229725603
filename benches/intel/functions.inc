// The functions that are measured, as IMF(group, name), or as LOCAL(group, name) for those in
// kernels.hpp. They are all of directed arithmetic, and a few of each other family.

#define DIRECTED(name) IMF(directed, name##_rd) IMF(directed, name##_ru) IMF(directed, name##_rz)

LOCAL(empty, identity)
DIRECTED(fadd) DIRECTED(fsub) DIRECTED(fmul) DIRECTED(fdiv) DIRECTED(frcp) DIRECTED(fmaf) DIRECTED(sqrtf)
DIRECTED(dadd) DIRECTED(dsub) DIRECTED(dmul) DIRECTED(ddiv) DIRECTED(drcp) DIRECTED(fma) DIRECTED(sqrt)

IMF(nearest, fadd_rn) IMF(nearest, fmul_rn) IMF(nearest, fdiv_rn) IMF(nearest, sqrtf_rn) IMF(nearest, ddiv_rn)
IMF(basic, fmaxf) IMF(basic, fmaf) IMF(basic, sqrtf) IMF(basic, invf) IMF(basic, rsqrtf)
IMF(basic, fmaf16) IMF(basic, nextafterf) IMF(basic, fmin)
IMF(round-to-integral, floorf) IMF(round-to-integral, roundf) IMF(round-to-integral, rintf16)
IMF(round-to-integral, llrint)
LOCAL(decompose, frexpf) IMF(decompose, ilogbf) IMF(decompose, logb)
IMF(classify, isnanf) IMF(classify, isfinite)
IMF(remainder, fmodf) IMF(remainder, remainderf) IMF(remainder, fmod)
IMF(convert, float2int_rd) IMF(convert, float2uint_rn) IMF(convert, int2float_ru)
IMF(convert, ll2float_rz) IMF(convert, double2int_rn) IMF(convert, double2float_rd)
IMF(convert-f16, float2half_rn) IMF(convert-f16, float2half_rd) IMF(convert-f16, half2float)
IMF(convert-f16, half2int_rz) IMF(convert-f16, int2half_ru)
IMF(convert-bf16, float2bfloat16_rn) IMF(convert-bf16, float2bfloat16_rd)
IMF(convert-bf16, bfloat162int_rz) IMF(convert-bf16, int2bfloat16_ru)
IMF(bitcast, float_as_int) IMF(bitcast, double2hiint)
IMF(integer, clz) IMF(integer, brev) IMF(integer, mulhi) IMF(integer, rhadd) IMF(integer, byte_perm)
IMF(simd, vaddss4) IMF(simd, vavgu2) IMF(simd, vcmpgts4) IMF(simd, vsadu4)
IMF(simd-dpx, viaddmax_s32) IMF(simd-dpx, vimax3_s16x2)
IMF(exp-log, logf)
LOCAL(power-root, normf)
IMF(fast, fast_expf) IMF(fast, fast_logf) IMF(fast, fast_fdividef) IMF(fast, fast_powf)

#undef DIRECTED
#undef IMF
#undef LOCAL
