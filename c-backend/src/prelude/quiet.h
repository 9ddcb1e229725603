// On AMD's processors, reading MXCSR takes longer than a whole expf. But an instruction of AVX-512
// can name its own rounding and suppress every trap. The quiet copy of a function has only those,
// so all that it must ask is whether subnormals are flushed, and one addition tells.
#if defined(__x86_64__) && defined(__GCC_ASM_FLAG_OUTPUTS__) && \
    !defined(IMF_ASSUME_DEFAULT_ENVIRONMENT)
#define IMF_HAS_QUIET 1

// Volatile, so that none moves above the test for AVX-512.
#define IMF_ASM(T, start, ...) __extension__({ T r start; __asm__ volatile(__VA_ARGS__); r; })
#define IMF_QUIET(name, a, b) \
  IMF_ASM(__typeof__(a), , name " %{rn-sae%}, %2, %1, %0" : "=x"(r) : "x"(a), "x"(b))
#define IMF_QUIET_FMA(name, a, b, c) \
  IMF_ASM(__typeof__(a), = a, name " %{rn-sae%}, %2, %1, %0" : "+x"(r) : "x"(b), "x"(c))
#define IMF_QUIET_RSQRT(s, one, x) \
  __extension__({ __typeof__(x) root = IMF_QUIET("vsqrt" s, x, x); IMF_QUIET("vdiv" s, one, root); })
#define IMF_QUIET_IS(s, flags, a, b) \
  IMF_ASM(bool, , "vucomi" s " %{sae%}, %2, %1" : "=@cc" flags(r) : "x"(a), "x"(b))
#define IMF_QUIET_FLOAT(T, head, a, mode) \
  IMF_ASM(T, , head ", %1, %1, %0" : "=x"(r) : "x"(a), "n"(mode))
#define IMF_QUIET_FROM_WORD(T, name, a) \
  IMF_ASM(T, = 0, name " %1, %{rn-sae%}, %0, %0" : "+x"(r) : "r"((long long)a))
#define IMF_QUIET_TO_WORD(name, a) IMF_ASM(long long, , name " %{sae%}, %1, %0" : "=r"(r) : "x"(a))

IMF_INLINE bool imf_may_be_quiet(void) {
  float least = imf_as_float(1);
  return IMF_LIKELY(imf_prefers_quiet) &&
         IMF_LIKELY(imf_as_uint(IMF_QUIET("vaddss", least, least)) != 0);
}
#else
#define IMF_HAS_QUIET 0
#endif
