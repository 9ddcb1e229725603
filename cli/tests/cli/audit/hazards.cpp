// Under the strict flags, each line that ends in a hazard has that one, and no other line has any.
// The built-ins are those that sycl.hpp calls, which takes long to compile.
#include <cmath>

#include "dist/include/imf.h"

template <class Name, class Body> [[clang::sycl_kernel]] void launch(const Body &body) { body(); }

int main() {
  float *x = nullptr;
  launch<class Right>([=] { x[0] = logf(x[1]) * __imf_rsqrtf(x[2]) + x[3] / x[4]; });
#if defined(PLANT) && defined(__SYCL_DEVICE_ONLY__)
  launch<class Planted>([=] {
    x[0] = __builtin_elementwise_tanh(x[1]); // vendor_math
    x[2] = __imf_fast_expf(x[3]); // estimate
    x[4] = __spirv_AtomicFAddEXT(x + 5, 1, 0, x[6]); // float_atomic
    x[7] = __spirv_GroupFAdd(2, 0, x[8]); // group_reduction
  });
#endif
}
