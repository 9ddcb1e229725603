// Under the strict flags, each line that ends in a hazard has that one, and no other line has any.
#include <cassert>
#include <cstdio>

__global__ void right(float *x, double *y, int *n) {
  x[0] = logf(x[1]) * rsqrtf(x[2]) + x[3] / x[4] + fmaf(x[5], x[6], x[7]);
  x[8] = __imf_nvvm_add_rn_ftz_f(x[9], x[10]);
  y[0] = log(y[1]) * rsqrt(y[2]) + y[3];
  atomicAdd(n, 1);
  assert(n[1] > 0);
  printf("%d", n[2]);
}

__global__ void greatest(int *bits, float x) {
  for (int old = *bits, seen = ~old; seen != old;) {
    seen = old;
    old = atomicCAS(bits, seen, __float_as_int(fmaxf(2.5f * x, __int_as_float(seen))));
  }
}

__global__ void integer_product(int *c) {
  asm("mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0, %1}, {%2}, {%2}, {%0, %1};" : "+r"(c[0]), "+r"(c[1]) : "r"(c[2]));
}

namespace planted {

__device__ __noinline__ float callee(float x) {
  asm("ex2.approx.f32 %0, %0;" : "+f"(x)); // estimate
  return x;
}

template <class T> __global__ void kernel(T *x, unsigned long long *bits, unsigned *halves) {
  x[0] = callee(x[1]);
  x[2] = __imf_fast_expf(x[3]); // estimate
  asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(x[4])); // approximate_division
  asm("div.full.f32 %0, %0, %1;" : "+f"(x[5]) : "f"(x[6])); // approximate_division
  asm("add.rn.ftz.f32 %0, %0, %0;" : "+f"(x[7])); // flushing
  atomicAdd(x + 8, x[9]); // float_atomic
  for (unsigned long long old = *bits, seen = ~old; seen != old;) {
    seen = old;
    old = atomicCAS(bits, seen, __double_as_longlong(x[1] + __longlong_as_double(seen))); // float_atomic
  }
  asm("mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {%0, %1}, {%2, %2}, {%2}, {%0, %1};" : "+r"(halves[0]), "+r"(halves[1]) : "r"(halves[2])); // tensor_core
}
template __global__ void kernel(float *, unsigned long long *, unsigned *);

} // namespace planted
