#include <cuda_fp16.h>
#include <imf.cuh>

template <class T> __host__ __device__ T less(T x) { return __imf_fadd_rd(x, -1e-10f); }

__global__ void kernel(float *p) { *p = less(*p); }

int main() {
  int exponent;
  const bool right = less(1.0f) == 0x1.fffffep-1f && __imf_frexpf(10, &exponent) == 0.625f &&
                     exponent == 4 && __half2float(imf::sqrtf16(__float2half(9))) == 3;
  return !right;
}
