// Prints 10^12 operations a second, two for each product of elements, of nvcuda::wmma and of imf.

#include <algorithm>
#include <cstdlib>
#include <vector>

#include <imf-wmma.h>
#include <mma.h>

#include "../../examples/gemm/host.h"

#define DEVICE __device__
#define BARRIER __syncthreads()

namespace theirs {
namespace wmma = nvcuda::wmma;
#include "kernels.cuh"
} // namespace theirs

namespace ours {
namespace wmma = imf::wmma;
#include "kernels.cuh"
} // namespace ours

constexpr int LARGE = 4096, BLOCKS = 2112, ROUNDS = 256, RUNS = 7;

// Runs the two in turn, and takes the best time of each.
template <class... Parameters, class... Arguments>
void row(const char *name, double products, int blocks, void (*first)(Parameters...),
         void (*second)(Parameters...), Arguments... arguments) {
  cudaEvent_t start, end;
  cudaEventCreate(&start);
  cudaEventCreate(&end);
  double best[2] = {};
  for (int run = 0; run < 2 * RUNS; run++) {
    cudaEventRecord(start);
    (run % 2 ? second : first)<<<blocks, ours::THREADS>>>(arguments...);
    cudaEventRecord(end);
    cudaEventSynchronize(end);
    if (cudaError_t error = cudaGetLastError()) {
      fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(error));
      exit(3);
    }
    float milliseconds;
    cudaEventElapsedTime(&milliseconds, start, end);
    best[run % 2] = std::max(best[run % 2], 2e-9 * products / milliseconds);
  }
  printf("%-28s %8.2f %8.2f %8.3f\n", name, best[0], best[1], best[1] / best[0]);
}

#define LOOP(m, n, k, T, Memory, Sum)                                                \
  row("m" #m "n" #n "k" #k " " #T " " #Sum, 16.0 * BLOCKS * ROUNDS * m * n * k, BLOCKS, \
      [] { using namespace theirs; return loop<m, n, k, T, Memory, Sum>; }(),        \
      [] { using namespace ours; return loop<m, n, k, T, Memory, Sum>; }(),          \
      (const int *)factors, d, ROUNDS)

int main() {
  constexpr size_t count = LARGE * LARGE;
  std::vector<uint16_t> bits(2 * count);
  fill(bits.data(), bits.size());
  half *factors;
  float *d;
  cudaMalloc(&factors, 4 * count);
  cudaMalloc(&d, 4 * count);
  cudaMemcpy(factors, bits.data(), 4 * count, cudaMemcpyHostToDevice);

  printf("%-28s %8s %8s %8s\n", "", "wmma", "imf", "ratio");
  row("GEMM", 1.0 * count * LARGE, count / (ours::TILE * ours::TILE), theirs::whole, ours::whole,
      factors, factors + count, d, LARGE);
  LOOP(16, 16, 16, half, half, float);
  LOOP(32, 8, 16, half, half, float);
  LOOP(8, 32, 16, half, half, float);
  LOOP(16, 16, 16, half, half, half);
  LOOP(16, 16, 16, nv_bfloat16, nv_bfloat16, float);
  LOOP(16, 16, 8, tf32, float, float);
  LOOP(8, 8, 4, double, double, double);
  LOOP(16, 16, 16, int8_t, int8_t, int);
  LOOP(8, 8, 32, s4, void, int);
  LOOP(8, 8, 128, b1, void, int);
}
