// A kernel is written once, as the macro IMF_STEPS(I), and compiled for each instruction set. There
// I(name) is that set's way to do what GNU C's vector operators cannot.
//
// Every value is a vector U. A lane has 32 or 64 bits throughout a kernel; in one of 64, a narrower
// value has anything in the upper word. A condition is all ones or all zeros in each lane.
// I(lesser) and I(greater) give their second operand unless the first one wins.
#if !defined(__clang__) && __GNUC__ < 9
#define IMF_KERNELS(name)
#define IMF_KERNELS_OF(name) {0, 0}

#elif defined(__x86_64__)
#include <immintrin.h>

#define IMF_KERNELS(name) IMF_KERNEL(IMF_IN_AVX2, name) IMF_KERNEL(IMF_IN_AVX512, name)
#define IMF_KERNELS_OF(name) {IMF_IN_AVX2(name), IMF_IN_AVX512(name)}

#define IMF_IN_AVX2(name) imf_avx2_##name
#define imf_avx2_bytes 32
#define imf_avx2_target __attribute__((target("avx2,fma,f16c")))
#define imf_avx2_place "+x"
#define imf_avx2_fma32(a, b, c) _mm256_fmadd_ps(a, b, c)
#define imf_avx2_fma64(a, b, c) _mm256_fmadd_pd(a, b, c)
#define imf_avx2_fnma32(a, b, c) _mm256_fnmadd_ps(a, b, c)
#define imf_avx2_fnma64(a, b, c) _mm256_fnmadd_pd(a, b, c)
#define imf_avx2_ones ~zero
#define imf_avx2_from_half(a) _mm256_cvtph_ps((__m128i)__builtin_convertvector(a, H))
#define imf_avx2_to_half(a) _mm256_cvtepu16_epi32(_mm256_cvtps_ph(a, IMF_ROUND_Nearest))
#define imf_avx2_lesser(a, b) _mm256_min_ps(a, b)
#define imf_avx2_greater(a, b) _mm256_max_ps(a, b)
#define imf_avx2_sqrt32(a) _mm256_sqrt_ps(a)
#define imf_avx2_sqrt64(a) _mm256_sqrt_pd(a)
#define imf_avx2_round32(a, mode) _mm256_round_ps(a, IMF_ROUND_##mode)
#define imf_avx2_round64(a, mode) _mm256_round_pd(a, IMF_ROUND_##mode)
#define imf_avx2_extremum(which, sign, a, b) _mm256_##which##_ep##sign##32((__m256i)a, (__m256i)b)
#define imf_avx2_select(m, a, b) _mm256_blendv_ps((__m256)b, (__m256)a, (__m256)m)
#define imf_avx2_low_words(a) _mm256_shuffle_epi32((__m256i)(a), 0xa0)
#define imf_avx2_bits(m) (unsigned)_mm256_movemask_ps((__m256)m)
#define imf_avx2_read32(vectors, t, i) imf_avx2_read32_##vectors(t, i)
#define imf_avx2_read32_1(t, i) imf_avx2_read16(t, (__m256i)i)
#define imf_avx2_read32_2(t, i) imf_avx2_read32_of_32(t, (__m256i)i)
#define imf_avx2_read32_4 imf_avx2_read32_many
#define imf_avx2_read32_8 imf_avx2_read32_many
#define imf_avx2_read32_16 imf_avx2_read32_many
// Single loads, since a gather is slow on AMD's processors, and on Intel's that guard against Downfall.
#define imf_avx2_read32_many(t, i) __extension__({ \
    U j = IMF_WITHIN(t, U, i);                     \
    (U){t[j[0]], t[j[1]], t[j[2]], t[j[3]], t[j[4]], t[j[5]], t[j[6]], t[j[7]]}; \
  })
#define imf_avx2_read64(vectors, t, i) __extension__({ \
    W j = IMF_WITHIN(t, W, i);                         \
    (W){t[j[0]], t[j[1]], t[j[2]], t[j[3]]};           \
  })

