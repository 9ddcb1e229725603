// Precedes the generated cases.

#ifndef __CUDACC_RTC__
#include <cuda/std/cmath>
#endif
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#define ROW (blockIdx.x * blockDim.x + threadIdx.x)
#define CASE(index) extern "C" __device__ __noinline__ void case_##index(Word *words, unsigned row)
#define KERNEL(group) extern "C" __global__ void group_##group##_kernel(Word *words)
#pragma nv_diag_suppress declared_but_not_referenced
