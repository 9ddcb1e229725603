// CUB's plain reductions, with a workspace that is made beforehand. Sixteen bits are added as
// floats.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

template <class T, class Result> struct Cub {
  static cudaError_t sum(const T *x, int n, Result *out);
  static cudaError_t dot(const T *x, const T *y, int n, Result *out);
  static cudaError_t row_sums(const T *x, int rows, int columns, Result *out);
};
