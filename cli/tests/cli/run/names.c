// Calls each name of libm's that imf replaces, and prints: name, arguments, result, errno, signgam.
#define _GNU_SOURCE
#include <errno.h>
#include <math.h>
#include <stdio.h>

static const double INPUTS[] = {0, -0., 0.37, -0.37, 1, -1, -1.5, -2, 2.6, 1e6, -1e6, -1000.5, INFINITY, -INFINITY, NAN};
enum { COUNT = sizeof INPUTS / sizeof *INPUTS };

#define CALL(T, name, takes_y, ...)                                         \
  for (int i = 0; i < COUNT; i++)                                           \
    for (int j = 0; j < COUNT; j++) {                                       \
      T x = INPUTS[i], y = INPUTS[j];                                       \
      errno = signgam = 0;                                                  \
      double result = name(__VA_ARGS__);                                    \
      int error = errno;                                                    \
      printf("%s\t%.17g\t%.17g\t%.17g\t%d %d\n", #name, x, y, result, error, signgam); \
      if (!takes_y) break;                                                  \
    }
#define BOTH(name, ...) CALL(float, name##f, __VA_ARGS__) CALL(double, name, __VA_ARGS__)
#define ONE(name) BOTH(name, 0, x)
#define TWO(name) BOTH(name, 1, x, y)

int main(void) {
  ONE(exp) ONE(exp2) ONE(exp10) ONE(expm1) ONE(log) ONE(log2) ONE(log10) ONE(log1p)
  ONE(sin) ONE(cos) ONE(tan) ONE(asin) ONE(acos) ONE(atan) ONE(cbrt)
  ONE(sinh) ONE(cosh) ONE(tanh) ONE(asinh) ONE(acosh) ONE(atanh)
  ONE(erf) ONE(erfc) ONE(tgamma) ONE(lgamma) ONE(j0) ONE(j1) ONE(y0) ONE(y1)
  TWO(pow) TWO(atan2) TWO(hypot)
}
