#ifdef VENDOR
#include <mma.h>
namespace wmma = nvcuda::wmma;
#else
#include <imf-wmma.h>
namespace wmma = imf::wmma;
#endif

#define DEVICE __device__
#define BARRIER __syncthreads()
#include "host.h"

#include "gemm.h"

__global__ void run(const half *a, const half *b, float *d) {
  __shared__ Tiles tiles;
  gemm(a, b, d, SIDE, blockIdx.x, threadIdx.x, tiles);
}

int main() {
  constexpr int count = SIDE * SIDE;
  half *factors;
  float *d;
  if (!cudaMallocManaged(&factors, 2 * count * sizeof(half)) &&
      !cudaMallocManaged(&d, count * sizeof(float))) {
    fill(factors, 2 * count);
    run<<<count / (TILE * TILE), THREADS>>>(factors, factors + count, d);
    cudaDeviceSynchronize();
  }
  if (cudaError_t error = cudaGetLastError()) {
    fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(error));
    return 3;
  }
  report(d, count);
}
