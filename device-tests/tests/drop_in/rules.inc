// Defines `failed_rule`, which gives the line of the last rule that does not hold, or 0.
// The including file defines BITS, the encoding of a float, POINT, and the two names of `powr`.

#define RULE(condition) \
  if (!(condition)) failed = __LINE__;
#define V(x) (T)({ volatile float hidden = x; hidden; })
#define ENCODED(x) ({ unsigned bits = BITS((float)(x)); bits << 1 > 0xff000000u ? ~0u : bits; })
#define SAME(x, y) (ENCODED(x) == ENCODED(y))

#define R(x) ({ volatile W rounded = x; rounded; })
#define QUOTIENT(x, y) R(sizeof(W) == 4 ? __imf_fdiv_rn(x, y) : R(x) / R(y))

int fuses(float x, float y, float square) { return x * x - square != 0 || square - y * y != 0; }

// Inlining so many calls would take a driver minutes. Clang fuses in such a function.
__attribute__((optnone, noinline)) int failed_rule(void) {
  int failed = 0;

#define T float
#define W float
#define POWR HALF_POWR
#include "rules.h"
#undef POWR
#define POWR NATIVE_POWR
#include "rules.h"
#undef POWR
#undef T

#if IMF_HAS_F64
#define T double
#undef W
#define W double
#include "rules.h"
#undef T
#endif

#if defined(cl_khr_fp16) || defined(SYCL_LANGUAGE_VERSION)
#define T half
#undef W
#define W float
#include "rules.h"
#undef T
#endif

  return failed;
}
