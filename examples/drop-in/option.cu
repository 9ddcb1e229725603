// The price of an Asian call option, by Monte Carlo. Nothing here knows of imf.

#include <cmath>

#include "market.h"

// A number in (0, 1].
__device__ float uniform(unsigned n) {
  n *= 2654435761u;
  n = (n ^ n >> 15) * 2246822519u;
  return (((n ^ n >> 13) >> 8) + 1) * 0x1p-24f;
}

__global__ void simulate(float *payoffs) {
  unsigned path = blockIdx.x * blockDim.x + threadIdx.x;
  float drift = (RATE - VOLATILITY * VOLATILITY / 2) / STEPS;
  float spot = SPOT, sum = 0;
  for (unsigned step = 0; step < STEPS; step++) {
    unsigned n = 2 * (path * STEPS + step);
    float normal = sqrtf(-2 * logf(uniform(n))) * std::cos(6.2831853f * uniform(n + 1));
    spot *= expf(drift + VOLATILITY * rsqrtf(STEPS) * normal);
    sum += spot;
  }
  payoffs[path] = exp(-RATE) * fmaxf(sum / STEPS - STRIKE, 0.0f);
}

int main() {
  float *payoffs;
  cudaError_t status = cudaMallocManaged(&payoffs, PATHS * sizeof(float));
  if (status != cudaSuccess) {
    std::fprintf(stderr, "no usable CUDA device: %s\n", cudaGetErrorString(status));
    return 3;
  }
  simulate<<<PATHS / BLOCK, BLOCK>>>(payoffs);
  if ((status = cudaGetLastError()) || (status = cudaDeviceSynchronize())) {
    std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
    return 1;
  }
  report(payoffs);
  cudaFree(payoffs);
}
