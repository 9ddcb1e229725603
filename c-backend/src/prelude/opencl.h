#ifdef __FAST_RELAXED_MATH__
#error "imf: -cl-fast-relaxed-math lets the driver rewrite imf's arithmetic; build without it"
#endif

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

// NVIDIA's GPUs have 64 KB of constant memory for a whole program, so there a table lies in global
// memory. OpenCL C 1.2 allows no variable in that, but Clang allows a literal.
#if defined(__NV_CL_C_VERSION) || defined(__NVPTX__)
#define IMF_DEFINE_TABLE(T, name) static const __global T *__constant name = (const __global T[])
#else
#define IMF_DEFINE_TABLE(T, name) static __constant T name[] =
#endif

#ifdef __has_builtin
#if __has_builtin(__builtin_expect)
#define IMF_LIKELY(x) __builtin_expect(x, 1)
#endif
#endif
#ifndef IMF_LIKELY
#define IMF_LIKELY(x) (x)
#endif
