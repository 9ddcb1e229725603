#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
#error "imf: compile this file without -ffast-math, -Ofast and -ffinite-math-only"
#elif defined(__clang__)
// Overrules -funsafe-math-optimizations and the default model of Intel's compilers.
#pragma float_control(precise, on)
#pragma STDC FP_CONTRACT OFF
#if defined(__x86_64__) || __clang_major__ >= 16
// Both also let the optimiser take subnormals for zeros, except in operations that may trap.
#pragma float_control(except, on)
#endif
#elif defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__)
#error "imf: compile this file without -funsafe-math-optimizations and its parts"
#endif
#if defined(__FLT_EVAL_METHOD__) && (__FLT_EVAL_METHOD__ == 1 || __FLT_EVAL_METHOD__ == 2)
#error "imf: floats must have no excess precision; compile this file with -mfpmath=sse"
#endif

#include <math.h>
#include <stdbool.h>
#include <string.h>

#define IMF_LIKELY(x) __builtin_expect(x, 1)
#define IMF_INLINE static inline __attribute__((always_inline, unused))
#define IMF_BITCAST(name, To, From) \
  IMF_INLINE To name(From from) { To to; memcpy(&to, &from, sizeof to); return to; }
IMF_BITCAST(imf_as_float, float, unsigned)
IMF_BITCAST(imf_as_uint, unsigned, float)
IMF_BITCAST(imf_as_double, double, unsigned long long)
IMF_BITCAST(imf_as_ulong, unsigned long long, double)

// Choices that no branch could predict.
IMF_INLINE float imf_choose32(bool first, float a, float b) {
  return imf_as_float(imf_as_uint(b) ^ ((imf_as_uint(a) ^ imf_as_uint(b)) & (0u - first)));
}
IMF_INLINE double imf_choose64(bool first, double a, double b) {
  return imf_as_double(imf_as_ulong(b) ^ ((imf_as_ulong(a) ^ imf_as_ulong(b)) & (0ull - first)));
}

// No compiler fuses a product through these, and they take no instruction.
#if defined(__x86_64__)
#define IMF_FLOAT_PLACE "+x"
#elif defined(__aarch64__)
#define IMF_FLOAT_PLACE "+w"
#else
#define IMF_FLOAT_PLACE "+m"
#endif
IMF_INLINE float imf_fence32(float x) { __asm__("" : IMF_FLOAT_PLACE(x)); return x; }
IMF_INLINE double imf_fence64(double x) { __asm__("" : IMF_FLOAT_PLACE(x)); return x; }

// A caller may have set flush-to-zero, a rounding mode or traps. A function clears them, only if
// they are set, between imf_enter and imf_leave. Compilers keep volatile asm statements in order,
// and passing the operands and the result through such statements holds the arithmetic between.
#if defined(IMF_ASSUME_DEFAULT_ENVIRONMENT)
typedef unsigned imf_environment;
#define IMF_CONTROLS 0u
#define IMF_DEFAULTS 0u
#define IMF_READ_ENVIRONMENT(state) state = 0
#define IMF_WRITE_ENVIRONMENT(state) (void)state
#define IMF_PIN_FLOAT(x) (void)x
#define IMF_PIN_BITS(x) (void)x
#elif defined(__x86_64__)
typedef unsigned imf_environment; // MXCSR
#define IMF_CONTROLS 0xffc0u      // FTZ, rounding, exception masks, DAZ
#define IMF_DEFAULTS 0x1f80u
#define IMF_READ_ENVIRONMENT(state) __asm__ volatile("stmxcsr %0" : "=m"(state))
#define IMF_WRITE_ENVIRONMENT(state) __asm__ volatile("ldmxcsr %0" : : "m"(state) : "memory")
#define IMF_PIN_FLOAT(x) __asm__ volatile("" : "+x"(x))
#define IMF_PIN_BITS(x) __asm__ volatile("" : "+r"(x))
#elif defined(__aarch64__)
typedef unsigned long long imf_environment; // FPCR
#define IMF_CONTROLS 0x7c09f07ull           // AHP, DN, FZ, rounding, traps, NEP, AH, FIZ
#define IMF_DEFAULTS 0ull
#define IMF_READ_ENVIRONMENT(state) __asm__ volatile("mrs %0, fpcr" : "=r"(state))
#define IMF_WRITE_ENVIRONMENT(state) __asm__ volatile("msr fpcr, %0" : : "r"(state) : "memory")
#define IMF_PIN_FLOAT(x) __asm__ volatile("" : "+w"(x))
#define IMF_PIN_BITS(x) __asm__ volatile("" : "+r"(x))
#else
#error "imf: unknown processor; define IMF_ASSUME_DEFAULT_ENVIRONMENT if callers keep subnormals and round to nearest"
#endif

IMF_INLINE imf_environment imf_enter(void) {
  imf_environment caller;
  IMF_READ_ENVIRONMENT(caller);
  if (__builtin_expect((caller & IMF_CONTROLS) != IMF_DEFAULTS, 0)) {
    imf_environment clean = (caller & ~IMF_CONTROLS) | IMF_DEFAULTS;
    IMF_WRITE_ENVIRONMENT(clean);
  }
  return caller;
}

IMF_INLINE void imf_leave(imf_environment caller) {
  if (__builtin_expect((caller & IMF_CONTROLS) != IMF_DEFAULTS, 0)) IMF_WRITE_ENVIRONMENT(caller);
}
