// imf's functions among constants, repeated operands, other calls and the caller's own operators.
// Written by `imf contexts`. Include imf.h, imf.cuh or imf.c first, and compile this as C++ or CUDA
// into a library for `imf check --library`.
//
// Define IMF_FAST_CALLER under flags that change the caller's own float operators.

#ifdef __CUDACC__
#define IMF_CONTEXT_PLACE __device__
#else
#define IMF_CONTEXT_PLACE
#endif

#define IMF_CONTEXT(name)                 \
  extern "C" IMF_CONTEXT_PLACE void name( \
      const unsigned long long *in, unsigned long long *out, unsigned rounds)

template <class T> struct imf_array { T at[8]; };

template <class T> static inline IMF_CONTEXT_PLACE T imf_value(unsigned long long bits) {
  union { unsigned long long bits; T value; } both = {bits};
  return both.value;
}

// The word starts as zero.
template <class T> static inline IMF_CONTEXT_PLACE void imf_store(unsigned long long *word, T value) {
  *(T *)word = value;
}

