// imf run: <cmath>, which Eigen includes just before it chooses its vector code. That code has sums
// in an order of its own, and its own exp and sin, all by the processor's instruction set.
#pragma GCC system_header

#if defined(EIGEN_MACROS_H) && !defined(EIGEN_CONFIGURE_VECTORIZATION_H)

// A matrix product would sum in blocks of the size of the processor's caches.
#ifndef EIGEN_NO_CPUID
#define EIGEN_NO_CPUID
#endif

#if !defined(EIGEN_DONT_VECTORIZE) && !defined(EIGEN_DONT_ALIGN) && !defined(__CUDACC__)
#define EIGEN_DONT_VECTORIZE

// Objects keep the layout that they have in libraries which are already compiled.
#if defined(__AVX512F__)
#define IMF_EIGEN_ALIGNMENT 64
#elif defined(__AVX__)
#define IMF_EIGEN_ALIGNMENT 32
#else
#define IMF_EIGEN_ALIGNMENT 16
#endif
#ifndef EIGEN_MAX_ALIGN_BYTES
#define EIGEN_MAX_ALIGN_BYTES IMF_EIGEN_ALIGNMENT
#endif
#if !defined(EIGEN_MAX_STATIC_ALIGN_BYTES) && !defined(EIGEN_DONT_ALIGN_STATICALLY)
#define EIGEN_MAX_STATIC_ALIGN_BYTES IMF_EIGEN_ALIGNMENT
#endif

#endif
#endif

