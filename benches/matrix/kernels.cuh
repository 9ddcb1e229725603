// The kernels, in terms of whichever wmma the includer names.

#include "../../examples/gemm/gemm.h"

__global__ void whole(const half *a, const half *b, float *d, int side) {
  __shared__ Tiles tiles;
  gemm(a, b, d, side, blockIdx.x, threadIdx.x, tiles);
}

using tf32 = wmma::precision::tf32;
using wmma::experimental::precision::b1;
using wmma::experimental::precision::s4;

// Each round loads two fragments of each factor from shared memory, and makes their four products.
template <int m, int n, int k, class T, class Memory, class Sum>
__global__ void loop(const int *source, void *sums, int rounds) {
  __shared__ __align__(32) int tiles[4][512];
  for (int i = threadIdx.x; i < 2048; i += blockDim.x) tiles[i / 512][i % 512] = source[i];
  __syncthreads();
  wmma::fragment<wmma::accumulator, m, n, k, Sum> c[4];
  for (auto &sum : c) wmma::fill_fragment(sum, Sum(0));
#pragma unroll 4
  for (int round = 0; round < rounds; round++) {
    int place = (round ^ round >> 2) % 4 * 64; // No load can leave the loop.
    wmma::fragment<wmma::matrix_a, m, n, k, T, wmma::row_major> a[2];
    wmma::fragment<wmma::matrix_b, m, n, k, T, wmma::col_major> b[2];
#pragma unroll
    for (int i = 0; i < 2; i++) {
      wmma::load_matrix_sync(a[i], (const Memory *)&tiles[i][place], k);
      wmma::load_matrix_sync(b[i], (const Memory *)&tiles[2 + i][place], k);
    }
#pragma unroll
    for (int i = 0; i < 4; i++) {
      if constexpr (k == 128) wmma::bmma_sync(c[i], a[i / 2], b[i % 2], c[i]);
      else wmma::mma_sync(c[i], a[i / 2], b[i % 2], c[i]);
    }
  }
  Sum *own = (Sum *)sums + (blockIdx.x * blockDim.x + threadIdx.x) / 32 * 4 * m * n;
#pragma unroll
  for (int i = 0; i < 4; i++) wmma::store_matrix_sync(own + i * m * n, c[i], n, wmma::mem_row_major);
}
