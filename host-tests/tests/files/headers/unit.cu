#include <type_traits>

static_assert(std::is_same<decltype(__imf_fabsf16(__half())), __half>::value, "");
static_assert(std::is_same<decltype(__imf_fabsf16(imf_f16())), unsigned short>::value, "");

__global__ void KERNEL(__half *h, __nv_bfloat16 *b, float *f) {
  b[0] = imf::float2bfloat16_rd(__imf_bfloat162float(b[1]));
  h[0] = __imf_fmaf16(h[0], h[1], imf::float2half_rd(f[0]));
  f[0] = __imf_logf(imf::half2float(h[2]));
}
