#include <imf-sync.cuh>

#define DEVICE __device__
#define GLOBAL
#define LOCAL
#define POPCOUNT __popc
#include "host.h"
#include "kernel.h"

__global__ void run(Job *job) {
  __shared__ int bins[BINS];
  survey(job, bins);
}

int main() {
  Job *job;
  if (cudaError_t error = cudaMallocManaged(&job, sizeof *job)) {
    fprintf(stderr, "no CUDA device: %s\n", cudaGetErrorString(error));
    return 3;
  }
  prepare(job);
  run<<<THREADS / BLOCK, BLOCK>>>(job);
  cudaDeviceSynchronize();
  if (cudaError_t error = cudaGetLastError()) {
    fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(error));
    return 1;
  }
  report(job);
}
