// Under the strict options, each line that ends in a hazard has that one, and no other line has any.
#include <imf.h>
#pragma OPENCL FP_CONTRACT OFF

kernel void right(global float *x, global double *y, global int *n) {
  x[0] = __imf_logf(x[1]) * __imf_rsqrtf(x[2]) + x[3] / sqrt(x[4]) + fma(x[5], x[6], floor(x[7]));
  y[0] = y[1] / sqrt(y[2]);
  n[get_global_id(0)] = work_group_reduce_add(atomic_add(n, 1)) + work_group_reduce_max(x[0]);
}

float elsewhere(float x);

__attribute__((noinline)) float callee(float x) {
  return tanh(x); // vendor_math
}

kernel void planted(global float *x, global float4 *v, global int *bits) {
  x[0] = callee(x[1]);
  x[2] = dot(v[0], v[1]); // vendor_math
  x[3] = native_exp(x[4]); // estimate
  x[5] = __imf_fast_expf(x[6]); // estimate
  x[7] = mad(x[8], x[9], x[10]); // fusing
  x[11] = work_group_reduce_add(x[12]); // group_reduction
  x[13] = elsewhere(x[14]); // unread
  for (int old = *bits, seen = ~old; seen != old;) {
    seen = old;
    old = atomic_cmpxchg(bits, seen, as_int(as_float(seen) + x[15])); // float_atomic
  }
}
