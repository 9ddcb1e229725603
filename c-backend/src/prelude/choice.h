// The instruction set is chosen once, at load time. A call before that takes the portable code, and
// the variable IMF_CPU may ask for a lower one. All give the same bits.
enum { IMF_PORTABLE, IMF_VECTORS, IMF_AVX512 };
static int imf_level;
static bool imf_prefers_quiet __attribute__((unused));

#include <stdlib.h>

#if defined(__x86_64__)
#include <cpuid.h>

// Not __builtin_cpu_supports, whose data is missing where another language's compiler links.
IMF_INLINE int imf_highest_level(void) {
  const unsigned avx = bit_OSXSAVE | bit_AVX | bit_FMA | bit_F16C | bit_POPCNT;
  const unsigned avx512 = bit_AVX512F | bit_AVX512DQ | bit_AVX512BW | bit_AVX512VL | bit_AVX512CD;
  unsigned leaves, vendor, eax, ebx, ecx, edx, saved;
  __cpuid(0, leaves, vendor, ecx, edx);
  __cpuid(1, eax, ebx, ecx, edx);
  if (leaves < 7 || (ecx & avx) != avx) return IMF_PORTABLE;
  // Which registers the system saves.
  __asm__ volatile("xgetbv" : "=a"(saved), "=d"(edx) : "c"(0));
  __cpuid_count(7, 0, eax, ebx, ecx, edx);
  if ((saved & 0x6) != 0x6 || !(ebx & bit_AVX2)) return IMF_PORTABLE;
  if ((saved & 0xe0) != 0xe0 || (ebx & avx512) != avx512) return IMF_VECTORS;
  imf_prefers_quiet = vendor == signature_AMD_ebx;
  return IMF_AVX512;
}
#elif defined(__aarch64__)
#define imf_highest_level() IMF_VECTORS
#else
#define imf_highest_level() IMF_PORTABLE
#endif

__attribute__((constructor)) static void imf_choose_level(void) {
  const char *wanted = getenv("IMF_CPU");
  int level = imf_highest_level();
  if (wanted && !strcmp(wanted, "portable")) level = IMF_PORTABLE;
  if (wanted && !strcmp(wanted, "avx2") && level > IMF_VECTORS) level = IMF_VECTORS;
  imf_prefers_quiet = imf_prefers_quiet && level == IMF_AVX512;
  imf_level = level;
}

// Each defines NAME_guarded from NAME_steps.
#define IMF_APART static __attribute__((noinline, unused))
#define IMF_ONE_COPY(T, gives, name, parameters, arguments) \
  IMF_APART T name##_guarded parameters { gives name##_steps arguments; }
#if defined(__x86_64__) && !defined(__FMA__)
// Without the instruction, the C library's fma takes nearly all the time: optimising gains nothing.
#ifdef __clang__
#define IMF_UNOPTIMISED __attribute__((optnone))
#else
#define IMF_UNOPTIMISED __attribute__((optimize("O0")))
#endif
#define IMF_TWO_COPIES(T, gives, name, parameters, arguments)                                    \
  IMF_APART __attribute__((target("avx2,fma"))) T name##_fma parameters {                        \
    gives name##_steps arguments;                                                                \
  }                                                                                              \
  IMF_APART IMF_UNOPTIMISED T name##_portable parameters { gives name##_steps arguments; }       \
  IMF_INLINE T name##_guarded parameters {                                                       \
    gives IMF_LIKELY(imf_level != IMF_PORTABLE) ? name##_fma arguments : name##_portable arguments; \
  }
#else
#define IMF_TWO_COPIES IMF_ONE_COPY
#endif
