// The loops of the generalised ufuncs (n)->() and (n),(n)->(), which give exact sums and dots.
// `lengths` holds the number of rows, then n. Each row must be contiguous.

#include <imf-sync.h>

#include "condense.h"

#define ADD(T, sum)                                                                  \
  static void add_##T(imf_##sum *total, size_t n, const T *x) {                      \
    size_t done = 0;                                                                 \
    for (size_t i = 0, count; n - i >= LANES; i += count) {                          \
      T terms[3];                                                                    \
      count = n - i < BLOCK ? (n - i) / LANES * LANES : BLOCK;                       \
      if (!condense_##T(count, x + i, terms)) continue;                              \
      __imf_##sum##_add_array(total, i - done, x + done);                            \
      /* Not all of the block was -0, so none of these may be. */                    \
      for (int k = 0; k < 3; k++) __imf_##sum##_add(total, terms[k] ? terms[k] : 0); \
      done = i + count;                                                              \
    }                                                                                \
    __imf_##sum##_add_array(total, n - done, x + done);                              \
  }

#define ROW(T, operand) ((T *)(starts[operand] + row * steps[operand]))

#define LOOP(name, T, sum, inputs, add)                                                    \
  void name(char **starts, const ptrdiff_t *lengths, const ptrdiff_t *steps, void *data) { \
    (void)data;                                                                            \
    const size_t n = (size_t)lengths[1];                                                   \
    for (ptrdiff_t row = 0; row < lengths[0]; row++) {                                     \
      imf_##sum total = {{0}};                                                             \
      add;                                                                                 \
      *ROW(T, inputs) = __imf_##sum##_result(&total);                                      \
    }                                                                                      \
  }

#define LOOPS(T, sum)                                     \
  ADD(T, sum)                                             \
  LOOP(sum_##T, T, sum, 1, add_##T(&total, n, ROW(T, 0))) \
  LOOP(dot_##T, T, sum, 2, __imf_##sum##_add_dot(&total, n, ROW(T, 0), ROW(T, 1)))

LOOPS(float, sumf)
LOOPS(double, sum)
