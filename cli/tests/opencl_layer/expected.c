// What `row` of program.c must give.

#include <imf.h>

void expected(float x, float y, float *results) {
  results[0] = __imf_expf(x);
  results[1] = __imf_powrf(y, x);
  results[2] = __imf_rootnf(y, 5);
  results[3] = x * y + x;
  results[4] = x / y;
  results[5] = __builtin_sqrtf(y);
  results[6] = y * 0x1p-130f;
  results[7] = __builtin_sqrtf(x * x + y * y);
}