IMF_INLINE imf_avx2_target __m256 imf_avx2_read16(const unsigned *t, __m256i i) {
  const __m256 *halves = (const __m256 *)t;
  return imf_avx2_select(_mm256_slli_epi32(i, 28), _mm256_permutevar8x32_ps(halves[1], i),
                         _mm256_permutevar8x32_ps(halves[0], i));
}
IMF_INLINE imf_avx2_target __m256 imf_avx2_read32_of_32(const unsigned *t, __m256i i) {
  return imf_avx2_select(_mm256_slli_epi32(i, 27), imf_avx2_read16(t + 16, i), imf_avx2_read16(t, i));
}

#define IMF_IN_AVX512(name) imf_avx512_##name
#define imf_avx512_bytes 64
#define imf_avx512_target __attribute__((target("fma,f16c,avx512f,avx512dq,avx512bw,avx512vl,avx512cd")))
#define imf_avx512_place "+v"
#define imf_avx512_fma32(a, b, c) _mm512_fmadd_ps(a, b, c)
#define imf_avx512_fma64(a, b, c) _mm512_fmadd_pd(a, b, c)
#define imf_avx512_fnma32(a, b, c) _mm512_fnmadd_ps(a, b, c)
#define imf_avx512_fnma64(a, b, c) _mm512_fnmadd_pd(a, b, c)
// Hidden, since GCC 12 inverts a vector by an instruction that waits for its target's old value.
#define imf_avx512_ones __extension__({ U all = ~zero; __asm__("" : "+v"(all)); all; })
#define imf_avx512_from_half(a) _mm512_cvtph_ps(_mm512_cvtepi32_epi16((__m512i)a))
#define imf_avx512_to_half(a) _mm512_cvtepu16_epi32(_mm512_cvtps_ph(a, IMF_ROUND_Nearest))
#define imf_avx512_lesser(a, b) _mm512_min_ps(a, b)
#define imf_avx512_greater(a, b) _mm512_max_ps(a, b)
#define imf_avx512_sqrt32(a) _mm512_sqrt_ps(a)
#define imf_avx512_sqrt64(a) _mm512_sqrt_pd(a)
#define imf_avx512_round32(a, mode) _mm512_roundscale_ps(a, IMF_ROUND_##mode)
#define imf_avx512_round64(a, mode) _mm512_roundscale_pd(a, IMF_ROUND_##mode)
#define imf_avx512_extremum(which, sign, a, b) _mm512_##which##_ep##sign##32((__m512i)a, (__m512i)b)
#define imf_avx512_select(m, a, b) _mm512_ternarylogic_epi32((__m512i)m, (__m512i)a, (__m512i)b, 0xca)
#define imf_avx512_low_words(a) _mm512_shuffle_epi32((__m512i)(a), (_MM_PERM_ENUM)0xa0)
#define imf_avx512_bits(m) (unsigned)_mm512_movepi32_mask((__m512i)m)
#define imf_avx512_read32(vectors, t, i) imf_avx512_read32_##vectors(t, (__m512i)i)
#define imf_avx512_read64(vectors, t, i) imf_avx512_read64_##vectors(t, (__m512i)i)
#define imf_avx512_read32_many(t, i) _mm512_i32gather_epi32((__m512i)IMF_WITHIN(t, U, i), t, 4)
#define imf_avx512_read64_many(t, i) _mm512_i64gather_epi64((__m512i)IMF_WITHIN(t, W, i), t, 8)

// Permutations read a table of up to 16 vectors sooner than a gather does.
#define IMF_READ(bits, vectors) \
  IMF_INLINE imf_avx512_target __m512i imf_avx512_read##bits##_##vectors(const void *t, __m512i i)
