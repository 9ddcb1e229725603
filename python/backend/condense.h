// Most blocks of an array span few binades. Then doubles add them with no rounding at all, in any
// order and in any floating-point environment, and the accumulator takes only the total.

#include <stdbool.h>
#include <stdint.h>

// A sum of BLOCK terms is 9 bits longer than they are. A block has whole vectors.
enum { BLOCK = 512, BLOCK_BITS = 9, LANES = 8 };

#if defined(__x86_64__) && defined(__GLIBC__)
#define VECTORISED static __attribute__((target_clones("avx2", "default")))
#else
#define VECTORISED static
#endif
#define VECTOR(T, n) T __attribute__((vector_size(n * sizeof(T)), aligned(sizeof(T)), may_alias))
typedef VECTOR(float, 4) Floats;
typedef VECTOR(double, 4) Doubles;
typedef VECTOR(int32_t, 8) Ints;
typedef VECTOR(int64_t, 4) Longs;

#define TOTAL(v) (v[0] + v[1] + v[2] + v[3])
#define REPLACE_WHERE(mask, old, new) (old ^= (mask) & (old ^ (new)))

// Whether the terms but zeros span at most `span` binades, far from subnormals and from overflow.
#define IS_NARROW(Words, MAX, fraction_bits, span)                                            \
  __extension__({                                                                             \
    Words most = {0}, least = most + MAX;                                                     \
    for (const Words *it = (const Words *)x; it < (const Words *)(x + n); it++) {             \
      const Words size = *it & MAX, below = (size - 1) & MAX; /* A zero's is MAX. */          \
      REPLACE_WHERE(size > most, most, size);                                                 \
      REPLACE_WHERE(below < least, least, below);                                             \
    }                                                                                         \
    int64_t top = 0, low = MAX;                                                               \
    for (size_t lane = 0; lane < sizeof most / sizeof *x; lane++) {                           \
      top = most[lane] > top ? most[lane] : top;                                              \
      low = least[lane] < low ? least[lane] : low;                                            \
    }                                                                                         \
    top >>= fraction_bits, low >>= fraction_bits;                                             \
    low > fraction_bits && low <= top && top - low <= span &&                                 \
        top + BLOCK_BITS + 1 < MAX >> fraction_bits;                                          \
  })

// Each gives three terms with the sum of the n, if it can.
VECTORISED bool condense_float(size_t n, const float *x, float terms[3]) {
  if (!IS_NARROW(Ints, INT32_MAX, 23, 53 - 24 - BLOCK_BITS)) return false;
  Doubles even = {0}, odd = {0};
  for (const Floats *it = (const Floats *)x; it < (const Floats *)(x + n); it += 2) {
    even += __builtin_convertvector(it[0], Doubles);
    odd += __builtin_convertvector(it[1], Doubles);
  }
  double rest = TOTAL(even) + TOTAL(odd);
  for (int i = 0; i < 3; i++) rest -= terms[i] = (float)rest;
  return true;
}

// A double is its first 26 bits, and its last 27.
VECTORISED bool condense_double(size_t n, const double *x, double terms[3]) {
  if (!IS_NARROW(Longs, INT64_MAX, 52, 53 - 27 - BLOCK_BITS)) return false;
  Doubles heads = {0}, tails = {0};
  for (const Doubles *it = (const Doubles *)x; it < (const Doubles *)(x + n); it++) {
    const Doubles head = (Doubles)((Longs)*it & -(INT64_C(1) << 27));
    heads += head;
    tails += *it - head;
  }
  terms[0] = TOTAL(heads), terms[1] = TOTAL(tails), terms[2] = 0;
  return true;
}
