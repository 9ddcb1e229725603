#include <imf.h>

kernel void spaces(global float *x, global int *e, global half *h, global void *d) {
  local float shared_x[2];
  local int shared_e;
  float own_x[2] = {x[0], x[1]};
  int own_e;
  shared_x[0] = __imf_frexpf(x[0], e) + __imf_frexpf(x[1], &shared_e);
  shared_x[1] = __imf_frexpf(x[2], &own_e);
  x[3] = __imf_normf(2, x) + __imf_normf(2, shared_x) + __imf_normf(2, own_x);
  e[1] = own_e + shared_e;
#if IMF_HAS_GENERIC_POINTERS
  x[4] = __imf_frexpf(x[0], (int *)e) + __imf_normf(2, (float *)x);
#endif
  bool high, low;
  e[2] = __imf_vibmax_s16x2(e[0], e[1], &high, &low);
  e[3] = high + low + __imf_lrintf(x[0]) + __imf_numerics_version();
  x[5] = __imf_nanf("") + __imf_nanf((global char *)d);
  h[0] = __imf_sqrtf16(h[0]);
#ifdef cl_khr_fp64
  *(global double *)d = __imf_dadd_rd(x[0], x[1]);
#endif
}
