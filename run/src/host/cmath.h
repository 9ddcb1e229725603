// Clang would expand these two in line, with a choice of its own between two zeros.
#if defined(__clang__) && !defined(__SYCL_DEVICE_ONLY__) && !defined(__CUDACC__) && \
    !defined(__CUDA__) && !defined(__HIP__) && !defined(__builtin_fmaxf)
#define __builtin_fmaxf(x, y) (__builtin_is_constant_evaluated() ? __builtin_fmaxf(x, y) : ::fmaxf(x, y))
#define __builtin_fminf(x, y) (__builtin_is_constant_evaluated() ? __builtin_fminf(x, y) : ::fminf(x, y))
#include_next <cmath>
#undef __builtin_fmaxf
#undef __builtin_fminf
#else
#include_next <cmath>
#endif
