// Prints what imf_self_test gives in a kernel. HEADER is imf.h or imf.cuh.

#include <cstdio>
#include HEADER

__global__ void test(unsigned *word) { *word = imf_self_test(*word); }

int main() {
  unsigned *word;
  if (cudaMallocManaged(&word, sizeof *word) != cudaSuccess) return 1;
  *word = 0;
  test<<<1, 1>>>(word);
  if (cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess) return 1;
  std::printf("%u", *word);
}
