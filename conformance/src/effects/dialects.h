// What lets one kernel be both CUDA C++ and OpenCL C.

typedef imf_ulonglong u64;
typedef unsigned char u8;

#ifdef __CUDACC__
#define KERNEL extern "C" __global__
#define GLOBAL
#define LOCAL
#define PRIVATE
#define SHARED __shared__
#define NAMED_SPACES 0
#define BARRIER __syncthreads()
#define AXIS(vector, i) (i == 0 ? vector.x : i == 1 ? vector.y : vector.z)
#define POSITION(i) (AXIS(blockIdx, i) * AXIS(blockDim, i) + AXIS(threadIdx, i))
#define EXTENT(i) (AXIS(gridDim, i) * AXIS(blockDim, i))
#define CONSTANT __constant__
#define CLUSTERS(x, y, z) __cluster_dims__(x, y, z)
#define TICKS clock64()
#define as_float __uint_as_float
#define as_uint __float_as_uint
#define as_double __longlong_as_double
#define as_ulong __double_as_longlong
#else
#define KERNEL __kernel
#define GLOBAL __global
#define LOCAL __local
#define PRIVATE __private
#define SHARED __local
#define NAMED_SPACES 1
#define BARRIER barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define CONSTANT __constant
#define CLUSTERS(x, y, z)
#define TICKS 0
#define POSITION get_global_id
#define EXTENT get_global_size
#endif
#define GENERIC
#if !IMF_HAS_CLUSTERS
#undef CLUSTERS
#define CLUSTERS(x, y, z)
#endif

CONSTANT int constants[2] = {1, 2};

// Intel's CPU runtime builds such a kernel four times as fast.
#ifdef cl_intel_vec_len_hint
#define UNVECTORISED __attribute__((intel_vec_len_hint(1)))
#else
#define UNVECTORISED
#endif

// Thread t, number l of its block, has the inputs a to d and leaves its result in r.
#define PARAMETERS unsigned which, GLOBAL const u64 *in, GLOBAL u64 *memory, GLOBAL u64 *out
#define START                                                                    \
  SHARED u64 shared[256];                                                        \
  unsigned t = (POSITION(2) * EXTENT(1) + POSITION(1)) * EXTENT(0) + POSITION(0); \
  unsigned l = t % 256;                                                          \
  u64 a = in[4 * t], b = in[4 * t + 1], c = in[4 * t + 2], d = in[4 * t + 3], r = 0;