#define IMF_READ_HALVES(bits, vectors, half)                                           \
  IMF_READ(bits, vectors) {                                                            \
    return _mm512_mask_blend_epi##bits(                                                \
        _mm512_test_epi##bits##_mask(i, _mm512_set1_epi##bits(half * 512 / bits)),     \
        imf_avx512_read##bits##_##half(t, i),                                          \
        imf_avx512_read##bits##_##half((const __m512i *)t + half, i));                 \
  }
#define IMF_READS(bits)                                                                \
  IMF_READ(bits, 1) { return _mm512_permutexvar_epi##bits(i, *(const __m512i *)t); }   \
  IMF_READ(bits, 2) {                                                                  \
    return _mm512_permutex2var_epi##bits(*(const __m512i *)t, i, ((const __m512i *)t)[1]); \
  }                                                                                    \
  IMF_READ_HALVES(bits, 4, 2) IMF_READ_HALVES(bits, 8, 4) IMF_READ_HALVES(bits, 16, 8)
IMF_READS(32)
IMF_READS(64)

#define IMF_ROUND_Nearest 8
#define IMF_ROUND_Down 9
#define IMF_ROUND_Up 10
#define IMF_ROUND_Zero 11

#elif defined(__aarch64__) && defined(__AARCH64EL__)
#include <arm_neon.h>

#define IMF_KERNELS(name) IMF_KERNEL(IMF_IN_NEON, name)
#define IMF_KERNELS_OF(name) {IMF_IN_NEON(name), 0}

#define IMF_IN_NEON(name) imf_neon_##name
#define imf_neon_bytes 16
#define imf_neon_target
#define imf_neon_place "+w"
#define imf_neon_fma32(a, b, c) vfmaq_f32((float32x4_t)c, (float32x4_t)a, (float32x4_t)b)
#define imf_neon_fma64(a, b, c) vfmaq_f64((float64x2_t)c, (float64x2_t)a, (float64x2_t)b)
#define imf_neon_fnma32(a, b, c) vfmsq_f32((float32x4_t)c, (float32x4_t)a, (float32x4_t)b)
#define imf_neon_fnma64(a, b, c) vfmsq_f64((float64x2_t)c, (float64x2_t)a, (float64x2_t)b)
#define imf_neon_ones ~zero
#define imf_neon_from_half(a) vcvt_f32_f16((float16x4_t)vmovn_u32((uint32x4_t)a))
#define imf_neon_to_half(a) vmovl_u16((uint16x4_t)vcvt_f16_f32((float32x4_t)a))
#define imf_neon_lesser(a, b) (F)imf_neon_select((a < b), a, b)
#define imf_neon_greater(a, b) (F)imf_neon_select((a > b), a, b)
#define imf_neon_sqrt32(a) vsqrtq_f32((float32x4_t)a)
#define imf_neon_sqrt64(a) vsqrtq_f64((float64x2_t)a)
#define imf_neon_round32(a, mode) IMF_ROUND_##mode(f32)((float32x4_t)a)
#define imf_neon_round64(a, mode) IMF_ROUND_##mode(f64)((float64x2_t)a)
#define imf_neon_extremum(which, sign, a, b) imf_neon_extremum_##sign(which, a, b)
#define imf_neon_extremum_i(which, a, b) v##which##q_s32((int32x4_t)a, (int32x4_t)b)
#define imf_neon_extremum_u(which, a, b) v##which##q_u32((uint32x4_t)a, (uint32x4_t)b)
#define imf_neon_select(m, a, b) vbslq_u32((uint32x4_t)m, (uint32x4_t)a, (uint32x4_t)b)
#define imf_neon_low_words(a) vtrn1q_u32((uint32x4_t)(a), (uint32x4_t)(a))
#define imf_neon_bits(m) __extension__({ U places = {1, 2, 4, 8}; vaddvq_u32((uint32x4_t)(m & places)); })
#define imf_neon_read32(vectors, t, i) IMF_EACH(IMF_WITHIN(t, U, i), t[x])
#define imf_neon_read64(vectors, t, i) IMF_EACH(IMF_WITHIN(t, W, i), t[x])

#define IMF_ROUND_Nearest(type) vrndnq_##type
#define IMF_ROUND_Down(type) vrndmq_##type
#define IMF_ROUND_Up(type) vrndpq_##type
#define IMF_ROUND_Zero(type) vrndq_##type

#else
#define IMF_KERNELS(name)
#define IMF_KERNELS_OF(name) {0, 0}
#endif

#define IMF_VECTOR(T, bytes) T __attribute__((vector_size(bytes), unused))
#define IMF_KERNEL(I, name)                                                                \
  I(target) static void I(name)(const imf_array *f, size_t n, void *const *columns) {      \
    typedef IMF_VECTOR(unsigned, I(bytes)) U;                                              \
    typedef IMF_VECTOR(int, I(bytes)) S;                                                   \
    typedef IMF_VECTOR(float, I(bytes)) F;                                                 \
    typedef IMF_VECTOR(unsigned long long, I(bytes)) W;                                    \
    typedef IMF_VECTOR(long long, I(bytes)) L;                                             \
    typedef IMF_VECTOR(double, I(bytes)) D;                                                \
    typedef IMF_VECTOR(unsigned short, I(bytes) / 2) H;                                    \
    const U zero = {0}, ones = I(ones);                                                    \
    (void)ones, (void)f;                                                                   \
    IMF_STEPS(I)                                                                           \
  }

// Within a kernel, which defines the type Lanes and their number LANES.
#define IMF_BLOCKS                                                                         \
  for (size_t start = 0, count; (count = (n - start) / LANES); start += count * LANES) \
    if (count = count < IMF_BLOCK ? count : IMF_BLOCK, true)
// Vector k of a block begins at element i.
#define IMF_STAGE _Pragma("GCC unroll 1") for (size_t k = 0, i = start; k < count; k++, i += LANES)
#define IMF_ANY(I, mask) __extension__({ U any = zero; IMF_STAGE any |= mask; I(bits)(any) != 0; })
#define IMF_32(bits) (zero + bits##u)
#define IMF_64(bits) (U)((W)zero + bits##ull)
#define IMF_WITHIN(table, V, i) ((V)i & (unsigned)(sizeof table / sizeof *table - 1))
#define IMF_LOAD(column) __extension__({                      \
    IMF_VECTOR(__typeof__(*column), LANES * sizeof *column) v; \
    memcpy(&v, column + i, sizeof v);                         \
    (U)__builtin_convertvector(v, Lanes);                     \
  })
#define IMF_STORE(column, a) {                                           \
    typedef IMF_VECTOR(__typeof__(*column), LANES * sizeof *column) Stored; \
    Stored v = __builtin_convertvector((Lanes)a, Stored);                \
    memcpy(column + i, &v, sizeof v);                                    \
  }
// A C cast in each lane. The words are the unsigned types of the two widths.
#define IMF_CAST(From, FromWord, To, ToWord, a) __extension__({                  \
    typedef IMF_VECTOR(FromWord, LANES * sizeof(From)) A;                        \
    typedef IMF_VECTOR(From, LANES * sizeof(From)) B;                            \
    typedef IMF_VECTOR(To, LANES * sizeof(To)) C;                                \
    typedef IMF_VECTOR(ToWord, LANES * sizeof(To)) E;                            \
    C cast = __builtin_convertvector((B)__builtin_convertvector((Lanes)(a), A), C); \
    (U)__builtin_convertvector((E)cast, Lanes);                                  \
  })
// An expression of each lane x.
#define IMF_EACH(a, expression) __extension__({  \
    Lanes each = (Lanes)(a);                     \
    _Pragma("GCC unroll 4") for (int lane = 0; lane < LANES; lane++) { \
      unsigned long long x = each[lane];         \
      each[lane] = expression;                   \
    }                                            \
    (U)each;                                     \
  })
#define IMF_FENCED(I, a) __extension__({ U fenced = a; __asm__("" : I(place)(fenced)); fenced; })
